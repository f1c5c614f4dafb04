package dev.linewise.internal.query.filter;

import java.util.ArrayList;
import java.util.List;

/**
 * Plain texts of which every match of a regular expression holds one, so that a quick search for
 * them rules most records out. For {@code ERROR.*timeout|FATAL} they are "timeout" and "FATAL".
 *
 * @param texts one for each alternative; none if the expression is not understood that far
 * @param anyCase whether the letters A to Z match in either case
 * @param exact whether to find one of the texts is to find the expression
 */
record RegexLiterals(List<String> texts, boolean anyCase, boolean exact) {
  private static final RegexLiterals UNKNOWN = new RegexLiterals(List.of(), false, false);
  private static final String ANY_CASE = "(?i)";

  /** The escapes of one letter that take no argument and quote nothing. */
  private static final String SIMPLE_ESCAPES = "dDsSwWbBhHvVRAzZtnrf";

  /** The expression must be valid. */
  static RegexLiterals of(String regex) {
    boolean anyCase = regex.startsWith(ANY_CASE);
    List<String> texts = new ArrayList<>();
    StringBuilder run = new StringBuilder();
    String longest = "";
    boolean exact = true;
    int depth = 0;
    for (int at = anyCase ? ANY_CASE.length() : 0; at <= regex.length(); at++) {
      char c = at < regex.length() ? regex.charAt(at) : '|';
      boolean plain = "\\|()[.^$*+?{".indexOf(c) < 0;
      if (c == '\\') {
        c = regex.charAt(++at);
        plain = !Character.isLetterOrDigit(c);
        if (!plain && SIMPLE_ESCAPES.indexOf(c) < 0) {
          return UNKNOWN;
        }
      }
      if (plain) {
        run.append(depth == 0 ? String.valueOf(c) : "");
        continue;
      }
      if ("*?{".indexOf(c) >= 0 && !run.isEmpty()) {
        run.setLength(run.offsetByCodePoints(run.length(), -1)); // That one may be absent.
      }
      longest = run.length() > longest.length() ? run.toString() : longest;
      run.setLength(0);
      exact &= c == '|';
      if (c == '|' && depth == 0) {
        texts.add(longest);
        longest = "";
      }
      depth += c == '(' ? 1 : c == ')' ? -1 : 0;
      at = c == '[' ? classEnd(regex, at) : c == '{' ? regex.indexOf('}', at) : at;
      if (at < 0 || (c == '(' && setsFlags(regex, at))) {
        return UNKNOWN;
      }
    }
    return texts.contains("") ? UNKNOWN : new RegexLiterals(texts, anyCase, exact);
  }

  private static boolean setsFlags(String regex, int open) {
    return regex.startsWith("(?", open) && ":=!<>".indexOf(regex.charAt(open + 2)) < 0;
  }

  /** Where a simple character class closes; -1 for one that is nested or quotes. */
  private static int classEnd(String regex, int open) {
    int first = regex.charAt(open + 1) == '^' ? open + 2 : open + 1;
    for (int at = first; at < regex.length(); at++) {
      char c = regex.charAt(at);
      if (c == '[' || (c == '\\' && "Qc".indexOf(regex.charAt(++at)) >= 0)) {
        return -1;
      }
      if (c == ']' && at > first) {
        return at;
      }
    }
    return -1;
  }
}
