package dev.linewise.internal.op.write;

import dev.linewise.internal.bytes.Copies;
import dev.linewise.internal.bytes.Words;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;

/** Bytes on their way out: the first {@link #size} of an array that grows and is reused. */
public final class OutBuffer {
  /** Whole words are written and read, so the array is always padded past what was asked for. */
  static final int SLACK = Words.PADDING;

  private static final long SPACES = Words.pattern(' ');

  byte[] bytes = {};
  int size;
  long guardedCells;

  public byte[] bytes() {
    return bytes;
  }

  public int size() {
    return size;
  }

  public void clear() {
    size = 0;
  }

  /** Says where the bytes end that were written into the array of {@link #reserve}. */
  public void grownTo(int end) {
    size = end;
  }

  /** How many cells have been guarded against running as formulas since the last call. */
  public long takeGuardedCells() {
    long count = guardedCells;
    guardedCells = 0;
    return count;
  }

  /** Moves all that another buffer holds to the end of this one. */
  public void take(OutBuffer other) {
    add(other.bytes, 0, other.size);
    guardedCells += other.takeGuardedCells();
    other.clear();
  }

  /** Writes all that is held, and forgets it. */
  public void drainTo(OutputStream out) throws IOException {
    int length = size;
    size = 0;
    out.write(bytes, 0, length);
  }

  public void add(byte[] source, int from, int to) {
    System.arraycopy(source, from, reserve(to - from), size, to - from);
    size += to - from;
  }

  /** Adds a slice of a padded array, which is quicker for a few bytes. */
  public void addPadded(byte[] source, int from, int to) {
    Copies.copy(source, from, to, reserve(to - from), size);
    size += to - from;
  }

  public void addSpaces(int count) {
    byte[] target = reserve(count);
    int at = size;
    size += count;
    do {
      Words.set(target, at, SPACES);
      Words.set(target, at + 8, SPACES);
      at += 16;
    } while (at < size);
  }

  public void add(int value) {
    reserve(1)[size++] = (byte) value;
  }

  /** Adds the digits of a number that is not negative. */
  public void addNumber(long number) {
    size = NumberWriter.spell(number, reserve(NumberWriter.ROOM), size);
  }

  /** The array, with room for this many more bytes. */
  public byte[] reserve(int length) {
    if (length > bytes.length - size - SLACK) {
      long wanted = Math.max((long) size + length + SLACK, bytes.length * 3L / 2);
      bytes = Arrays.copyOf(bytes, (int) Math.min(wanted, Integer.MAX_VALUE));
    }
    return bytes;
  }
}
