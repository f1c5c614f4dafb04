package dev.linewise.spark.internal.value;

import dev.linewise.internal.number.Numbers;
import java.math.BigDecimal;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.StructField;

/** Decimals of more digits than a long holds. */
final class WideDecimalVector extends ParsedVector {
  private final DecimalType decimal;
  private final Numbers numbers;
  private BigDecimal[] values = {};

  WideDecimalVector(StructField field, DecimalType decimal, Numbers numbers) {
    super(field);
    this.decimal = decimal;
    this.numbers = numbers;
  }

  @Override
  void reserve(int records) {
    if (values.length < records) {
      values = new BigDecimal[records];
    }
  }

  @Override
  void parse(int record, byte[] bytes, int from, int to) {
    values[record] = ExactParser.decimal(numbers, numbers.parse(bytes, from, to), decimal.scale());
    if (values[record].precision() > decimal.precision()) {
      throw Misfit.outOfRange();
    }
  }

  @Override
  void moveValue(int record, int row) {
    values[row] = values[record];
  }

  @Override
  public Decimal getDecimal(int row, int precision, int scale) {
    return Decimal.apply(values[row], precision, scale);
  }
}
