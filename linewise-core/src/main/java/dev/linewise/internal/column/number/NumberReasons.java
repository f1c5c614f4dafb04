package dev.linewise.internal.column.number;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.linewise.internal.bytes.Bytes;
import dev.linewise.internal.problem.Texts;

/** What to tell users about a text that {@link Numbers} has refused. */
final class NumberReasons {
  private NumberReasons() {}

  static String pastLimit(String text) {
    return Texts.quoted(text)
        + " is past the limits of a number, "
        + Numbers.MOST_DIGITS
        + " digits and an exponent of "
        + Numbers.LARGEST_EXPONENT
        + "; correct it, or set on-error=skip";
  }

  /** For a text that is no number in the notation of its column, though it may be in another. */
  static String of(String text, NumberNotation notation) {
    byte[] number = text.strip().getBytes(UTF_8);
    NumberNotation shown =
        text.isBlank()
            ? null
            : new Numbers(NumberNotation.PLAIN).shownBy(Bytes.padded(number), 0, number.length);
    if (text.startsWith("[") && text.endsWith("]")) {
      return Texts.quoted(text)
          + " is an array, not a number; in JSON or XML, set explode for a row per value, and name"
          + " the field without [*]";
    } else if (shown == null) {
      boolean decorated = text.chars().anyMatch(Character::isDigit);
      return Texts.quoted(text)
          + " is not a number; "
          + (decorated
              ? "save it as plain digits, with no unit or brackets and any minus in front, or set"
              : "set missing if it means no value, skip-lines if it is a heading, or")
          + " on-error=skip";
    } else if (shown == NumberNotation.EITHER) {
      boolean comma = text.contains(",");
      return Texts.quoted(text)
          + " has two readings; set decimal="
          + (comma ? ". if its comma" : ", if its point")
          + " groups thousands, or decimal="
          + (comma ? "," : ".")
          + " if it starts a fraction";
    } else if (notation == NumberNotation.PLAIN) {
      return Texts.quoted(text)
          + " is not a plain number; set decimal="
          + (shown.hasDecimalComma()
              ? ", if its decimal mark is a comma"
              : ". if its digits are grouped in thousands");
    } else if (notation == NumberNotation.ASSUMED_POINT) {
      return Texts.quoted(text)
          + " has a decimal comma, which the top of its column does not show; set decimal=, if the"
          + " column has that mark, or decimal=. if it has a point";
    }
    return Texts.quoted(text)
        + " does not fit the decimal "
        + (notation.hasDecimalComma() ? "comma" : "point")
        + " of its column; correct it, or set on-error=skip";
  }
}
