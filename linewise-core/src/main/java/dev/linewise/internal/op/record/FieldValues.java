package dev.linewise.internal.op.record;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.linewise.BadRecord;
import dev.linewise.DataException;
import dev.linewise.internal.bytes.Bytes;
import dev.linewise.internal.column.Column;
import dev.linewise.internal.column.value.ConversionException;
import dev.linewise.internal.column.value.Converter;
import dev.linewise.internal.column.value.Typing;
import dev.linewise.internal.format.Syntax;
import dev.linewise.internal.problem.Texts;
import dev.linewise.internal.query.Rows;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Converts single values of one reader's batches, straight from their bytes. */
final class FieldValues {
  private final Rows rows;
  private final Map<String, Converter> converters = new HashMap<>();

  /** That of the file which the converters are for. */
  private @Nullable Syntax syntax;

  /** The column that was last asked for, and its converter. */
  private @Nullable Column lastColumn;

  private @Nullable Converter last;

  // The value that was last found, without the space around it.
  private byte[] bytes = {};
  private int from;
  private int to;

  FieldValues(Rows rows) {
    this.rows = rows;
  }

  /** Throws if decoding the field, which may be new, has ended the batch before this row. */
  Column column(String field, int row) {
    Column column = rows.column(field);
    BadRecord failure = row < rows.batch().size() ? null : rows.batch().failure(rows.file().name());
    if (failure != null) {
      throw failure.toException();
    }
    return column;
  }

  boolean hasValue(String field, int row) {
    Column column = column(field, row);
    return column.numeric
        || Bytes.skipSpace(rows.batch().bytes(), column.starts[row], column.ends[row])
            < column.ends[row];
  }

  long asLong(String field, int row) {
    Column column = column(field, row);
    try {
      return column.numeric
          ? column.numbers[row]
          : find(field, column, row).toLong(bytes, from, to);
    } catch (ConversionException e) {
      throw noNumber(field, row, e, "is no whole number that fits a long");
    }
  }

  double asDouble(String field, int row) {
    Column column = column(field, row);
    try {
      return column.numeric
          ? (double) column.numbers[row]
          : find(field, column, row).toDouble(bytes, from, to);
    } catch (ConversionException e) {
      throw noNumber(field, row, e, "is too large for a double");
    }
  }

  BigDecimal asDecimal(String field, int row) {
    return convert(field, row, converter -> converter.toDecimal(bytes, from, to));
  }

  boolean asBoolean(String field, int row) {
    return convert(field, row, converter -> converter.toBoolean(bytes, from, to));
  }

  LocalDate asDate(String field, int row) {
    return LocalDate.ofEpochDay(
        convert(field, row, converter -> converter.times().epochDay(bytes, from, to)));
  }

  LocalDateTime asDateTime(String field, int row) {
    return convert(field, row, converter -> converter.times().dateTime(bytes, from, to));
  }

  Instant asInstant(String field, int row, @Nullable ZoneId zone) {
    return convert(field, row, converter -> converter.times().instant(bytes, from, to, zone));
  }

  private <T> T convert(String field, int row, Function<Converter, T> conversion) {
    try {
      return conversion.apply(find(field, column(field, row), row));
    } catch (ConversionException e) {
      throw error(field, row, e);
    }
  }

  /** Sets the bounds of a value, and returns its converter; throws if there is no value. */
  @SuppressWarnings("ReferenceEquality") // only a shortcut past the map
  private Converter find(String field, Column column, int row) {
    if (column.numeric) {
      byte[] digits = Long.toString(column.numbers[row]).getBytes(US_ASCII);
      bytes = Bytes.padded(digits);
      from = 0;
      to = digits.length;
    } else {
      bytes = rows.batch().bytes();
      from = Bytes.skipSpace(bytes, column.starts[row], column.ends[row]);
      to = Bytes.trimSpace(bytes, from, column.ends[row]);
    }
    if (from == to) {
      throw error(row, "field " + Texts.quoted(field) + " has no value; ask hasValue first");
    }
    // A field has a new column, and perhaps another notation, in a file with another header.
    if (last == null || column != lastColumn) {
      if (rows.file().syntax() != syntax) {
        converters.clear();
        syntax = rows.file().syntax();
      }
      last = converters.computeIfAbsent(field, this::newConverter);
      lastColumn = column;
    }
    return last;
  }

  private Converter newConverter(String field) {
    return new Converter(rows.numbers(field), rows.file().options(), ZoneOffset.UTC, Typing.EXACT);
  }

  private DataException noNumber(String field, int row, ConversionException e, String tooNarrow) {
    if (!e.isNumber()) {
      return error(field, row, e);
    }
    return error(row, place(field) + tooNarrow + "; read it with decimalField");
  }

  private DataException error(String field, int row, ConversionException e) {
    String value = Texts.quoted(Bytes.string(bytes, from, to)) + " ";
    String reason = e.reason().substring(e.reason().startsWith(value) ? value.length() : 0);
    // The option alone does not keep this from being thrown.
    String more = reason.endsWith("on-error=skip") ? " and call reject when this is thrown" : "";
    return error(row, place(field) + reason + more);
  }

  private String place(String field) {
    return Texts.quoted(Bytes.string(bytes, from, to)) + " in field " + Texts.quoted(field) + " ";
  }

  private DataException error(int row, String reason) {
    return new DataException(rows.file().name(), rows.batch().line(row), reason);
  }
}
