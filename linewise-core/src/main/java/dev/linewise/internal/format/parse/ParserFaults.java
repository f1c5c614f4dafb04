package dev.linewise.internal.format.parse;

import java.util.regex.Pattern;

/** What the JSON and XML parsers refuse alike, and how their refusals are worded. */
public final class ParserFaults {
  /** The most levels of objects, arrays or elements in a record. */
  public static final int MAX_DEPTH = 1000;

  public static final String TOO_DEEP = "the record is nested more than " + MAX_DEPTH + " deep";

  private static final int LONGEST = 160;

  /** Places count from wherever the parser was started, and its settings are not the user's. */
  private static final Pattern NOISE =
      Pattern.compile(
          "(?s)\\s*(\n at \\[|\\((for \\w+ starting|start marker) at|: enable `"
              + "|\\(not recognized as one).*| \\(code \\d+( / 0x\\p{XDigit}+)?\\)");

  private ParserFaults() {}

  /** Cuts a parser's message down to what helps a user. */
  public static String brief(String message) {
    String text = NOISE.matcher(message).replaceAll("").strip();
    if (text.length() > LONGEST) {
      text = text.substring(0, text.offsetByCodePoints(LONGEST, -1)) + "...";
    }
    return text.isEmpty() ? text : Character.toLowerCase(text.charAt(0)) + text.substring(1);
  }
}
