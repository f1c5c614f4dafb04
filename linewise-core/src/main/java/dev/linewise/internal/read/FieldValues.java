package dev.linewise.internal.read;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.linewise.DataException;
import dev.linewise.ReadOptions;
import dev.linewise.internal.bytes.Bytes;
import dev.linewise.internal.bytes.Texts;
import dev.linewise.internal.bytes.Words;
import dev.linewise.internal.format.Column;
import dev.linewise.internal.value.ConversionException;
import dev.linewise.internal.value.Converter;
import dev.linewise.internal.value.Typing;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Converts single values of one batch, straight from their bytes. */
final class FieldValues {
  private final Rows rows;
  private final Map<String, Converter> converters = new HashMap<>();

  /** The field that was last asked for, and its converter. */
  private @Nullable String lastField;

  private @Nullable Converter last;

  // The value that was last found, without the space around it.
  private byte[] bytes = {};
  private int from;
  private int to;

  FieldValues(Rows rows) {
    this.rows = rows;
  }

  boolean hasValue(String field, int row) {
    Column column = rows.column(field);
    return column.numeric
        || Bytes.skipBlanks(rows.batch().bytes(), column.starts[row], column.ends[row])
            < column.ends[row];
  }

  long asLong(String field, int row) {
    Column column = rows.column(field);
    try {
      return column.numeric
          ? column.numbers[row]
          : find(field, column, row).toLong(bytes, from, to);
    } catch (ConversionException e) {
      throw noNumber(field, row, e, "is no whole number that fits a long");
    }
  }

  double asDouble(String field, int row) {
    Column column = rows.column(field);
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
      return conversion.apply(find(field, rows.column(field), row));
    } catch (ConversionException e) {
      throw fault(field, row, e);
    }
  }

  /** Sets the bounds of a value, and returns its converter; throws if there is no value. */
  @SuppressWarnings("ReferenceEquality") // only a shortcut past the map
  private Converter find(String field, Column column, int row) {
    if (column.numeric) {
      byte[] digits = Long.toString(column.numbers[row]).getBytes(US_ASCII);
      bytes = Arrays.copyOf(digits, digits.length + Words.PADDING);
      from = 0;
      to = digits.length;
    } else {
      bytes = rows.batch().bytes();
      from = Bytes.skipSpace(bytes, column.starts[row], column.ends[row]);
      to = Bytes.trimSpace(bytes, from, column.ends[row]);
    }
    if (from == to) {
      throw fault(row, "field " + Texts.quoted(field) + " has no value; ask hasValue first");
    }
    if (last == null || field != lastField) {
      last = converterOf(field);
      lastField = field;
    }
    return last;
  }

  private Converter converterOf(String field) {
    Converter converter = converters.get(field);
    if (converter == null) {
      ReadOptions options = rows.file().options();
      converter = new Converter(rows.numbers(field), options, ZoneOffset.UTC, Typing.EXACT);
      converters.put(field, converter);
    }
    return converter;
  }

  private DataException noNumber(String field, int row, ConversionException e, String tooNarrow) {
    if (!e.isNumber()) {
      return fault(field, row, e);
    }
    return fault(row, place(field) + tooNarrow + "; read it with decimalField");
  }

  private DataException fault(String field, int row, ConversionException e) {
    String value = Texts.quoted(Bytes.string(bytes, from, to)) + " ";
    String reason = e.reason();
    return fault(
        row, place(field) + reason.substring(reason.startsWith(value) ? value.length() : 0));
  }

  private String place(String field) {
    return Texts.quoted(Bytes.string(bytes, from, to)) + " in field " + Texts.quoted(field) + " ";
  }

  private DataException fault(int row, String reason) {
    return new DataException(rows.file().name(), rows.batch().line(row), reason);
  }
}
