package dev.linewise.internal.format.text;

import dev.linewise.Option;
import dev.linewise.ReadOptions;
import dev.linewise.UsageException;
import dev.linewise.internal.column.FieldNames;
import dev.linewise.internal.format.Fields;
import dev.linewise.internal.problem.Texts;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The {@code widths} option.
 *
 * @param starts the width before each column, and then that of a whole line
 */
record Widths(Fields fields, int[] starts) {
  private static final Pattern COLUMN = Pattern.compile("(.*\\S)\\s*:\\s*0*([1-9]\\d{0,7})");
  private static final int LONGEST_LINE = 1 << 29;

  static Widths of(ReadOptions options) {
    List<String> columns = options.list(Option.WIDTHS);
    Set<String> names = new LinkedHashSet<>();
    int[] starts = new int[columns.size() + 1];
    for (String column : columns) {
      Matcher parts = COLUMN.matcher(column);
      if (!parts.matches()
          || FieldNames.BUILT_IN.contains(parts.group(1))
          || !names.add(parts.group(1))
          || starts[names.size() - 1] > LONGEST_LINE) {
        throw new UsageException(
            "widths holds "
                + Texts.quoted(column)
                + "; give each column a name of its own and its width, as in id:4,name:10");
      }
      starts[names.size()] = starts[names.size() - 1] + Integer.parseInt(parts.group(2));
    }
    if (names.isEmpty()) {
      throw new UsageException("fixed-width needs widths, such as id:4,name:10");
    }
    return new Widths(
        new Fields(
            List.copyOf(names),
            names.size() == 1 ? names.iterator().next() : null,
            "check the name against {widths}"),
        starts);
  }

  int total() {
    return starts[starts.length - 1];
  }
}
