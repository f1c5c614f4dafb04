package dev.linewise.internal.column.inference;

import static java.util.Objects.requireNonNull;

import dev.linewise.internal.bytes.Bytes;
import dev.linewise.internal.bytes.Wire;
import dev.linewise.internal.column.ValueKind;
import dev.linewise.internal.column.number.Floating;
import dev.linewise.internal.column.number.Numbers;
import dev.linewise.internal.column.time.TimeParser;
import dev.linewise.internal.column.value.BooleanVector;
import dev.linewise.internal.column.value.Type;
import dev.linewise.internal.problem.Problem;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Linewise's own rules for the type of a field. */
class ExactCandidates extends Candidates {
  /** The most digits of a decimal. */
  static final int MOST_DIGITS = 38;

  // The indexes of the first value that was no such thing, and of the first with two readings.
  private static final int NO_NUMBER = 0;
  private static final int NO_TIME = 1;
  private static final int NO_TRUTH = 2;
  private static final int AMBIGUOUS = 3;

  private final @Nullable Sighting[] firsts = new @Nullable Sighting[AMBIGUOUS + 1];
  private boolean beyondLong;
  private boolean beyondInteger;
  private boolean beyondDate;
  private @Nullable Problem ambiguity;

  @Override
  public void add(
      Parsers parsers, @Nullable ValueKind jsonKind, byte[] bytes, int start, int end, long place) {
    int from = Bytes.skipSpace(bytes, start, end);
    int to = Bytes.trimSpace(bytes, from, end);
    if (from == to) {
      return;
    }
    saw(bytes, start, end, place);
    boolean untyped = jsonKind == null;
    if (firsts[NO_NUMBER] == null
        && !((untyped || jsonKind == ValueKind.NUMBER)
            && isNumber(
                untyped ? parsers.numbers() : parsers.plainNumbers(), bytes, from, to, place))) {
      firsts[NO_NUMBER] = new Sighting(place, Bytes.string(bytes, start, end));
    }
    if (firsts[NO_TIME] == null
        && !((untyped || jsonKind == ValueKind.TEXT) && isTime(parsers.times(), bytes, from, to))) {
      firsts[NO_TIME] = new Sighting(place, Bytes.string(bytes, start, end));
    }
    if (firsts[NO_TRUTH] == null
        && !((untyped || jsonKind == ValueKind.BOOLEAN)
            && BooleanVector.truth(bytes, from, to) >= 0)) {
      firsts[NO_TRUTH] = new Sighting(place, Bytes.string(bytes, start, end));
    }
  }

  @Override
  public boolean isSettled() {
    return firsts[NO_NUMBER] != null && firsts[NO_TIME] != null && firsts[NO_TRUTH] != null;
  }

  /** Whether every value so far is a number. */
  final boolean areNumbers() {
    return firsts[NO_NUMBER] == null;
  }

  final boolean areTimes() {
    return firsts[NO_TIME] == null;
  }

  /** Whether there have been values, which can only be numbers. */
  final boolean areOnlyNumbers() {
    return areNumbers() && !areTimes() && firsts[NO_TRUTH] != null;
  }

  @Override
  public Type type() {
    if (example() == null || isSettled() || doubt() != null) {
      return Type.STRING;
    }
    if (firsts[NO_TRUTH] == null) {
      return Type.of(Type.Kind.BOOLEAN);
    }
    // Digits that fit the pattern which the user gave are dates.
    if (firsts[NO_TIME] == null) {
      return Type.of(beyondDate ? Type.Kind.TIMESTAMP : Type.Kind.DATE);
    }
    return beyondInteger
        ? Type.of(Type.Kind.DOUBLE)
        : beyondLong ? Type.decimal(MOST_DIGITS, 0) : Type.of(Type.Kind.BIGINT);
  }

  @Override
  public @Nullable Problem doubt() {
    return firsts[NO_NUMBER] == null ? ambiguity : null;
  }

  @Override
  public @Nullable String outlier() {
    Sighting last = null;
    for (int i = 0; isSettled() && i < AMBIGUOUS; i++) {
      last = last == null || requireNonNull(firsts[i]).place() > last.place() ? firsts[i] : last;
    }
    return last != null && last.place() > firstPlace() ? last.text() : null;
  }

  @Override
  public void merge(Candidates other) {
    super.merge(other);
    ExactCandidates exact = (ExactCandidates) other;
    Sighting mine = firsts[AMBIGUOUS];
    Arrays.setAll(firsts, i -> Sighting.earlier(firsts[i], exact.firsts[i]));
    ambiguity = Objects.equals(mine, firsts[AMBIGUOUS]) ? ambiguity : exact.ambiguity;
    beyondLong |= exact.beyondLong;
    beyondInteger |= exact.beyondInteger;
    beyondDate |= exact.beyondDate;
  }

  @Override
  public void write(Wire.Writer out) {
    super.write(out.flag(beyondLong).flag(beyondInteger).flag(beyondDate));
    for (Sighting first : firsts) {
      Sighting.write(first, out);
    }
    if (ambiguity != null) {
      ambiguity.write(out);
    }
  }

  @Override
  public void read(Wire.Reader in) {
    beyondLong = in.flag();
    beyondInteger = in.flag();
    beyondDate = in.flag();
    super.read(in);
    Arrays.setAll(firsts, i -> Sighting.read(in));
    ambiguity = firsts[AMBIGUOUS] == null ? null : Problem.read(in);
  }

  @Override
  void move(long distance) {
    super.move(distance);
    Arrays.setAll(firsts, i -> Sighting.moved(firsts[i], distance));
  }

  /** A text with two readings counts as one, and leaves a doubt. */
  private boolean isNumber(Numbers numbers, byte[] bytes, int from, int to, long place) {
    if (Numbers.isCodeOrPhone(bytes, from, to)) {
      return false;
    }
    if (Numbers.plainInteger(bytes, from, to) != Numbers.UNCOMMON
        || (beyondInteger && numbers.parseCommon(bytes, from, to) != Numbers.UNCOMMON)) {
      return true;
    }
    Numbers.Outcome outcome = numbers.parse(bytes, from, to);
    if (outcome == Numbers.Outcome.INVALID) {
      if (numbers.isAmbiguous() && ambiguity == null) {
        firsts[AMBIGUOUS] = new Sighting(place, Bytes.string(bytes, from, to));
        ambiguity = numbers.problem(Bytes.string(bytes, from, to));
      }
      boolean named = Floating.named(bytes, from, to) != null;
      beyondInteger |= named;
      return named || numbers.isAmbiguous();
    }
    boolean small = outcome == Numbers.Outcome.SMALL;
    if (!(beyondInteger && small)
        && numbers.spelling().chars().noneMatch(c -> c == '.' || c == 'e' || c == 'E')) {
      BigInteger whole = numbers.value().toBigInteger();
      beyondLong |= whole.bitLength() >= Long.SIZE;
      // Integers so long are ids, whose last digits a double would lose.
      return new BigDecimal(whole).precision() <= MOST_DIGITS;
    }
    beyondInteger = true;
    return Double.isFinite(Floating.nearestDouble(numbers, small));
  }

  private boolean isTime(TimeParser times, byte[] bytes, int from, int to) {
    beyondDate = beyondDate || !times.readDate(bytes, from, to) || times.reading.hasTime;
    return !beyondDate || (times.readTimestamp(bytes, from, to) && times.isLikelyTime());
  }
}
