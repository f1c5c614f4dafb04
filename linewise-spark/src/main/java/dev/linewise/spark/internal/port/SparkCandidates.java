package dev.linewise.spark.internal.port;

import dev.linewise.internal.bytes.Bytes;
import dev.linewise.internal.bytes.Wire;
import dev.linewise.internal.column.Tree;
import dev.linewise.internal.column.ValueKind;
import dev.linewise.internal.column.inference.Candidates;
import dev.linewise.internal.column.number.Floating;
import dev.linewise.internal.column.number.Numbers;
import dev.linewise.internal.column.time.TimeParser;
import dev.linewise.internal.column.value.BooleanVector;
import dev.linewise.internal.column.value.Type;
import dev.linewise.internal.problem.Problem;
import java.math.BigDecimal;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The type that Spark would infer for a field, and whether that is sure. Spark takes far more texts
 * for numbers and times than Linewise does, and some of its results depend on the order of values.
 */
final class SparkCandidates extends Candidates {
  /** What may be a number to Java, with commas too, or a time to Spark. It errs toward a match. */
  private static final Pattern MAYBE_TYPED =
      Pattern.compile(
          "(?is)[-+,]*([\\p{Nd},]*\\.?[\\p{Nd},]*(e[-+]?\\d+)?[df]?|0x.*p.*|nan|inf|infinity)"
              + "|true|false|[-+]?(\\d{4,7}(-\\d\\d?(-\\d\\d?([ T].*)?)?)?|T?\\d\\d?:.*|T\\d+)");

  /** A field that shows no plain string among so many values is left in doubt. */
  private static final int MOST_TRIES = 1000;

  /** A decimal of this many digits gets one more if Spark met a long before it. */
  private static final int UNSURE_DIGITS = 19;

  private static final int MOST_DIGITS = 38;

  /** What some value of the field has been. */
  enum Seen {
    BEYOND_INT,
    BEYOND_LONG,
    BEYOND_DECIMAL,
    NO_NUMBER,
    NO_DATE,
    NO_TIME,
    NO_TRUTH,
    /** No type of Spark's could hold it. */
    PLAIN_STRING,
    /**
     * To Spark's CSV reader, {@code 5.} and {@code 1.5e1} are decimals unless a fraction is too.
     */
    FRACTION,
    /** With a pattern, a date may be no timestamp to Spark. */
    DATE_WITH_PATTERN,
    // The forms of an XML element, whose parts are attributes and child elements.
    ONLY_TEXT,
    ONLY_PARTS,
    TEXT_AND_PARTS,
    TEXT_AND_ELEMENTS
  }

  private final SparkValues rules;
  private final Set<Seen> seen = EnumSet.noneOf(Seen.class);

  /** The digits of the longest integer that is no long. */
  private int digits;

  private int tries;

  SparkCandidates(SparkValues rules) {
    this.rules = rules;
  }

  boolean has(Seen what) {
    return seen.contains(what);
  }

  @Override
  public void add(
      Parsers parsers, @Nullable ValueKind jsonKind, byte[] bytes, int start, int end, long place) {
    int from = Bytes.skipSpace(bytes, start, end);
    int to = Bytes.trimSpace(bytes, from, end);
    if ((rules.isLenient() ? from == to : start == end)
        || rules.meansNull(bytes, start, end)
        || isSure()) {
      return;
    }
    saw(bytes, start, end, place);
    boolean bare = jsonKind != ValueKind.TEXT && (rules.isLenient() || to - from == end - start);
    note(Seen.PLAIN_STRING, jsonKind == ValueKind.TEXT);
    note(
        Seen.NO_NUMBER,
        has(Seen.NO_NUMBER) || !bare || !isNumber(parsers.numbers(), bytes, from, to));
    note(
        Seen.NO_TIME,
        has(Seen.NO_TIME)
            || !bare
            || jsonKind != null
            || !isTime(parsers.times(), bytes, from, to));
    note(Seen.NO_TRUTH, has(Seen.NO_TRUTH) || !bare || BooleanVector.truth(bytes, from, to) < 0);
    if (isString() && tries++ < MOST_TRIES) {
      note(
          Seen.PLAIN_STRING,
          to - from > 4 * Numbers.MOST_DIGITS
              || !(MAYBE_TYPED.matcher(Bytes.string(bytes, from, to)).matches()
                  || rules.mayBePassedOver(Bytes.string(bytes, start, end))));
    }
  }

  @Override
  public void addElement(Tree tree, int element, boolean hasOwnText) {
    boolean hasParts = tree.firstChild(element) != Tree.NONE;
    note(Seen.ONLY_TEXT, hasOwnText && !hasParts);
    note(Seen.ONLY_PARTS, !hasOwnText && hasParts);
    note(Seen.TEXT_AND_PARTS, hasOwnText && hasParts);
    note(Seen.TEXT_AND_ELEMENTS, hasOwnText && tree.hasChildElements(element));
  }

  /** To Spark it is a string, unless {@code nullValue} says otherwise. */
  @Override
  public void addBlankAttribute() {
    seen.addAll(List.of(Seen.NO_NUMBER, Seen.NO_TIME, Seen.NO_TRUTH));
  }

  /** The forms of an element count to the end. */
  @Override
  public boolean isSettled() {
    return isSure() && !(rules instanceof XmlValues);
  }

  @Override
  public Type type() {
    if (example() == null || isString()) {
      return Type.STRING;
    }
    if (!has(Seen.NO_TRUTH)) {
      return Type.of(Type.Kind.BOOLEAN);
    }
    if (has(Seen.NO_NUMBER)) {
      return Type.of(has(Seen.NO_DATE) ? Type.Kind.TIMESTAMP : Type.Kind.DATE);
    }
    if (has(Seen.BEYOND_DECIMAL) || (has(Seen.BEYOND_LONG) && rules instanceof XmlValues)) {
      return Type.of(Type.Kind.DOUBLE);
    }
    boolean small = rules instanceof CsvCells && !has(Seen.BEYOND_INT);
    return has(Seen.BEYOND_LONG)
        ? Type.decimal(digits, 0)
        : Type.of(small ? Type.Kind.INT : Type.Kind.BIGINT);
  }

  @Override
  public @Nullable Problem doubt() {
    Type type = type();
    boolean sure =
        switch (type.kind()) {
          case STRING -> example() == null || has(Seen.PLAIN_STRING);
          case DOUBLE -> has(Seen.FRACTION) || !(rules instanceof CsvCells);
          case DECIMAL -> type.precision() != UNSURE_DIGITS;
          case TIMESTAMP -> !has(Seen.DATE_WITH_PATTERN);
          default -> true;
        };
    return sure ? null : SparkValues.UNSURE;
  }

  @Override
  public void merge(Candidates other) {
    super.merge(other);
    seen.addAll(((SparkCandidates) other).seen);
    digits = Math.max(digits, ((SparkCandidates) other).digits);
  }

  @Override
  public void write(Wire.Writer out) {
    super.write(out.number(digits).texts(seen.stream().map(Seen::name).toList()));
  }

  @Override
  public void read(Wire.Reader in) {
    digits = in.count();
    in.texts().forEach(name -> seen.add(Seen.valueOf(name)));
    super.read(in);
  }

  private void note(Seen what, boolean holds) {
    if (holds) {
      seen.add(what);
    }
  }

  private boolean isString() {
    return has(Seen.NO_NUMBER) && has(Seen.NO_TIME) && has(Seen.NO_TRUTH);
  }

  /** Whether it is a string, and no further value will change whether that is in doubt. */
  private boolean isSure() {
    return has(Seen.PLAIN_STRING) || tries >= MOST_TRIES;
  }

  private boolean isNumber(Numbers numbers, byte[] bytes, int from, int to) {
    long plain = Numbers.plainInteger(bytes, from, to);
    if (plain != Numbers.UNCOMMON) {
      note(Seen.BEYOND_INT, plain != (int) plain);
      return true;
    }
    if (has(Seen.FRACTION) && numbers.parseCommon(bytes, from, to) != Numbers.UNCOMMON) {
      return true;
    }
    if (bytes[to - 1] > '9') {
      // Spark's XML reader takes NaN and the like as doubles, but does not infer that.
      seen.addAll(List.of(Seen.BEYOND_DECIMAL, Seen.FRACTION));
      return !rules.isLenient() && Bytes.string(bytes, from, to).equals("NaN");
    }
    Numbers.Outcome outcome =
        rules.spellsDouble(bytes, from, to)
            ? numbers.parse(bytes, from, to)
            : Numbers.Outcome.INVALID;
    if (outcome == Numbers.Outcome.INVALID
        || !Double.isFinite(Floating.nearestDouble(numbers, outcome == Numbers.Outcome.SMALL))) {
      return false;
    }
    BigDecimal value = new BigDecimal(Bytes.string(bytes, from, to));
    boolean whole = Bytes.holdsOnlyDigitsAnd("+-", bytes, from, to);
    int bits = whole ? value.toBigInteger().bitLength() : 0;
    digits = Math.max(digits, bits >= Long.SIZE ? value.precision() : 0);
    note(Seen.BEYOND_INT, bits >= Integer.SIZE);
    note(Seen.BEYOND_LONG, bits >= Long.SIZE);
    note(Seen.BEYOND_DECIMAL, !whole || digits > MOST_DIGITS);
    note(Seen.FRACTION, value.scale() != 0);
    return true;
  }

  private boolean isTime(TimeParser times, byte[] bytes, int from, int to) {
    // Spark infers a date only from one that has all its digits.
    boolean whole = times.hasDatePattern() || to - from == "2027-01-31".length();
    if (!has(Seen.NO_DATE) && whole && times.readDate(bytes, from, to)) {
      note(Seen.DATE_WITH_PATTERN, times.hasPattern());
      return true;
    }
    seen.add(Seen.NO_DATE);
    return times.readTimestamp(bytes, from, to);
  }
}
