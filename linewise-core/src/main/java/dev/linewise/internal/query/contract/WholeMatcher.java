package dev.linewise.internal.query.contract;

import dev.linewise.internal.bytes.Words;
import dev.linewise.internal.format.text.GroupNames;
import dev.linewise.internal.format.text.SliceMatcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/**
 * Tells whether a regular expression matches all of a value. As in XML Schema, classes such as
 * {@code \w} take in all of Unicode.
 */
final class WholeMatcher {
  /** Its anchors are those that an automaton can take the place of. */
  private final SliceMatcher ofAsciiLine;

  private final SliceMatcher ofAnyText;

  WholeMatcher(String regex) {
    String bare = regex.replaceFirst("^\\^(?![*+?{])", "").replaceFirst("(?<![\\\\])\\$\\z", "");
    ofAsciiLine = new SliceMatcher("^(?:" + bare + ")$");
    ofAnyText = new SliceMatcher("(?U)\\A(?:" + regex + ")\\z");
  }

  /**
   * Throws {@link UsageException} for an expression that Java cannot read, or would read otherwise
   * than it is meant.
   */
  static WholeMatcher of(JsonValue pattern) {
    String regex = pattern.asString();
    if (Pattern.compile("(?<!\\\\)\\[[^\\]]*[^\\\\\\[]-\\[[^\\]]*]]").matcher(regex).find()) {
      throw pattern.refusal("subtracts one class from another; write that as in [a-z&&[^aeiou]]");
    }
    try {
      GroupNames.compile(regex);
      return new WholeMatcher(regex);
    } catch (PatternSyntaxException e) {
      throw pattern.refusal("is no Java regular expression: " + e.getDescription());
    }
  }

  /** A value of over 1 MiB does not match if a group would have to repeat too often. */
  boolean matches(byte[] bytes, int from, int to) {
    try {
      boolean isAsciiLine =
          Words.firstNonAscii(bytes, from, to) == to
              && (from == to || !Words.isBreak(bytes[to - 1]));
      return isAsciiLine ? ofAsciiLine.isIn(bytes, from, to) : ofAnyText.find(bytes, from, to);
    } catch (StackOverflowError e) {
      return false;
    }
  }
}
