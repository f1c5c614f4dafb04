package dev.linewise.internal.column.value;

import dev.linewise.internal.column.Column;

/** Values of any type that fits in 64 bits. */
public final class WordVector extends ParsedVector {
  private final Type type;
  private long[] own = {};
  private long[] words = own;

  WordVector(Schema.Field field) {
    super(field);
    type = field.type();
  }

  /** An integer, the digits of a decimal, days or microseconds since 1970, or 0 or 1. */
  public long getLong(int entry) {
    return words[entry];
  }

  /** A double or a float. */
  public double getDouble(int entry) {
    return Double.longBitsToDouble(words[entry]);
  }

  @Override
  void loadColumn(Loading loading, Column column) {
    if (column.numeric && type.kind() == Type.Kind.BIGINT) {
      words = column.numbers;
      clearNulls();
    } else {
      super.loadColumn(loading, column);
    }
  }

  @Override
  void reserve(int entries) {
    own = own.length < entries ? new long[entries] : own;
    words = own;
  }

  @Override
  void parse(Converter converter, int entry, byte[] bytes, int from, int to) {
    words[entry] = converter.toWord(type, bytes, from, to);
  }
}
