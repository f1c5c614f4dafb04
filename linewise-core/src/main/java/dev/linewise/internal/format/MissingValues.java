package dev.linewise.internal.format;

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

  /** Makes those of a column's slices from index {@code from} up to {@code to} missing. */
  public void mark(byte[] bytes, Column column, int from, int to) {
    for (byte[] missing : values) {
      for (int i = from; i < to; i++) {
        int start = Bytes.skipBlanks(bytes, column.starts[i], column.ends[i]);
        int end = Bytes.trimBlanks(bytes, start, column.ends[i]);
        if (start >= 0
            && end - start == missing.length
            && Bytes.startsWith(bytes, start, end, missing)) {
          column.setMissing(i);
        }
      }
    }
  }
}
