package dev.linewise.internal.column.value;

/** Is told of each value that does not fit its type. A parsed vector holds a null in its place. */
public interface BadValues {
  /** Most callers reject the row. */
  void found(int row, String reason);
}
