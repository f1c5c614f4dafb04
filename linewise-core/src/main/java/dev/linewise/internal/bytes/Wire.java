package dev.linewise.internal.bytes;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The compact encoding of splits, scan results, partial statistics and indexes. */
public final class Wire {
  private Wire() {}

  /** Appends values to a byte array. */
  public static final class Writer {
    private final ByteArrayOutputStream out = new ByteArrayOutputStream();

    /** A zigzag varint: numbers near zero are short. */
    public Writer number(long value) {
      long rest = (value << 1) ^ (value >> 63);
      for (; (rest & ~0x7fL) != 0; rest >>>= 7) {
        out.write((int) (rest | 0x80));
      }
      out.write((int) rest);
      return this;
    }

    public Writer flag(boolean value) {
      return number(value ? 1 : 0);
    }

    public Writer bytes(byte[] value) {
      number(value.length);
      out.writeBytes(value);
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
      return out.toByteArray();
    }
  }

  /** Takes values back in the order they were written. */
  public static final class Reader {
    private final ByteBuffer in;

    public Reader(byte[] bytes) {
      in = ByteBuffer.wrap(bytes);
    }

    public long number() {
      long value = 0;
      for (int shift = 0; ; shift += 7) {
        byte next = in.get();
        value |= (next & 0x7fL) << shift;
        if (next >= 0) {
          return (value >>> 1) ^ -(value & 1);
        }
      }
    }

    public int count() {
      return Math.toIntExact(number());
    }

    public boolean hasMore() {
      return in.hasRemaining();
    }

    public boolean flag() {
      return number() != 0;
    }

    public byte[] bytes() {
      byte[] value = new byte[count()];
      in.get(value);
      return value;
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
