package dev.linewise.internal.read;

import com.fasterxml.jackson.core.io.NumberInput;
import dev.linewise.DataException;
import dev.linewise.internal.bytes.Bytes;
import dev.linewise.internal.bytes.Texts;
import dev.linewise.internal.format.Column;
import dev.linewise.internal.number.Numbers;
import java.math.BigDecimal;

/** Reads the fields of one batch as numbers, straight from their bytes. */
final class NumberFields {
  private final Rows rows;
  private final Numbers numbers;

  NumberFields(Rows rows) {
    this.rows = rows;
    numbers = new Numbers(rows.file().options());
  }

  boolean hasValue(String field, int record) {
    Column column = rows.column(field);
    return column.numeric
        || Bytes.skipBlanks(bytes(), column.starts[record], column.ends[record])
            < column.ends[record];
  }

  long asLong(String field, int record) {
    Column column = rows.column(field);
    if (column.numeric) {
      return column.numbers[record];
    }
    if (isFilled(column, record)) {
      long common = numbers.parseCommon(bytes(), column.starts[record], column.ends[record]);
      if (common != Numbers.UNCOMMON && common % Numbers.COMMON_UNIT == 0) {
        return common / Numbers.COMMON_UNIT;
      }
    }
    parse(field, record);
    try {
      return numbers.value().longValueExact();
    } catch (ArithmeticException e) {
      throw misfit(field, record, "is no whole number that fits a long; read it with decimalField");
    }
  }

  double asDouble(String field, int record) {
    Column column = rows.column(field);
    if (column.numeric) {
      return (double) column.numbers[record];
    }
    double value =
        isFilled(column, record)
            ? numbers.parseCommonDouble(bytes(), column.starts[record], column.ends[record])
            : Double.NaN;
    if (Double.isNaN(value)) {
      value = NumberInput.parseDouble(spelling(field, record), true);
    }
    if (Double.isInfinite(value)) {
      throw misfit(field, record, "is too large for a double; read it with decimalField");
    }
    return value;
  }

  BigDecimal asDecimal(String field, int record) {
    Column column = rows.column(field);
    return column.numeric
        ? BigDecimal.valueOf(column.numbers[record])
        : new BigDecimal(spelling(field, record));
  }

  /** A text that has been checked to be a number, as Java writes one. */
  private String spelling(String field, int record) {
    Column column = parse(field, record);
    return Bytes.string(bytes(), column.starts[record], column.ends[record])
        .strip()
        .replace(',', '.');
  }

  /** Leaves a text's value in {@link #numbers} and returns its column; throws if it has none. */
  private Column parse(String field, int record) {
    if (!hasValue(field, record)) {
      throw fault(record, "field " + Texts.quoted(field) + " has no value; ask hasValue first");
    }
    Column column = rows.column(field);
    if (numbers.parse(bytes(), column.starts[record], column.ends[record])
        == Numbers.Kind.INVALID) {
      throw misfit(field, record, "is not a number; set missing or decimal, or read it as text");
    }
    return column;
  }

  private static boolean isFilled(Column column, int record) {
    return column.starts[record] < column.ends[record];
  }

  private byte[] bytes() {
    return rows.batch().bytes();
  }

  private DataException misfit(String field, int record, String reason) {
    String value = String.valueOf(rows.column(field).string(rows.batch(), record));
    return fault(record, Texts.quoted(value) + " in field " + Texts.quoted(field) + " " + reason);
  }

  private DataException fault(int record, String reason) {
    return new DataException(rows.file().name(), rows.batch().line(record), reason);
  }
}
