package dev.linewise.internal.column;

/** What a value is in its file. Formats without types of their own have only {@link #TEXT}. */
public enum ValueKind {
  NULL,
  TEXT,
  NUMBER,
  BOOLEAN,
  OBJECT,
  ARRAY,
  ELEMENT,
  ATTRIBUTE;

  private static final ValueKind[] ALL = values();

  /** For arrays of kinds, which hold these codes. */
  @SuppressWarnings("EnumOrdinal") // codes never leave the process
  final byte code = (byte) ordinal();

  static ValueKind of(int code) {
    return ALL[code];
  }
}
