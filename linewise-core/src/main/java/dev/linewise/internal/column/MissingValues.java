package dev.linewise.internal.column;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.linewise.Option;
import dev.linewise.ReadOptions;
import dev.linewise.internal.bytes.Bytes;
import dev.linewise.internal.bytes.SliceSet;
import java.util.ArrayList;
import java.util.List;

/** The texts that {@code missing} says stand for no value, with any blanks around them. */
public final class MissingValues {
  private final List<byte[]> values = new ArrayList<>();

  /** The texts that a contract lists, which match only as they are written. */
  private final SliceSet exact;

  /** A bit for the length of each of those, modulo 64, which spares most values the lookup. */
  private final long exactLengths;

  public MissingValues(ReadOptions options) {
    this(options, List.of());
  }

  public MissingValues(ReadOptions options, List<String> listed) {
    for (String value : options.list(Option.MISSING)) {
      values.add(value.getBytes(UTF_8));
    }

    long lengths = 0;
    for (String value : listed) {

      lengths |= 1L << value.getBytes(UTF_8).length;
    }
    exact = SliceSet.ofTexts(listed);
    exactLengths = lengths;
  }

  public boolean isEmpty() {
    return values.isEmpty() && exactLengths == 0;
  }

  /** Whether a slice without blanks around it is one that the option lists. */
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
    if (exactLengths != 0) {
      markExact(bytes, column, from, to);
    }
    for (int i = from; i < to && !values.isEmpty(); i++) {
      int start = Bytes.skipBlanks(bytes, column.starts[i], column.ends[i]);
      if (start >= 0 && contains(bytes, start, Bytes.trimBlanks(bytes, start, column.ends[i]))) {
        column.setMissing(i);
      }
    }
  }

  private void markExact(byte[] bytes, Column column, int from, int to) {
    int[] starts = column.starts;
    int[] ends = column.ends;
    for (int i = from; i < to; i++) {
      if ((exactLengths >>> (ends[i] - starts[i]) & 1) != 0
          && starts[i] != Column.MISSING
          && exact.contains(bytes, starts[i], ends[i])) {
        column.setMissing(i);
      }
    }
  }
}
