package dev.linewise.internal.column;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.linewise.internal.bytes.Bytes;
import dev.linewise.internal.bytes.RecentStrings;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * One field of every row in a batch: slices of {@link Batch#bytes()} or, for a position, numbers. A
 * missing value is the empty slice at {@link #MISSING}. A decoder may leave anything in the entries
 * of rejected rows.
 */
public final class Column {
  public static final int MISSING = -1;

  /** From this many on, strings are worth the memory of keeping recent ones. */
  private static final int MANY_STRINGS = 10_000;

  public int[] starts = {};
  public int[] ends = {};
  public long[] numbers = {};

  /** Whether the values are in {@link #numbers}, and not slices. */
  public boolean numeric;

  /**
   * Set before the first decode, this asks JSON and XML for a {@link #node} in place of a slice.
   */
  public boolean wantsNodes;

  /** The tree of those nodes, which all columns of a batch share. */
  public @Nullable Tree tree;

  /** Where records have their own fields: whether one has had this so far, even as null. */
  public boolean met;

  private byte[] kinds = {};
  private int stringsMade;
  private @Nullable RecentStrings recent;

  /** Prepares for slices of this many rows. */
  public void reserveSlices(int rows) {
    numeric = false;
    if (rows > starts.length) {
      starts = new int[rows + rows / 4];
      ends = new int[starts.length];
    }
  }

  /** Prepares for numbers of this many rows. */
  public void reserveNumbers(int rows) {
    numeric = true;
    if (rows > numbers.length) {
      numbers = new long[rows + rows / 4];
    }
  }

  public void set(int row, int start, int end) {
    starts[row] = start;
    ends[row] = end;
  }

  /** Puts a text behind the batch's bytes, and makes it a row's value. */
  public void set(Batch batch, int row, String value) {
    byte[] bytes = value.getBytes(UTF_8);
    set(row, batch.free(), batch.free() + bytes.length);
    batch.append(bytes, 0, bytes.length);
  }

  /** Prepares for values of this many rows that each have a {@link #kind}. */
  public void reserveKinds(int rows) {
    reserveSlices(rows);
    if (starts.length > kinds.length) {
      kinds = new byte[starts.length];
    }
  }

  /** Makes room for more such values, and keeps those that are there. */
  public void grow(int rows) {
    if (rows > starts.length) {
      starts = Arrays.copyOf(starts, rows);
      ends = Arrays.copyOf(ends, rows);
      kinds = Arrays.copyOf(kinds, rows);
    }
  }

  /** Gives a row the value and kind of another. */
  public void copy(int from, int to) {
    set(to, starts[from], ends[from]);
    kinds[to] = kinds[from];
  }

  /** False if every slice is of the kind {@link ValueKind#TEXT}. */
  public boolean hasKinds() {
    return kinds.length > 0;
  }

  /** The kind of a slice that is not missing. An object or an array is JSON text. */
  public ValueKind kind(int row) {
    int code = row < kinds.length ? kinds[row] : ValueKind.TEXT.code;
    return code >= ValueKind.ELEMENT.code ? ValueKind.TEXT : ValueKind.of(code);
  }

  public void setKind(int row, ValueKind kind) {
    setKind(row, kind.code);
  }

  /** Does nothing in a column that has not {@link #reserveKinds reserved} kinds. */
  void setKind(int row, int code) {
    if (row < kinds.length) {
      kinds[row] = (byte) code;
    }
  }

  /**
   * Under {@link #wantsNodes}: the node with all that is inside it, or {@link Tree#NONE}. Several
   * values come as one array.
   */
  public int node(int row) {
    return Math.max(Tree.NONE, starts[row]);
  }

  public void setNode(int row, int node) {
    set(row, node, node);
  }

  public void setMissing(int row) {
    set(row, MISSING, MISSING);
  }

  public boolean isMissing(int row) {
    return !numeric && starts[row] == MISSING;
  }

  /** Keeps the slices of these rows, which rise, as {@link Batch#rearrange} keeps the rows. */
  public void keep(int[] rows, int count) {
    for (int i = 0; i < count; i++) {
      starts[i] = starts[rows[i]];
      ends[i] = ends[rows[i]];
    }
    for (int i = 0; kinds.length > 0 && i < count; i++) {
      kinds[i] = kinds[rows[i]];
    }
  }

  /** Whether a slice is missing from index {@code from} up to {@code to}. */
  public boolean anyMissing(int from, int to) {
    int all = 0;
    for (int i = from; i < to; i++) {
      all |= starts[i];
    }
    return all < 0;
  }

  /** The value as a string; null if it is missing. */
  public @Nullable String string(Batch batch, int row) {
    if (numeric) {
      return Long.toString(numbers[row]);
    }
    if (isMissing(row)) {
      return null;
    }
    if (recent == null && ++stringsMade < MANY_STRINGS) {
      return Bytes.string(batch.bytes(), starts[row], ends[row]);
    }
    recent = recent == null ? new RecentStrings() : recent;
    return recent.of(batch.bytes(), starts[row], ends[row]);
  }
}
