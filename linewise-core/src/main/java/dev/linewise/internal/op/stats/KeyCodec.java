package dev.linewise.internal.op.stats;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.linewise.internal.bytes.Copies;
import dev.linewise.internal.bytes.RawText;
import dev.linewise.internal.bytes.Words;
import dev.linewise.internal.column.Column;
import dev.linewise.internal.query.GroupKey;
import dev.linewise.internal.query.Rows;
import java.io.ByteArrayOutputStream;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Turns a row's keys into bytes that sort as the keys do: numbers by size, time buckets by their
 * start, text by code point, and missing last. A lone text key is its own bytes, unless it starts
 * with FF, as only raw bytes can.
 */
final class KeyCodec {
  /** No valid UTF-8 has this byte. A lone key that is missing is this byte twice. */
  private static final byte MISSING = (byte) 0xff;

  private static final byte END = 0;
  private static final byte ESCAPE = 1;
  private static final byte PRESENT = 2;
  private static final long UNESCAPED = Words.pattern(ESCAPE + 1);

  private final GroupKey[] keys;
  private final boolean[] numeric;
  private final boolean loneText;
  private byte[] encoded = new byte[Words.PADDING];

  KeyCodec(List<GroupKey> keys) {
    this.keys = keys.toArray(new GroupKey[0]);
    numeric = new boolean[keys.size()];
    for (int k = 0; k < numeric.length; k++) {
      numeric[k] = keys.get(k).isNumeric();
    }
    loneText = numeric.length == 1 && !numeric[0] && !this.keys[0].isTimeBucket();
  }

  /** The padded array that {@link #encode} writes to. */
  byte[] bytes() {
    return encoded;
  }

  /** Writes a row's keys at a place, and returns where they end. Key k is in column k. */
  int encode(Rows rows, int row, int at) {
    int end = at;
    for (int k = 0; k < keys.length; k++) {
      Column column = rows.column(k);
      if (keys[k].isTimeBucket()) {
        // Its text alone is out of order when the clocks go back.
        end =
            encodeNumber(
                column.isMissing(row) ? -1 : rows.bucketStart(k, row) ^ Long.MIN_VALUE, end);
      }
      if (numeric[k]) {
        end = encodeNumber(keys[k].of(column.numbers[row]), end);
      } else if (column.numeric) {
        byte[] digits = Long.toString(column.numbers[row]).getBytes(UTF_8);
        end = encodeText(Arrays.copyOf(digits, Words.PADDING), 0, digits.length, end);
      } else if (column.isMissing(row)) {
        reserve(end + 2)[end++] = MISSING;
        if (loneText) {
          encoded[end++] = MISSING;
        }
      } else {
        end = encodeText(rows.batch().bytes(), column.starts[row], column.ends[row], end);
      }
    }
    return end;
  }

  private int encodeNumber(long unsigned, int at) {
    Words.set(reserve(at + Long.BYTES), at, Long.reverseBytes(unsigned));
    return at + Long.BYTES;
  }

  private int encodeText(byte[] bytes, int start, int end, int at) {
    byte[] target = reserve(at + 2 * (end - start) + 2);
    if (loneText) {
      int out = at;
      if (start < end && bytes[start] == MISSING) {
        target[out++] = MISSING;
        target[out++] = END;
      }
      Copies.copy(bytes, start, end, target, out);
      return out + end - start;
    }
    int out = at;
    target[out++] = PRESENT;
    if (!Copies.copyFindingBelow(bytes, start, end, target, out, UNESCAPED)) {
      out += end - start;
    } else {
      for (int i = start; i < end; i++) {
        byte next = bytes[i];
        if ((next & 0xff) <= ESCAPE) {
          target[out++] = ESCAPE;
          next++;
        }
        target[out++] = next;
      }
    }
    target[out++] = END;
    return out;
  }

  private byte[] reserve(int length) {
    if (length + Words.PADDING > encoded.length) {
      encoded = Arrays.copyOf(encoded, length + length / 2 + Words.PADDING);
    }
    return encoded;
  }

  /** Puts a group's keys, as they are shown, at the start of a row. */
  void decode(byte[] bytes, int start, int end, @Nullable String[] row) {
    int at = start;
    for (int k = 0; k < keys.length; k++) {
      at += keys[k].isTimeBucket() ? Long.BYTES : 0;
      if (numeric[k]) {
        row[k] = keys[k].show(Long.reverseBytes(Words.get(bytes, at)));
        at += Long.BYTES;
      } else if (loneText) {
        boolean marked = at < end && bytes[at] == MISSING;
        row[k] =
            marked && bytes[at + 1] == MISSING
                ? null
                : RawText.decode(bytes, marked ? at + 2 : at, end);
      } else if (bytes[at++] == PRESENT) {
        ByteArrayOutputStream text = new ByteArrayOutputStream();
        for (; bytes[at] != END; at++) {
          text.write(bytes[at] == ESCAPE ? bytes[++at] - 1 : bytes[at]);
        }
        at++;
        row[k] = RawText.decode(text.toByteArray(), 0, text.size());
      }
    }
  }

  /** False if no key in these bytes has space around it. */
  boolean mayBeSpaced(byte[] bytes, int start, int end) {
    return !loneText || (start < end && (bytes[start] <= ' ' || bytes[end - 1] <= ' '));
  }
}
