package dev.linewise.internal.format.text;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/**
 * Makes LF and CR the only line ends of a regular expression, as they are of a file. Java also ends
 * lines at U+0085, U+2028 and U+2029, and its flag against that takes CR away too.
 */
final class RegexLineEnds {
  private static final String OTHERS = "[\\x85\\u2028\\u2029]";
  private static final Pattern TOKEN = Pattern.compile("(?s)\\\\.|[.^$]");

  private RegexLineEnds() {}

  /** Whether {@link #compile} can give another result on this text than Java's own expression. */
  static boolean matterIn(String text) {
    return text.indexOf(0x85) >= 0 || text.indexOf(0x2028) >= 0 || text.indexOf(0x2029) >= 0;
  }

  /** Each replacement holds its original, so the expression's flags apply as before. */
  static Pattern compile(String regex) {
    int groups = groupCount(regex);
    StringBuilder changed = new StringBuilder();
    Matcher token = TOKEN.matcher(regex);
    while (token.find()) {
      String replacement =
          switch (token.group()) {
            case "." -> "(?:(?=.|" + OTHERS + ")(?s:.))";
            case "^" -> "(?:^(?<!" + OTHERS + "))";
            case "$", "\\Z" -> "(?:" + token.group() + "(?!" + OTHERS + "))";
            default -> null;
          };
      // In a class, a quotation or a comment the token is text, and so would a group be.
      if (replacement != null
          && groupCount(regex.substring(0, token.start()) + "()" + regex.substring(token.end()))
              > groups) {
        token.appendReplacement(changed, Matcher.quoteReplacement(replacement));
      }
    }
    return Pattern.compile(token.appendTail(changed).toString());
  }

  private static int groupCount(String regex) {
    try {
      return Pattern.compile(regex).matcher("").groupCount();
    } catch (PatternSyntaxException e) {
      return -1;
    }
  }
}
