package dev.linewise.internal.column.number;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.linewise.internal.bytes.Bytes;
import dev.linewise.internal.problem.Problem;
import dev.linewise.internal.problem.Texts;

/** What to tell users about a text that {@link Numbers} has refused. */
final class NumberProblems {
  private NumberProblems() {}

  static Problem pastLimit(String text) {
    return unfit(
        text,
        "is past the limits of a number, "
            + Numbers.MOST_DIGITS
            + " digits and an exponent of "
            + Numbers.LARGEST_EXPONENT,
        "correct it, or set {on-error=skip}");
  }

  /** For a text that is no number in the notation of its column, though it may be in another. */
  static Problem of(String text, NumberNotation notation) {
    byte[] number = text.strip().getBytes(UTF_8);
    NumberNotation shown =
        text.isBlank()
            ? null
            : new Numbers(NumberNotation.PLAIN).shownBy(Bytes.padded(number), 0, number.length);
    if (text.startsWith("[") && text.endsWith("]")) {
      return unfit(
          text,
          "is an array, not a number",
          "in JSON or XML, set {explode} for a row per value, and name the field without [*]");
    } else if (shown == null) {
      return notANumber(text);
    } else if (shown == NumberNotation.EITHER) {
      boolean comma = text.contains(",");
      return Problem.ambiguous(
          Texts.quoted(text) + " has two readings",
          "set {decimal=%s} if its %s groups thousands, or {decimal=%s} if it starts a fraction",
          comma ? "." : ",",
          comma ? "comma" : "point",
          comma ? "," : ".");
    } else if (notation == NumberNotation.PLAIN) {
      return unfit(
          text,
          "is not a plain number",
          shown.hasDecimalComma()
              ? "set {decimal=,} if its decimal mark is a comma"
              : "set {decimal=.} if its digits are grouped in thousands");
    } else if (notation == NumberNotation.ASSUMED_POINT) {
      return Problem.ambiguous(
          Texts.quoted(text) + " has a decimal comma, which the top of its column does not show",
          "set {decimal=,} if the column has that mark, or {decimal=.} if it has a point");
    }
    return unfit(
        text,
        "does not fit the decimal "
            + (notation.hasDecimalComma() ? "comma" : "point")
            + " of its column",
        "correct it, or set {on-error=skip}");
  }

  private static Problem notANumber(String text) {
    boolean decorated = text.chars().anyMatch(Character::isDigit);
    return unfit(
        text,
        "is not a number",
        decorated
            ? "correct it, or set {on-error=skip}"
            : "set {missing} if it means no value, or else {on-error=skip}");
  }

  private static Problem unfit(String text, String complaint, String advice, Object... arguments) {
    return Problem.of(Problem.Rule.TYPE, Texts.quoted(text) + " " + complaint, advice, arguments);
  }
}
