package dev.linewise.internal.output;

import dev.linewise.internal.bytes.Words;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;

/** Bytes on their way out: the first {@link #size} of an array that grows and is reused. */
public final class OutBuffer {
  /** Whole words are written, so there is always this much room past what was asked for. */
  private static final int SLACK = 32;

  private static final long EIGHT_DIGITS = 100_000_000;

  byte[] bytes = {};
  int size;

  public byte[] bytes() {
    return bytes;
  }

  public int size() {
    return size;
  }

  public void clear() {
    size = 0;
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

  public void add(int value) {
    reserve(1)[size++] = (byte) value;
  }

  /** Adds the digits of a number that is not negative. */
  public void addNumber(long number) {
    if (number < EIGHT_DIGITS) {
      long digits = Words.eightDigits((int) number);
      int zeros = Words.leadingZeroDigits(digits);
      Words.set(reserve(8), size, digits >>> (8 * zeros));
      size += 8 - zeros;
    } else {
      addNumber(number / EIGHT_DIGITS);
      Words.set(reserve(8), size, Words.eightDigits((int) (number % EIGHT_DIGITS)));
      size += 8;
    }
  }

  /** The array, with room for this many more bytes. */
  byte[] reserve(int length) {
    if (length > bytes.length - size - SLACK) {
      long wanted = Math.max((long) size + length + SLACK, bytes.length * 3L / 2);
      bytes = Arrays.copyOf(bytes, (int) Math.min(wanted, Integer.MAX_VALUE));
    }
    return bytes;
  }
}
