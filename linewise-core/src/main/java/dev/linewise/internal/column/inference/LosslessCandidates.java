package dev.linewise.internal.column.inference;

import dev.linewise.internal.bytes.Bytes;
import dev.linewise.internal.bytes.Wire;
import dev.linewise.internal.bytes.Words;
import dev.linewise.internal.column.Column;
import dev.linewise.internal.column.ValueKind;
import dev.linewise.internal.column.number.Floating;
import dev.linewise.internal.column.number.Numbers;
import dev.linewise.internal.column.time.Reading;
import dev.linewise.internal.column.value.Type;
import dev.linewise.internal.problem.Problem;
import java.math.BigDecimal;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Narrows the {@link ExactCandidates exact} types to those that give every value back. */
final class LosslessCandidates extends ExactCandidates {
  private static final int ZONED = 1;
  private static final int UNZONED = 1 << 1;

  /** Some value would lose a part in any type but a string. */
  private static final int TEXT = 1 << 2;

  /** Some number has an exponent. */
  private static final int SCIENTIFIC = 1 << 3;

  /** Some number is NaN or an infinity. */
  private static final int NAMED = 1 << 4;

  /** Some whole number is grouped by spaces or points, as phone numbers and addresses are. */
  private static final int SPACED = 1 << 5;

  private static final int FINER_THAN_MICROS = 1 << 6;

  private static final Pattern SPACE_OR_POINT = Pattern.compile("\\d[.\\p{Z}]\\d");

  private final LosslessRules rules;
  private int seen;

  /* The most digits before the mark, after it, and from the first that is not zero. Short numbers do not count for the last. */
  private int whole;
  private int places;
  private int significant;

  LosslessCandidates(LosslessRules rules) {
    this.rules = rules;
  }

  @Override
  public void add(
      Parsers parsers, @Nullable ValueKind jsonKind, byte[] bytes, int start, int end, long place) {
    if (start == Column.MISSING || (start == end && jsonKind == null)) {
      return;
    }
    Numbers numbers = jsonKind == null ? parsers.numbers() : parsers.plainNumbers();
    if (areOnlyNumbers()
        && (jsonKind == null || jsonKind == ValueKind.NUMBER)
        && end - start <= Floating.SURE_DIGITS) {
      int after = numbers.commonPlaces(bytes, start, end);
      if (after >= 0 && !Numbers.isCode(bytes, start, end)) {
        places = Math.max(places, after);
        whole =
            Math.max(
                whole,
                end - start - after - Integer.signum(after) - Words.startsWith(bytes[start], '-'));
        return;
      }
    }
    int from = Bytes.skipSpace(bytes, start, end);
    int to = Bytes.trimSpace(bytes, from, end);
    if (from == to ? jsonKind != null : !rules.typed()) {
      saw(bytes, start, end, place);
      seen |= TEXT;
    } else if (from < to) {
      super.add(parsers, jsonKind, bytes, start, end, place);
      if (areNumbers()) {
        measure(numbers, bytes, from, to);
      }
      if (areTimes()) {
        Reading time = parsers.times().reading;
        seen |=
            (time.zone == null ? UNZONED : ZONED)
                | (time.nanos % 1000 == 0 ? 0 : FINER_THAN_MICROS);
      }
    }
  }

  private void measure(Numbers numbers, byte[] bytes, int from, int to) {
    long integer = Numbers.plainInteger(bytes, from, to);
    if (integer != Numbers.UNCOMMON) {
      note(to - from - (integer < 0 ? 1 : 0), 0);
    } else if (numbers.parseLong(bytes, from, to)) {
      note(BigDecimal.valueOf(numbers.unscaled()).precision(), numbers.scale());
    } else if (numbers.parse(bytes, from, to) == Numbers.Outcome.INVALID) {
      seen |= NAMED;
    } else {
      String spelling = numbers.spelling();
      BigDecimal value = new BigDecimal(spelling);
      note(value.precision(), value.scale());
      seen |= spelling.contains("e") || spelling.contains("E") ? SCIENTIFIC : 0;
      seen |=
          value.scale() == 0 && SPACE_OR_POINT.matcher(Bytes.string(bytes, from, to)).find()
              ? SPACED
              : 0;
      seen |= value.signum() != 0 && Math.abs(value.doubleValue()) < Double.MIN_VALUE ? TEXT : 0;
    }
  }

  private void note(int digits, int scale) {
    whole = Math.max(whole, digits - scale);
    places = Math.max(places, scale);
    significant = Math.max(significant, digits);
  }

  @Override
  public boolean isSettled() {
    return has(TEXT) || super.isSettled();
  }

  @Override
  public @Nullable Problem doubt() {
    return has(TEXT) ? null : super.doubt();
  }

  @Override
  public @Nullable String outlier() {
    return null;
  }

  @Override
  public Type type() {
    Type exact = super.type();
    return switch (exact.kind()) {
      case TIMESTAMP -> timeType();
      case BIGINT, DECIMAL, DOUBLE -> numberType(exact);
      default -> exact;
    };
  }

  private Type timeType() {
    if (has(FINER_THAN_MICROS) || (has(ZONED) && has(UNZONED) && !rules.knowsZone())) {
      return Type.STRING;
    }
    return Type.of(has(ZONED) || rules.knowsZone() ? Type.Kind.TIMESTAMP : Type.Kind.TIMESTAMP_NTZ);
  }

  private Type numberType(Type exact) {
    boolean floating = has(SCIENTIFIC) || has(NAMED);
    if (places == 0 && !floating) {
      return has(SPACED) && !rules.knowsMark()
          ? Type.STRING
          : exact.kind() == Type.Kind.DOUBLE ? Type.decimal(MOST_DIGITS, 0) : exact;
    }
    boolean fitsDecimal = !has(NAMED) && whole + places <= MOST_DIGITS;
    if (fitsDecimal && (!floating || significant > Floating.SURE_DIGITS)) {
      return Type.decimal(
          whole + places <= Numbers.LONG_DIGITS ? Numbers.LONG_DIGITS : MOST_DIGITS, places);
    }
    return significant <= Floating.MOST_DIGITS ? Type.of(Type.Kind.DOUBLE) : Type.STRING;
  }

  private boolean has(int trait) {
    return (seen & trait) != 0;
  }

  @Override
  public void merge(Candidates other) {
    super.merge(other);
    LosslessCandidates more = (LosslessCandidates) other;
    seen |= more.seen;
    whole = Math.max(whole, more.whole);
    places = Math.max(places, more.places);
    significant = Math.max(significant, more.significant);
  }

  @Override
  public void write(Wire.Writer out) {
    super.write(out.number(seen).number(whole).number(places).number(significant));
  }

  @Override
  public void read(Wire.Reader in) {
    seen = in.count();
    whole = in.count();
    places = in.count();
    significant = in.count();
    super.read(in);
  }
}
