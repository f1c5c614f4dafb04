package dev.linewise.internal.column.value;

import java.math.BigDecimal;

/** Decimals of more digits than a long holds. */
public final class WideDecimalVector extends ParsedVector {
  private BigDecimal[] values = {};

  WideDecimalVector(Schema.Field field) {
    super(field);
  }

  public BigDecimal get(int entry) {
    return values[entry];
  }

  @Override
  void reserve(int entries) {
    if (values.length < entries) {
      values = new BigDecimal[entries];
    }
  }

  @Override
  void parse(Converter converter, int entry, byte[] bytes, int from, int to) {
    values[entry] = converter.toDecimal(field.type(), bytes, from, to);
  }
}
