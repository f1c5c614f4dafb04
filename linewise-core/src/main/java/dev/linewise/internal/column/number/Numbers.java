package dev.linewise.internal.column.number;

import static java.util.Objects.requireNonNull;

import dev.linewise.internal.bytes.Bytes;
import dev.linewise.internal.bytes.Digits;
import dev.linewise.internal.bytes.Words;
import dev.linewise.internal.problem.Problem;
import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/**
 * Parses decimal numbers exactly: a sign, digits, a fraction and an exponent, with spaces around.
 * One thread uses it at a time.
 */
public final class Numbers {
  /** What {@link #parse} found. */
  public enum Outcome {
    /** {@link #unscaled()} times ten to the minus {@link #scale()}. */
    SMALL,
    /** Too many digits for that; see {@link #value()}. */
    LARGE,
    /** Nothing but spaces. */
    EMPTY,
    /** No number; see {@link #problem}. */
    INVALID
  }

  /** The scale of every number with at most 10 digits before its mark and 8 after. */
  public static final int COMMON_SCALE = 8;

  /** One, at that scale. */
  public static final long COMMON_UNIT = 100_000_000;

  /** From {@link #parseCommon}: use {@link #parse}. */
  public static final long UNCOMMON = Long.MIN_VALUE;

  /** Sums are exact, so these bound their cost. Any double, written out in full, fits. */
  public static final int MOST_DIGITS = 2000;

  public static final int LARGEST_EXPONENT = 1000;

  /** A double holds every integer up to this one. */
  static final long LARGEST_EXACT = 1L << 53;

  /** The most digits that always fit a long. */
  public static final int LONG_DIGITS = 18;

  private static final long[] POWERS = new long[LONG_DIGITS + 1];

  static {
    POWERS[0] = 1;
    for (int i = 1; i < POWERS.length; i++) {
      POWERS[i] = 10 * POWERS[i - 1];
    }
  }

  /** The mark of the usual number. */
  final byte mark;

  /** Whether a number with that mark needs a closer look. */
  final boolean doubtsMark;

  private final NumberNotation notation;

  private final NumberOptions options;
  private final @Nullable Affixes affixes;
  private @Nullable DigitGroups groups;
  private boolean ambiguous;

  // The last number, without groups.
  private byte[] digits = {};
  private int digitsFrom;
  private int digitsTo;

  private long unscaled;
  private int scale;
  private BigDecimal large = BigDecimal.ZERO;
  private boolean overflowed;
  private boolean pastLimit;

  public Numbers(NumberNotation notation) {
    this(notation, NumberOptions.NONE);
  }

  public Numbers(NumberNotation notation, NumberOptions options) {
    this.options = options;
    affixes = options.allowsAffixes() ? new Affixes(options) : null;
    this.notation = notation;
    mark = (byte) (notation.hasDecimalComma() ? ',' : '.');
    doubtsMark = notation == NumberNotation.EITHER;
  }

  /** For an exponent from 0 to {@link #LONG_DIGITS}. */
  public static long powerOfTen(int exponent) {
    return POWERS[exponent];
  }

  /** Whether a slice starts with a zero and another digit, as codes do and numbers seldom. */
  public static boolean isCode(byte[] bytes, int from, int to) {
    return to - from > 1 && bytes[from] == '0' && Bytes.isDigit(bytes[from + 1]);
  }

  /**
   * Digits after a zero or a plus sign are a postal code or a phone number, and stay text. The
   * slice is not empty.
   */
  public static boolean isCodeOrPhone(byte[] bytes, int from, int to) {
    return isCode(bytes, from, to)
        || (bytes[from] == '+' && to - from > 7 && Bytes.holdsOnlyDigitsAnd("+ ", bytes, from, to));
  }

  /**
   * A minus sign and up to 18 digits, which mean the same in any notation; else {@link #UNCOMMON}.
   * The slice is not empty.
   */
  public static long plainInteger(byte[] bytes, int from, int to) {
    int negative = Words.startsWith(bytes[from], '-');
    int start = from + negative;
    int length = to - start;
    if (length < 1 || length > LONG_DIGITS) {
      return UNCOMMON;
    }
    long value = Digits.parseRun(bytes, start, to);
    return value < 0 ? UNCOMMON : (value ^ -negative) + negative;
  }

  /**
   * The usual number, with at most 8 digits on each side of the mark and nothing around it, at
   * {@link #COMMON_SCALE}; else {@link #UNCOMMON}. The slice is of a padded array and not empty.
   */
  public long parseCommon(byte[] bytes, int start, int end) {
    long word = Words.get(bytes, start);
    int negative = Words.startsWith(word, '-');
    int at = start + negative;
    word = Words.get(bytes, at);
    int digits = Math.min(Digits.leading(word), end - at);
    long value = Digits.parse(word, digits) * COMMON_UNIT;
    at += digits;
    if (at < end) {
      int rest = end - at - 1;
      word = Words.get(bytes, at + 1);
      if (rest > 8 || doubtsMark || bytes[at] != mark || Digits.leading(word) < rest) {
        return UNCOMMON;
      }
      value += Digits.parse(Words.prefix(word, rest), 8);
    }
    return digits == 0 ? UNCOMMON : (value ^ -negative) + negative;
  }

  /**
   * How many digits follow the mark in a minus sign, up to eight digits, and perhaps the mark and
   * up to eight more; negative for any other slice. It is of a padded array and not empty.
   */
  public int commonPlaces(byte[] bytes, int start, int end) {
    int at = start + Words.startsWith(bytes[start], '-');
    int whole = Math.min(Digits.leading(Words.get(bytes, at)), end - at);
    int places = end - at - whole - 1;
    if (places < 0) {
      return whole == 0 ? -1 : 0;
    }
    boolean fits =
        whole > 0
            && places > 0
            && !doubtsMark
            && bytes[at + whole] == mark
            && Digits.leading(Words.get(bytes, at + whole + 1)) >= places;
    return fits ? places : -1;
  }

  /**
   * Parses a minus sign and up to 18 digits with the mark among the first eight, as {@link #parse}
   * would but that the scale is the written one. False for any other slice.
   */
  public boolean parseLong(byte[] bytes, int start, int end) {
    int negative = Words.startsWith(bytes[start], '-');
    int at = start + negative;
    long word = Words.get(bytes, at);
    int whole = Digits.leading(word);
    int places = end - at - whole - 1;
    if (doubtsMark || whole == 0 || places < 1 || bytes[at + whole] != mark) {
      return false;
    }
    long value = Digits.parse(word, whole);
    if (places > LONG_DIGITS || value >= POWERS[LONG_DIGITS - places]) {
      return false;
    }
    long fraction = Digits.parseRun(bytes, end - places, end);
    unscaled = ((value * POWERS[places] + fraction) ^ -negative) + negative;
    scale = places;
    return fraction >= 0;
  }

  /**
   * The double nearest a number at {@link #COMMON_SCALE}; NaN if that takes more than a division.
   */
  public static double commonToDouble(long common) {
    // A quotient of two exact doubles is the nearest double.
    return common <= -LARGEST_EXACT || common >= LARGEST_EXACT
        ? Double.NaN
        : (double) common / COMMON_UNIT;
  }

  /** Parses a slice of a padded array. */
  public Outcome parse(byte[] bytes, int from, int to) {
    int start = Bytes.skipSpace(bytes, from, to);
    int end = Bytes.trimSpace(bytes, start, to);
    ambiguous = false;
    if (start == end) {
      return Outcome.EMPTY;
    }
    int length = affixes == null ? -1 : affixes.rewrite(bytes, start, end);
    return length < 0
        ? parseBare(bytes, start, end)
        : parseBare(requireNonNull(affixes).text, 0, length);
  }

  private Outcome parseBare(byte[] bytes, int start, int end) {
    Outcome kind = doubtsMark ? Outcome.INVALID : parsePlain(bytes, start, end, mark);
    String group = options.group();
    if (kind != Outcome.INVALID
        || (group == null ? notation == NumberNotation.PLAIN : group.isEmpty())) {
      return kind;
    }
    if (group != null) {
      return parseGrouped(bytes, start, end, (char) mark);
    }

    NumberNotation shown = notation.groupsByOtherMark() ? notation : shownByBare(bytes, start, end);
    boolean comma = shown != null && shown.hasDecimalComma();
    ambiguous =
        shown == NumberNotation.EITHER
            ? doubtsMark || Words.indexOf(bytes, start, end, mark) == end
            : comma && notation == NumberNotation.ASSUMED_POINT;
    return ambiguous
        ? Outcome.INVALID
        : parseGrouped(bytes, start, end, doubtsMark && comma ? ',' : (char) mark);
  }

  /**
   * The notation that one value without spaces around it shows: {@link NumberNotation#EITHER} if
   * the two marks read it differently, {@link NumberNotation#PLAIN} if it has neither, and null if
   * it is no number.
   */
  public @Nullable NumberNotation shownBy(byte[] bytes, int start, int end) {
    int length = affixes == null ? -1 : affixes.rewrite(bytes, start, end);
    return length < 0
        ? shownByBare(bytes, start, end)
        : shownByBare(requireNonNull(affixes).text, 0, length);
  }

  private @Nullable NumberNotation shownByBare(byte[] bytes, int start, int end) {
    if (bytes[start] > '9') {
      return null;
    }
    boolean hasPoint = Words.indexOf(bytes, start, end, '.') < end;
    boolean hasComma = Words.indexOf(bytes, start, end, ',') < end;
    boolean fitsPoint = parseGrouped(bytes, start, end, '.') != Outcome.INVALID;
    if (!hasPoint && !hasComma) {
      return fitsPoint ? NumberNotation.PLAIN : null;
    }
    if (parseGrouped(bytes, start, end, ',') != Outcome.INVALID) {
      return fitsPoint
          ? NumberNotation.EITHER
          : hasPoint ? NumberNotation.COMMA : NumberNotation.LONE_COMMA;
    }
    return !fitsPoint ? null : hasComma ? NumberNotation.POINT : NumberNotation.LONE_POINT;
  }

  private Outcome parseGrouped(byte[] bytes, int start, int end, char decimalMark) {
    groups = groups != null ? groups : new DigitGroups(options);
    int length = groups.rewrite(bytes, start, end, (byte) decimalMark);
    pastLimit = false;
    return length <= 0 ? Outcome.INVALID : parsePlain(groups.text, 0, length, (byte) '.');
  }

  private Outcome parsePlain(byte[] bytes, int start, int end, byte mark) {
    this.digits = bytes;
    digitsFrom = start;
    digitsTo = end;
    unscaled = 0;
    scale = 0;
    overflowed = false;
    pastLimit = false;
    int first = afterSign(bytes, start);
    int at = appendDigits(bytes, first, end);
    int digits = at - first;
    if (options.whole() && at < end) {
      return Outcome.INVALID;
    }
    if (at < end && bytes[at] == mark) {
      int fraction = at + 1;
      at = appendDigits(bytes, fraction, end);
      scale = at - fraction;
      digits += scale;
    }
    if (digits == 0 || (at < end && !applyExponent(bytes, at, end))) {
      return Outcome.INVALID;
    }
    pastLimit |= digits > MOST_DIGITS;
    if (pastLimit) {
      return Outcome.INVALID;
    }
    if (overflowed) {
      large = new BigDecimal(spelling());
      return Outcome.LARGE;
    }
    int shift = COMMON_SCALE - scale;
    if (shift > 0 && shift <= LONG_DIGITS && unscaled < POWERS[LONG_DIGITS - shift]) {
      unscaled *= POWERS[shift];
      scale = COMMON_SCALE;
    }
    // A sign is a toss-up that no branch should have to predict.
    unscaled *= 1 - 2 * Words.startsWith(bytes[start], '-');
    return Outcome.SMALL;
  }

  public long unscaled() {
    return unscaled;
  }

  public int scale() {
    return scale;
  }

  /** The last number parsed, of either kind. Its scale may be larger than it was written with. */
  public BigDecimal value() {
    return overflowed ? large : BigDecimal.valueOf(unscaled, scale);
  }

  /** The last number parsed, as Java writes one and with the digits that it was written with. */
  public String spelling() {
    return Bytes.string(digits, digitsFrom, digitsTo).replace(',', '.');
  }

  /**
   * Whether the last slice was {@link Outcome#INVALID} for having two readings. The record is not
   * bad, so that is a failure whatever {@code on-error} says.
   */
  public boolean isAmbiguous() {
    return ambiguous;
  }

  /** Why the last slice parsed, which held this text, was {@link Outcome#INVALID}. */
  public Problem problem(String text) {
    return pastLimit ? NumberProblems.pastLimit(text) : NumberProblems.of(text, notation, options);
  }

  private static int afterSign(byte[] bytes, int at) {
    return at + Words.startsWith(bytes[at], '-') + Words.startsWith(bytes[at], '+');
  }

  private int appendDigits(byte[] bytes, int from, int end) {
    int at = from;
    int count;
    do {
      long word = Words.get(bytes, at);
      count = Math.min(Digits.leading(word), end - at);
      overflowed |= unscaled >= POWERS[LONG_DIGITS - count];
      unscaled = unscaled * POWERS[count] + Digits.parse(word, count);
      at += count;
    } while (count == 8 && at < end);
    return at;
  }

  private boolean applyExponent(byte[] bytes, int letter, int end) {
    int first = afterSign(bytes, letter + 1);
    if ((bytes[letter] | 0x20) != 'e' || first >= end) {
      return false;
    }
    int exponent = 0;
    for (int at = first; at < end; at++) {
      if (bytes[at] < '0' || bytes[at] > '9') {
        return false;
      }
      exponent = Math.min(10 * exponent + (bytes[at] - '0'), LARGEST_EXPONENT + 1);
    }
    pastLimit = exponent > LARGEST_EXPONENT;
    scale += bytes[letter + 1] == '-' ? exponent : -exponent;
    return true;
  }
}
