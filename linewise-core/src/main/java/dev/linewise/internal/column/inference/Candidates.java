package dev.linewise.internal.column.inference;

import dev.linewise.internal.bytes.Bytes;
import dev.linewise.internal.bytes.Wire;
import dev.linewise.internal.column.ValueKind;
import dev.linewise.internal.column.time.TimeParser;
import dev.linewise.internal.column.value.ConversionException;
import dev.linewise.internal.column.value.Converter;
import dev.linewise.internal.column.value.Type;
import dev.linewise.internal.column.value.Typing;
import dev.linewise.internal.problem.Texts;
import java.math.BigDecimal;
import java.math.BigInteger;
import org.jspecify.annotations.Nullable;

/**
 * The flat types that every value of a field fits, so far. A value is tried with the {@link
 * Converter} that will read it, so a type that is inferred from all values reads them all.
 */
public final class Candidates {
  /** The most digits of a decimal. */
  private static final int MOST_DIGITS = 38;

  // Numbers and times each have these types, narrowest first. A field moves on to a wider one when
  // a value does not fit, and a wider one holds all values of those before it.
  private static final int INT = 0;
  private static final int BIGINT = 1;
  private static final int DECIMAL = 2;
  private static final int DOUBLE = 3;
  private static final int NO_NUMBER = 4;

  private static final int DATE = 0;
  private static final int TIMESTAMP = 1;
  private static final int NO_TIME = 2;

  private static final Type DOUBLES = Type.of(Type.Kind.DOUBLE);

  private int number = INT;
  private int time = DATE;
  private boolean truth = true;

  /** Of the longest integer that is no long. */
  private int digits;

  private @Nullable String example;

  /** The value that made a string of a field whose earlier values had another type. */
  private @Nullable String outlier;

  /** Why the values are no numbers for sure, though each is one in some reading. */
  private @Nullable String ambiguity;

  private final SparkDoubts doubts = new SparkDoubts();

  /** Takes a text without a type of its own, as in CSV and XML. */
  public void addText(Converter converter, byte[] bytes, int start, int end) {
    int from = Bytes.skipSpace(bytes, start, end);
    int to = Bytes.trimSpace(bytes, from, end);
    Typing typing = converter.typing();
    if (typing.trims() ? from == to : start == end) {
      return;
    }
    boolean typed = example != null && !isString();
    if (example == null) {
      example = Bytes.string(bytes, start, end);
    }
    if (to - from < end - start && !typing.trims()) {
      ruleOutAll();
    }
    if (number != NO_NUMBER) {
      tryNumber(converter, bytes, from, to);
    }
    if (time != NO_TIME) {
      tryTime(converter, bytes, from, to);
    }
    truth = truth && Converter.truth(bytes, from, to) >= 0;
    if (typed && isString()) {
      outlier = Bytes.string(bytes, start, end);
    }
    if (!typing.isExact() && isString()) {
      doubts.sawString(bytes, from, to);
    }
  }

  /** Takes a JSON string, number or boolean. */
  public void addJson(Converter converter, ValueKind kind, byte[] bytes, int start, int end) {
    boolean exact = converter.typing().isExact();
    if ((exact ? Bytes.skipSpace(bytes, start, end) : start) == end) {
      return;
    }
    number = kind == ValueKind.NUMBER ? number : NO_NUMBER;
    truth &= kind == ValueKind.BOOLEAN;
    time = kind == ValueKind.TEXT && exact ? time : NO_TIME;
    if (kind == ValueKind.TEXT && !exact) {
      doubts.sawPlainString();
    }
    addText(converter, bytes, start, end);
  }

  /** Whether no further value can change anything. */
  public boolean isSettled(Typing typing) {
    return example != null && isString() && (typing.isExact() || doubts.isSettled());
  }

  /** The first value; null if there was none. */
  public @Nullable String example() {
    return example;
  }

  /** The first value that kept the field from another type; null if it began as a string. */
  public @Nullable String outlier() {
    return outlier;
  }

  /** What keeps {@link #type} from being sure; null if it is. */
  public @Nullable String doubt(Typing typing) {
    if (typing.isExact()) {
      return number == NO_NUMBER ? null : ambiguity;
    }
    boolean sure = isString() ? doubts.isSureOfString() : doubts.isSureOf(type(typing), typing);
    return sure || example == null
        ? null
        : "Spark may find another type for values like " + Texts.quoted(example);
  }

  public Type type(Typing typing) {
    if (example == null || isString() || doubtsNumber(typing)) {
      return Type.STRING;
    }
    if (truth) {
      return Type.of(Type.Kind.BOOLEAN);
    }
    // Digits that fit the pattern which the user gave are dates, but to Spark they are numbers.
    if (time != NO_TIME && (typing.isExact() || number == NO_NUMBER)) {
      return Type.of(time == DATE ? Type.Kind.DATE : Type.Kind.TIMESTAMP);
    }
    Typing.Rules rules = typing.rules();
    return switch (number) {
      case INT -> Type.of(rules == Typing.Rules.SPARK_CSV ? Type.Kind.INT : Type.Kind.BIGINT);
      case BIGINT -> Type.of(Type.Kind.BIGINT);
      case DECIMAL ->
          rules == Typing.Rules.SPARK_XML
              ? DOUBLES
              : Type.decimal(typing.isExact() ? MOST_DIGITS : digits, 0);
      default -> DOUBLES;
    };
  }

  /** Adds what was found of later values. */
  public void merge(Candidates later) {
    if (example == null) {
      outlier = later.outlier;
    } else if (!isString() && later.isString()) {
      outlier = later.outlier != null ? later.outlier : later.example;
    }
    number = Math.max(number, later.number);
    time = Math.max(time, later.time);
    truth &= later.truth;
    digits = Math.max(digits, later.digits);
    example = example != null ? example : later.example;
    ambiguity = ambiguity != null ? ambiguity : later.ambiguity;
    doubts.merge(later.doubts);
  }

  public void write(Wire.Writer out) {
    out.number(number).number(time).flag(truth).number(digits);
    doubts.write(out.optionalText(example).optionalText(outlier).optionalText(ambiguity));
  }

  public static Candidates read(Wire.Reader in) {
    Candidates read = new Candidates();
    read.number = in.count();
    read.time = in.count();
    read.truth = in.flag();
    read.digits = in.count();
    read.example = in.optionalText();
    read.outlier = in.optionalText();
    read.ambiguity = in.optionalText();
    read.doubts.read(in);
    return read;
  }

  private boolean isString() {
    return number == NO_NUMBER && time == NO_TIME && !truth;
  }

  private boolean doubtsNumber(Typing typing) {
    return typing.isExact() && number != NO_NUMBER && ambiguity != null;
  }

  private void ruleOutAll() {
    number = NO_NUMBER;
    time = NO_TIME;
    truth = false;
  }

  private void tryNumber(Converter converter, byte[] bytes, int from, int to) {
    boolean exact = converter.typing().isExact();
    boolean xml = converter.typing().rules() == Typing.Rules.SPARK_XML;
    // Spark's XML reader takes NaN and the like as doubles, but does not infer that.
    if (exact ? isCode(bytes, from, to) : xml && bytes[to - 1] > '9') {
      number = NO_NUMBER;
      return;
    }
    long plain = Converter.plainInteger(bytes, from, to);
    if (plain != Converter.NOT_PLAIN) {
      number = Math.max(number, plain == (int) plain ? INT : BIGINT);
      return;
    }
    try {
      converter.toWord(DOUBLES, bytes, from, to);
      if (number < DOUBLE || to - from > MOST_DIGITS) {
        number = Math.max(number, narrowest(converter, bytes, from, to));
      }
      if (!exact) {
        doubts.sawNumber(bytes, from, to);
      }
    } catch (ConversionException e) {
      ambiguity = ambiguity == null && e.isAmbiguous() ? e.reason() : ambiguity;
      number = e.isAmbiguous() ? number : NO_NUMBER;
    }
  }

  /** The type of a text that is a double. */
  private int narrowest(Converter converter, byte[] bytes, int from, int to) {
    if (bytes[to - 1] > '9' || !isInteger(converter.spelling(bytes, from, to))) {
      return DOUBLE;
    }
    BigInteger value = converter.toDecimal(bytes, from, to).toBigInteger();
    if (value.bitLength() < Long.SIZE) {
      return value.bitLength() < Integer.SIZE ? INT : BIGINT;
    }
    digits = Math.max(digits, new BigDecimal(value).precision());
    // Integers so long are ids, whose last digits a double would lose.
    return digits <= MOST_DIGITS ? DECIMAL : converter.typing().isExact() ? NO_NUMBER : DOUBLE;
  }

  private static boolean isInteger(String spelling) {
    return spelling.chars().noneMatch(c -> c == '.' || c == 'e' || c == 'E');
  }

  /** Digits after a zero or a plus sign are a postal code or a phone number, and stay text. */
  private static boolean isCode(byte[] bytes, int from, int to) {
    return to - from > 1
        && ((bytes[from] == '0' && bytes[from + 1] >= '0' && bytes[from + 1] <= '9')
            || (bytes[from] == '+' && to - from > 7 && Converter.holdsOnly("+ ", bytes, from, to)));
  }

  private void tryTime(Converter converter, byte[] bytes, int from, int to) {
    TimeParser times = converter.times();
    if (time == DATE && times.isDate(bytes, from, to)) {
      doubts.sawDate(times.hasPattern());
    } else {
      time = times.isTimestamp(bytes, from, to) ? TIMESTAMP : NO_TIME;
    }
  }
}
