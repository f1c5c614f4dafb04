package dev.linewise.internal.column.number;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.linewise.internal.bytes.Bytes;
import dev.linewise.internal.problem.Advice;
import dev.linewise.internal.problem.Problem;
import dev.linewise.internal.problem.Texts;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What to tell users about a text that {@link Numbers} has refused. */
final class NumberProblems {
  /** Apart, so that a run without a problem compiles no pattern. */
  private static final class Units {
    /**
     * A sign, perhaps with letters, or a short word. A lone letter on the digits, as in 12k, may be
     * a factor or a code.
     */
    static final Pattern PATTERN =
        Pattern.compile("\\p{L}{0,3}[\\p{Sc}%‰°]\\p{L}?|\\p{L}{2,5}\\.?|(?<=\\h)\\p{L}$");
  }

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
  static Problem of(String text, NumberNotation notation, NumberOptions options) {
    NumberNotation shown = shownBy(text, options);
    if (text.startsWith("[") && text.endsWith("]")) {
      return unfit(
          text,
          "is an array, not a number",
          "in JSON or XML, set {explode} for a row per value, and name the field without [*]");
    } else if (shown == null) {
      return notANumber(text, options);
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

  private static Problem notANumber(String text, NumberOptions options) {
    Advice advice =
        text.chars().anyMatch(Character::isDigit)
            ? remedy(text, options)
            : Advice.of("set {missing} if it means no value, or else {on-error=skip}");
    return unfit(text, "is not a number", "").advising(advice);
  }

  /** Names the options under which a text is a number, if there are any. */
  private static Advice remedy(String text, NumberOptions set) {
    Matcher found = Units.PATTERN.matcher(text);
    String unit = set.unit() == null && found.find() ? found.group() : set.unit();
    if (shownBy(text, new NumberOptions(set.unit(), true, set.indianGroups())) != null) {
      return Advice.of("set {accounting=true} if it is negative");
    }
    if (text.contains(",")
        && shownBy(text, new NumberOptions(set.unit(), set.accounting(), true)) != null) {
      return Advice.of("set {decimal=.} if its commas group digits");
    }
    if (unit != null && shownBy(text, new NumberOptions(unit, set.accounting(), true)) != null) {
      return Advice.of("set {unit=%s} if that is its unit", unit);
    }
    return unit != null && shownBy(text, new NumberOptions(unit, true, true)) != null
        ? Advice.of("set {unit=%s} and {accounting=true} if it is a negative amount", unit)
        : Advice.of("correct it, or set {on-error=skip}");
  }

  private static @Nullable NumberNotation shownBy(String text, NumberOptions options) {
    byte[] number = text.strip().getBytes(UTF_8);
    return number.length == 0
        ? null
        : new Numbers(NumberNotation.PLAIN, options)
            .shownBy(Bytes.padded(number), 0, number.length);
  }

  private static Problem unfit(String text, String complaint, String advice, Object... arguments) {
    return Problem.of(Problem.Rule.TYPE, Texts.quoted(text) + " " + complaint, advice, arguments);
  }
}
