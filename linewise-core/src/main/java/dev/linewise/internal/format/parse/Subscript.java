package dev.linewise.internal.format.parse;

import java.util.regex.Pattern;

/** The brackets in {@code author[2]} and {@code author[*]}. */
public final class Subscript {
  public static final int ALL = -1;
  public static final int NONE = -2;

  private static final Pattern NUMBER = Pattern.compile("\\[\\d{1,9}]");

  private Subscript() {}

  /** The number in the brackets, or {@link #ALL}; {@link #NONE} if the text is no index. */
  public static int of(String brackets) {
    if (NUMBER.matcher(brackets).matches()) {
      return Integer.parseInt(brackets, 1, brackets.length() - 1, 10);
    }
    return brackets.equals("[*]") ? ALL : NONE;
  }
}
