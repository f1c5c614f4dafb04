package dev.linewise.internal.column;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.linewise.Option;
import dev.linewise.ReadOptions;
import dev.linewise.internal.bytes.Bytes;
import java.util.ArrayList;
import java.util.List;

/** The texts that {@code missing} says stand for no value, with any blanks around them. */
public final class MissingValues {
  private final List<byte[]> values = new ArrayList<>();

  public MissingValues(ReadOptions options) {
    for (String value : options.list(Option.MISSING)) {
      values.add(value.getBytes(UTF_8));
    }
  }

  public boolean isEmpty() {
    return values.isEmpty();
  }

  /** Whether a slice without blanks around it is one of them. */
  public boolean contains(byte[] bytes, int start, int end) {
    for (byte[] missing : values) {
      if (end - start == missing.length && Bytes.startsWith(bytes, start, end, missing)) {
        return true;
      }
    }
    return false;
  }

  /** Makes those of a column's slices from index {@code from} up to {@code to} missing. */
  public void mark(byte[] bytes, Column column, int from, int to) {
    for (int i = from; i < to && !isEmpty(); i++) {
      int start = Bytes.skipBlanks(bytes, column.starts[i], column.ends[i]);
      if (start >= 0 && contains(bytes, start, Bytes.trimBlanks(bytes, start, column.ends[i]))) {
        column.setMissing(i);
      }
    }
  }
}
