package dev.linewise.internal.op.record;

import dev.linewise.BadRecord;
import dev.linewise.DataException;
import dev.linewise.Option;
import dev.linewise.internal.bytes.Bytes;
import dev.linewise.internal.column.Column;
import dev.linewise.internal.column.value.FloatingVector;
import dev.linewise.internal.column.value.NumberVector;
import dev.linewise.internal.column.value.ParsedVector;
import dev.linewise.internal.column.value.Schema;
import dev.linewise.internal.column.value.TimeVector;
import dev.linewise.internal.column.value.Type;
import dev.linewise.internal.column.value.Vector;
import dev.linewise.internal.problem.Advice;
import dev.linewise.internal.problem.Problem;
import dev.linewise.internal.problem.Texts;
import dev.linewise.internal.query.Rows;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Gives a program the values of fields that it names as it goes, from a vector for each type that
 * it asks for.
 */
final class FieldValues {
  /** The types that a program can ask for. */
  private enum Asked {
    LONG(Type.Kind.BIGINT),
    DOUBLE(Type.Kind.DOUBLE),
    DECIMAL(Type.Kind.NUMBER),
    BOOLEAN(Type.Kind.BOOLEAN),
    DATE(Type.Kind.DATE),
    MOMENT(Type.Kind.MOMENT);

    private final Type.Kind kind;

    Asked(Type.Kind kind) {
      this.kind = kind;
    }
  }

  /** A vector, and the {@link Rows#bindings} and {@link Rows#decodings} that it is of. */
  private static final class Converted {
    final ParsedVector vector;
    final int binding;
    int decoding;

    Converted(ParsedVector vector, int binding) {
      this.vector = vector;
      this.binding = binding;
    }
  }

  private record Named(int index, Map<Asked, Converted> vectors) {}

  private final Rows rows;
  private final Map<String, Named> fields = new HashMap<>();

  FieldValues(Rows rows) {
    this.rows = rows;
  }

  Column column(String field, int row) {
    return rows.column(named(field, row).index);
  }

  boolean hasValue(String field, int row) {
    Column column = column(field, row);
    return column.numeric
        || Bytes.skipSpace(rows.batch().bytes(), column.starts[row], column.ends[row])
            < column.ends[row];
  }

  long asLong(String field, int row) {
    return value(field, row, Asked.LONG).getLong(row);
  }

  double asDouble(String field, int row) {
    FloatingVector vector = (FloatingVector) value(field, row, Asked.DOUBLE);
    double value = vector.getDouble(row);
    if (!Double.isFinite(value)) {
      throw error(field, row, vector, "is not a number", "set {missing} if it means no value");
    }
    return value;
  }

  BigDecimal asDecimal(String field, int row) {
    Column column = column(field, row);
    return column.numeric
        ? BigDecimal.valueOf(column.numbers[row])
        : ((NumberVector) value(field, row, Asked.DECIMAL)).asWritten(row);
  }

  boolean asBoolean(String field, int row) {
    return value(field, row, Asked.BOOLEAN).getLong(row) != 0;
  }

  LocalDate asDate(String field, int row) {
    return LocalDate.ofEpochDay(value(field, row, Asked.DATE).getLong(row));
  }

  LocalDateTime asDateTime(String field, int row) {
    TimeVector moments = (TimeVector) value(field, row, Asked.MOMENT);
    if (moments.offset(row) != TimeVector.NO_ZONE) {
      throw error(field, row, moments, "names a time zone", "read it with instantField");
    }
    return LocalDateTime.ofEpochSecond(moments.getLong(row), moments.nanos(row), ZoneOffset.UTC);
  }

  /** {@code zone} is for a text that names none; if it is null too, that is refused. */
  Instant asInstant(String field, int row, @Nullable ZoneId zone) {
    TimeVector moments = (TimeVector) value(field, row, Asked.MOMENT);
    long clock = moments.getLong(row);
    int offset = zone == null ? moments.settledOffset(row) : moments.offset(row);
    if (offset == TimeVector.NO_ZONE) {
      if (zone == null) {
        throw error(
            field,
            row,
            moments,
            "names no time zone",
            "give the zone that it is in, or set {time-zone}");
      }
      return LocalDateTime.ofEpochSecond(clock, moments.nanos(row), ZoneOffset.UTC)
          .atZone(zone)
          .toInstant();
    }
    return Instant.ofEpochSecond(clock - offset, moments.nanos(row));
  }

  /** Throws if decoding the field, which may be new, has ended the batch before this row. */
  private Named named(String field, int row) {
    Named named = fields.get(field);
    if (named == null) {
      named = new Named(rows.include(field), new EnumMap<>(Asked.class));
      fields.put(field, named);
    }
    BadRecord failure = row < rows.batch().size() ? null : rows.batch().failure(rows.file().name());
    if (failure != null) {
      throw failure.toException();
    }
    return named;
  }

  /** A vector in which this row has a value of the type; throws if it has none. */
  private ParsedVector value(String field, int row, Asked type) {
    Named named = named(field, row);
    Converted converted = named.vectors.get(type);
    if (converted == null || converted.binding != rows.bindings()) {
      Schema.Field typed = new Schema.Field(field, Type.of(type.kind));
      converted =
          new Converted(
              (ParsedVector) Vector.of(typed, rows.conversion(named.index)), rows.bindings());
      named.vectors.put(type, converted);
    }
    ParsedVector vector = converted.vector;
    if (converted.decoding != rows.decodings()) {
      converted.decoding = rows.decodings();
      vector.open(rows.batch(), rows.column(named.index), rows.batch().size());
    }
    if (!vector.settle(row)) {
      throw error(field, row, forProgram(vector.problem()));
    }
    if (vector.isNull(row)) {
      throw rows.file()
          .error(
              rows.batch().line(row),
              Problem.of(
                  Problem.Rule.REQUIRED,
                  "field " + Texts.quoted(field) + " has no value",
                  "ask hasValue first"));
    }
    return vector;
  }

  /**
   * A program chooses a type by its method, and {@code on-error} alone does not keep this from
   * being thrown.
   */
  private static Problem forProgram(Problem problem) {
    if (problem.rule() == Problem.Rule.RANGE) {
      return problem.advising(Advice.of("read it with decimalField"));
    }
    return problem.advice().names(Option.ON_ERROR.key())
        ? problem.advising(problem.advice().and(" and call reject when this is thrown"))
        : problem;
  }

  private DataException error(
      String field, int row, ParsedVector vector, String complaint, String advice) {
    return error(
        field,
        row,
        Problem.of(Problem.Rule.TYPE, Texts.quoted(vector.text(row)) + " " + complaint, advice));
  }

  private DataException error(String field, int row, Problem problem) {
    return rows.file().error(rows.batch().line(row), problem.in(field, null));
  }
}
