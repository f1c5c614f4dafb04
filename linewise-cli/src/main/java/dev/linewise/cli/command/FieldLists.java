package dev.linewise.cli.command;

import dev.linewise.internal.column.FieldNames;
import dev.linewise.internal.format.Fields;
import dev.linewise.internal.query.input.InputFile;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Splits a flag's value into names at its commas, but for those that are part of a name. */
final class FieldLists {
  /** The most parts of one name, which keeps the search short. */
  private static final int MOST_PARTS = 32;

  private FieldLists() {}

  /**
   * A name with a comma may be put in double quotes. It needs none if a header has it, and has no
   * column named as its first part.
   */
  static List<String> split(String value, List<InputFile> files) {
    String[] parts = value.split(",", -1);
    Fields header =
        parts.length > 1 && !files.isEmpty() ? files.get(0).fields() : Fields.PER_RECORD;
    List<String> names = new ArrayList<>();
    for (int from = 0, to; from < parts.length; from = to) {
      to = nameEnd(parts, from, header);
      String name = joined(parts, from, to);
      String field = withoutRenaming(name);
      boolean quoted = to - from > 1 && isQuoted(field) && header.indexOf(name) < 0;
      names.add(
          quoted
              ? field.substring(1, field.length() - 1).replace("\"\"", "\"")
                  + name.substring(field.length())
              : name);
    }
    return names;
  }

  private static int nameEnd(String[] parts, int from, Fields header) {
    String first = parts[from].strip();
    boolean opensQuote = first.startsWith("\"") && first.indexOf('"', 1) < 0;
    boolean unknown =
        !header.names().isEmpty()
            && header.indexOf(first) < 0
            && !FieldNames.BUILT_IN.contains(first);
    for (int to = from + 2;
        (opensQuote || unknown) && to <= Math.min(parts.length, from + MOST_PARTS);
        to++) {
      String name = joined(parts, from, to);
      if (isQuoted(withoutRenaming(name))
          || header.indexOf(name) >= 0
          || header.indexOf(withoutRenaming(name)) >= 0) {
        return to;
      }
    }
    return from + 1;
  }

  private static String joined(String[] parts, int from, int to) {
    return String.join(",", Arrays.copyOfRange(parts, from, to)).strip();
  }

  private static boolean isQuoted(String name) {
    return name.length() > 1 && name.startsWith("\"") && name.endsWith("\"");
  }

  private static String withoutRenaming(String name) {
    return name.replaceFirst("(?i)\\s+as\\s+[^\",]+$", "");
  }
}
