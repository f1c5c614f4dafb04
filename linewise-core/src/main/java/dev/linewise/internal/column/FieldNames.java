package dev.linewise.internal.column;

import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;

/** The names that every record has, and how a name that users ask for finds a field. */
public final class FieldNames {
  public static final String FILE = "_file";
  public static final String INPUT = "_input";
  public static final String LINE = "_line";
  public static final String END_LINE = "_end_line";
  public static final String RECORD = "_record";
  public static final String ROW = "_row";
  public static final String ERROR = "_error";
  public static final String OFFSET = "_offset";
  public static final String TEXT = "_text";

  /** The built-in columns whose values are numbers. */
  public static final List<String> NUMBERS = List.of(LINE, END_LINE, RECORD, OFFSET, ROW);

  public static final List<String> BUILT_IN =
      List.of(FILE, INPUT, LINE, END_LINE, RECORD, OFFSET, TEXT, ROW, ERROR);

  private FieldNames() {}

  /**
   * What asks for a file's own field of this name: with an index, if a built-in column has it too.
   */
  public static String ownField(String name) {
    return BUILT_IN.contains(name) ? name + "[1]" : name;
  }

  /** Whether two names are the same but for letter case and surrounding spaces. */
  public static boolean alike(String a, String b) {
    return stripped(a).equalsIgnoreCase(stripped(b));
  }

  /** What names that are {@link #alike} have in common. */
  public static String folded(String name) {
    return stripped(name).toUpperCase(Locale.ROOT).toLowerCase(Locale.ROOT);
  }

  /** A name without the spaces around it, those that do not break or show included. */
  public static String stripped(String name) {
    int start = 0;
    int end = name.length();
    while (start < end && isSpace(name.charAt(start))) {
      start++;
    }
    while (end > start && isSpace(name.charAt(end - 1))) {
      end--;
    }
    return name.substring(start, end);
  }

  private static boolean isSpace(char c) {
    return Character.isWhitespace(c) || Character.isSpaceChar(c) || c == '\u200b' || c == '\ufeff';
  }

  /** The index of the field called exactly {@code name}, else of the first alike, else -1. */
  public static int indexOf(List<String> fields, String name) {
    int index = fields.indexOf(name);
    for (int i = 0; index < 0 && i < fields.size(); i++) {
      if (alike(fields.get(i), name)) {
        index = i;
      }
    }
    return index;
  }

  /**
   * A name with the first of the suffixes {@code _2}, {@code _3} and so on that {@code takes}
   * accepts.
   */
  public static String suffixed(String name, Predicate<String> takes) {
    int number = 2;
    while (!takes.test(name + "_" + number)) {
      number++;
    }
    return name + "_" + number;
  }
}
