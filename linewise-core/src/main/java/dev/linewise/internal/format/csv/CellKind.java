package dev.linewise.internal.format.csv;

import dev.linewise.internal.bytes.Bytes;
import dev.linewise.internal.column.number.Numbers;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** What a cell looks like. It tells names from data, so it is wider than what can be summed. */
enum CellKind {
  EMPTY,
  TEXT,
  NUMBER,
  /** A date, a time or both. */
  DATE;

  private static final Set<String> NO_VALUE =
      Set.of("na", "n/a", "#n/a", "nan", "null", "none", "-", "--", ".", "?", "\\n");
  private static final List<String> MONTHS =
      List.of(
          "january",
          "february",
          "march",
          "april",
          "may",
          "june",
          "july",
          "august",
          "september",
          "october",
          "november",
          "december");
  private static final Set<String> DATE_WORDS =
      Set.of(
          "t", "z", "am", "pm", "utc", "gmt", "st", "nd", "rd", "th", "mon", "tue", "wed", "thu",
          "fri", "sat", "sun");
  private static final int LONGEST_NO_VALUE = 4;
  private static final int LONGEST_VALUE = 64;

  static CellKind of(Cell cell, Numbers numbers) {
    byte[] bytes = cell.trim().bytes;
    int start = cell.start;
    int end = cell.end;
    int digit = start;
    while (digit < end && digit - start < LONGEST_VALUE && !Bytes.isDigit(bytes[digit])) {
      digit++;
    }
    if (digit == end || end - start > LONGEST_VALUE) {
      return isNoValue(cell) ? EMPTY : TEXT;
    }
    if (numbers.parseCommon(bytes, start, end) != Numbers.UNCOMMON
        || numbers.shownBy(bytes, start, end) != null
        || isAmount(bytes, start, digit, end, numbers)) {
      return NUMBER;
    }
    return isDate(bytes, start, end) ? DATE : TEXT;
  }

  /** Whether a trimmed cell is empty, or is one of the usual words for no value. */
  static boolean isNoValue(Cell cell) {
    return cell.isEmpty()
        || (cell.end - cell.start <= LONGEST_NO_VALUE
            && NO_VALUE.contains(lowerCase(cell.bytes, cell.start, cell.end)));
  }

  /** Whether it is a number with a currency sign, a percent sign or an accountant's brackets. */
  private static boolean isAmount(
      byte[] bytes, int start, int firstDigit, int end, Numbers numbers) {
    int afterDigits = end;
    while (!Bytes.isDigit(bytes[afterDigits - 1])) {
      afterDigits--;
    }
    String around = Bytes.string(bytes, start, firstDigit) + Bytes.string(bytes, afterDigits, end);
    for (int i = 0; i < around.length(); i++) {
      char c = around.charAt(i);
      if (Character.getType(c) != Character.CURRENCY_SYMBOL && "%()+- \u00a0".indexOf(c) < 0) {
        return false;
      }
    }
    return numbers.shownBy(bytes, firstDigit, afterDigits) != null;
  }

  /** Whether it is short runs of digits, perhaps a month, and what else dates and times hold. */
  private static boolean isDate(byte[] bytes, int start, int end) {
    int parts = 0;
    boolean punctuated = false;
    for (int at = start; at < end; ) {
      int from = at++;
      if (Bytes.isDigit(bytes[from])) {
        while (at < end && Bytes.isDigit(bytes[at])) {
          at++;
        }
        if (parts++ < 2 && at - from > 4) {
          return false;
        }
      } else if (isLetter(bytes[from])) {
        while (at < end && isLetter(bytes[at])) {
          at++;
        }
        String word = lowerCase(bytes, from, at);
        if (isMonth(word)) {
          parts++;
          punctuated = true;
        } else if (!DATE_WORDS.contains(word) || (parts == 0 && word.length() < 3)) {
          return false;
        }
      } else if ("-/.:".indexOf(bytes[from]) >= 0) {
        punctuated = true;
      } else if (" ,+".indexOf(bytes[from]) < 0) {
        return false;
      }
    }
    return parts >= 2 && punctuated;
  }

  private static boolean isMonth(String word) {
    for (String month : MONTHS) {
      if (word.length() >= 3 && month.startsWith(word)) {
        return true;
      }
    }
    return false;
  }

  private static String lowerCase(byte[] bytes, int from, int to) {
    return Bytes.string(bytes, from, to).toLowerCase(Locale.ROOT);
  }

  private static boolean isLetter(byte value) {
    return (value | 0x20) >= 'a' && (value | 0x20) <= 'z';
  }
}
