package dev.linewise.internal.format.text;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The named groups of users' regular expressions. A name may hold {@code _}, which Java's may not.
 */
public final class GroupNames {
  /**
   * A name in a group or a back reference, or else something that hides one: a quotation, an escape
   * or a class.
   */
  private static final Pattern TOKEN =
      Pattern.compile(
          "(?s)(?:\\(\\?|\\\\k)<([a-zA-Z_]\\w*)>|\\\\Q.*?(?:\\\\E|\\z)|\\\\.|\\[[^\\[\\]\\\\]+]");

  private GroupNames() {}

  /** Compiles an expression, in which each group then has its {@link #javaName}. */
  public static Pattern compile(String regex) {
    return Pattern.compile(withJavaNames(regex));
  }

  static String javaName(String name) {
    return name.replace("_", "U0x5F");
  }

  /** Java 17 does not list named groups, so what looks like one is tried on an empty match. */
  static List<String> in(String regex) {
    Matcher emptyMatch = compile("|" + regex).matcher("");
    List<String> names = new ArrayList<>();
    for (Matcher token = TOKEN.matcher(regex); token.find(); ) {
      String name = token.group(1);
      if (name != null && !names.contains(name) && isGroup(emptyMatch, javaName(name))) {
        names.add(name);
      }
    }
    return names;
  }

  private static String withJavaNames(String regex) {
    return !regex.contains("_")
        ? regex
        : TOKEN
            .matcher(regex)
            .replaceAll(
                token ->
                    Matcher.quoteReplacement(
                        token.group(1) == null ? token.group() : javaName(token.group())));
  }

  private static boolean isGroup(Matcher emptyMatch, String name) {
    try {
      return emptyMatch.matches() && emptyMatch.start(name) < 0;
    } catch (IllegalArgumentException e) {
      return false;
    }
  }
}
