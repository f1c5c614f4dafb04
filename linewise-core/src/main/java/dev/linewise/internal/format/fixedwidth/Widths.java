package dev.linewise.internal.format.fixedwidth;

import dev.linewise.Option;
import dev.linewise.ReadOptions;
import dev.linewise.UsageException;
import dev.linewise.internal.bytes.Words;
import dev.linewise.internal.format.FieldNames;
import dev.linewise.internal.format.Fields;
import dev.linewise.internal.message.Texts;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The {@code widths} option.
 *
 * @param starts the characters before each column, and then those of a whole line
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
                + "; give each column a name of its own and its characters, as in id:4,name:10");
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
            "check the name against widths"),
        starts);
  }

  int total() {
    return starts[starts.length - 1];
  }

  /**
   * The place so many characters after {@code from}, or {@code to} if there are fewer. Under {@code
   * charset=raw} a character is a byte.
   */
  static int advance(byte[] bytes, int from, int to, int characters, boolean raw) {
    int end = (int) Math.min(to, (long) from + characters);
    int at = raw ? end : Words.firstNonAscii(bytes, from, end);
    if (at == end) {
      return end;
    }
    for (int left = characters - (at - from); left > 0 && at < to; left--) {
      do {
        at++;
      } while (at < to && (bytes[at] & 0xc0) == 0x80);
    }
    return at;
  }
}
