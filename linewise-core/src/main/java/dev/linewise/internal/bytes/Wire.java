package dev.linewise.internal.bytes;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The compact encoding of splits, scan results, partial statistics and indexes. */
public final class Wire {
  /** The most bytes of a number. */
  public static final int LONGEST_NUMBER = 10;

  private Wire() {}

  /** Writes a zigzag varint, in which numbers near zero are short, and returns where it ends. */
  public static int put(long value, byte[] target, int from) {
    long rest = (value << 1) ^ (value >> 63);
    int at = from;
    for (; (rest & ~0x7fL) != 0; rest >>>= 7) {
      target[at++] = (byte) (rest | 0x80);
    }
    target[at] = (byte) rest;
    return at + 1;
  }

  /** Appends values to a byte array. */
  public static final class Writer {

    private byte[] out = new byte[2 * Words.PADDING];
    private int size;

    public Writer number(long value) {
      size = put(value, reserve(LONGEST_NUMBER), size);
      return this;
    }

    public Writer flag(boolean value) {
      return number(value ? 1 : 0);
    }

    public Writer bytes(byte[] value) {
      return bytes(value, 0, value.length);
    }

    public Writer bytes(byte[] source, int from, int to) {
      number(to - from);
      System.arraycopy(source, from, reserve(to - from), size, to - from);
      size += to - from;
      return this;
    }

    public Writer text(String value) {
      return bytes(value.getBytes(UTF_8));
    }

    public Writer optionalText(@Nullable String value) {
      return value == null ? flag(false) : flag(true).text(value);
    }

    public Writer texts(Collection<String> values) {
      number(values.size());
      for (String value : values) {
        text(value);
      }
      return this;
    }

    public byte[] toBytes() {
      return Arrays.copyOf(out, size);
    }

    /** The padded array whose first {@link #size} bytes are what was written. */
    public byte[] array() {
      return out;
    }

    public int size() {
      return size;
    }

    public Writer clear() {
      size = 0;
      return this;
    }

    private byte[] reserve(int length) {
      int needed = Math.addExact(size, length + Words.PADDING);
      if (needed > out.length) {
        out = Arrays.copyOf(out, Math.max(needed, out.length + out.length / 2));
      }
      return out;
    }
  }

  /** Takes values back in the order they were written. */
  public static final class Reader {
    private final byte[] in;
    private final int end;
    private int at;

    public Reader(byte[] bytes) {
      this(bytes, bytes.length);
    }

    /** Reads an array's first bytes. */
    public Reader(byte[] bytes, int length) {
      in = bytes;
      end = length;
    }

    /** The index of the next byte. */
    public int position() {
      return at;
    }

    public void skip(int length) {
      at += length;
    }

    public void skipNumbers(int count) {
      int next = at;
      for (int left = count; left > 0; next++) {
        left -= ~in[next] >>> 31;
      }
      at = next;
    }

    public long number() {
      long value = 0;
      for (int shift = 0; ; shift += 7) {
        byte next = in[at++];
        value |= (next & 0x7fL) << shift;
        if (next >= 0) {
          return (value >>> 1) ^ -(value & 1);
        }
      }
    }

    public int count() {
      return Math.toIntExact(number());
    }

    /** Eight bytes as {@link Words#set} writes them. */
    public long word() {
      at += Long.BYTES;
      return Words.get(in, at - Long.BYTES);
    }

    public boolean hasMore() {
      return at < end;
    }

    public boolean flag() {
      return number() != 0;
    }

    public byte[] bytes() {
      int length = count();
      Objects.checkFromIndexSize(at, length, end);
      at += length;
      return Arrays.copyOfRange(in, at - length, at);
    }

    public String text() {
      return new String(bytes(), UTF_8);
    }

    public @Nullable String optionalText() {
      return flag() ? text() : null;
    }

    public List<String> texts() {
      List<String> values = new ArrayList<>();
      for (int left = count(); left > 0; left--) {
        values.add(text());
      }
      return values;
    }
  }
}
