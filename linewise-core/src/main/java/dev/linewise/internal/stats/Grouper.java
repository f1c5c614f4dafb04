package dev.linewise.internal.stats;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.linewise.internal.bytes.Bytes;
import dev.linewise.internal.bytes.Words;
import dev.linewise.internal.format.Batch;
import dev.linewise.internal.format.Column;
import dev.linewise.internal.read.Rows;
import java.io.ByteArrayOutputStream;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Gives each record the id of its group. A group's keys are stored as bytes that sort as the keys
 * do: numbers by size, text by code point, and missing last. A lone text key is its own bytes.
 */
final class Grouper {
  private static final int MOST_CACHED = 1 << 16;

  /** No valid UTF-8 has this byte. */
  private static final byte MISSING = (byte) 0xff;

  private static final byte END = 0;
  private static final byte ESCAPE = 1;
  private static final byte PRESENT = 2;

  private final GroupKey[] keys;
  private final KeyTable table;
  private final boolean loneText;

  /** For a lone small remainder, each one's id plus one. */
  private final int[] remainderIds;

  private byte[] encoded = new byte[Words.PADDING];

  Grouper(List<GroupKey> keys, KeyTable table) {
    this.keys = keys.toArray(new GroupKey[0]);
    this.table = table;
    loneText = keys.size() == 1 && !keys.get(0).isNumeric();
    long modulus = keys.size() == 1 ? keys.get(0).modulus() : 0;
    remainderIds = new int[modulus <= MOST_CACHED ? (int) modulus : 0];
  }

  /** Sets the ids of the records that are not rejected. Key {@code k} is in column {@code k}. */
  void group(Rows rows, int[] ids) {
    Batch batch = rows.batch();
    if (keys.length == 0) {
      Arrays.fill(ids, 0, batch.size(), table.idOf(encoded, 0, 0));
    } else if (remainderIds.length > 0) {
      groupByRemainder(rows, ids);
    } else if (loneText && !rows.column(0).numeric) {
      groupByText(rows, ids);
    } else {
      groupEach(rows, 0, batch.size(), ids);
    }
  }

  private void groupByRemainder(Rows rows, int[] ids) {
    Batch batch = rows.batch();
    long[] numbers = rows.column(0).numbers;
    if (lookUpRemainders(numbers, batch.size(), ids)) {
      return;
    }
    for (int i = 0; i < batch.size(); i++) {
      int remainder = (int) keys[0].of(numbers[i]);
      if (remainderIds[remainder] == 0 && !batch.isRejected(i)) {
        remainderIds[remainder] = encodedId(rows, i) + 1;
      }
      ids[i] = remainderIds[remainder] - 1;
    }
  }

  /** Returns false if a remainder is new. Nothing is added here, so that the loop stays tight. */
  private boolean lookUpRemainders(long[] numbers, int count, int[] ids) {
    GroupKey key = keys[0];
    int[] known = remainderIds;
    int unknown = 0;
    for (int i = 0; i < count; i++) {
      ids[i] = known[(int) key.of(numbers[i])] - 1;
      unknown |= ids[i];
    }
    return unknown >= 0;
  }

  /** Takes a chunk of keys at a time, unless one of them is missing or its record bad. */
  private void groupByText(Rows rows, int[] ids) {
    Batch batch = rows.batch();
    Column column = rows.column(0);
    boolean allGood = batch.goodCount() == batch.size();
    for (int from = 0; from < batch.size(); from += KeyTable.CHUNK) {
      int to = Math.min(batch.size(), from + KeyTable.CHUNK);
      if (allGood && !column.anyMissing(from, to)) {
        table.idsOf(batch.bytes(), column.starts, column.ends, from, to, ids);
      } else {
        groupEach(rows, from, to, ids);
      }
    }
  }

  private void groupEach(Rows rows, int from, int to, int[] ids) {
    for (int i = from; i < to; i++) {
      if (!rows.batch().isRejected(i)) {
        ids[i] = encodedId(rows, i);
      }
    }
  }

  private int encodedId(Rows rows, int record) {
    int end = 0;
    for (int k = 0; k < keys.length; k++) {
      Column column = rows.column(k);
      if (keys[k].isNumeric()) {
        reserve(end + Long.BYTES);
        Words.set(encoded, end, Long.reverseBytes(keys[k].of(column.numbers[record])));
        end += Long.BYTES;
      } else if (column.numeric) {
        byte[] digits = Long.toString(column.numbers[record]).getBytes(UTF_8);
        end = encodeText(digits, 0, digits.length, end);
      } else if (column.isMissing(record)) {
        reserve(end + 1);
        encoded[end++] = MISSING;
      } else {
        end = encodeText(rows.batch().bytes(), column.starts[record], column.ends[record], end);
      }
    }
    return table.idOf(encoded, 0, end);
  }

  private int encodeText(byte[] bytes, int start, int end, int at) {
    reserve(at + 2 * (end - start) + 2);
    if (loneText) {
      System.arraycopy(bytes, start, encoded, at, end - start);
      return at + end - start;
    }
    byte[] target = encoded;
    int out = at;
    target[out++] = PRESENT;
    for (int i = start; i < end; i++) {
      byte next = bytes[i];
      if ((next & 0xff) <= ESCAPE) {
        target[out++] = ESCAPE;
        next++;
      }
      target[out++] = next;
    }
    target[out++] = END;
    return out;
  }

  private void reserve(int length) {
    if (length + Words.PADDING > encoded.length) {
      encoded = Arrays.copyOf(encoded, length + length / 2 + Words.PADDING);
    }
  }

  /** Puts a group's keys, as they are shown, at the start of a row. */
  void decode(int id, @Nullable String[] row) {
    byte[] bytes = table.bytes();
    int at = table.start(id);
    int end = table.end(id);
    for (int k = 0; k < keys.length; k++) {
      if (keys[k].isNumeric()) {
        row[k] = keys[k].show(Long.reverseBytes(Words.get(bytes, at)));
        at += Long.BYTES;
      } else if (loneText) {
        row[k] = end == at + 1 && bytes[at] == MISSING ? null : Bytes.string(bytes, at, end);
      } else if (bytes[at++] == PRESENT) {
        ByteArrayOutputStream text = new ByteArrayOutputStream();
        for (; bytes[at] != END; at++) {
          text.write(bytes[at] == ESCAPE ? bytes[++at] - 1 : bytes[at]);
        }
        at++;
        row[k] = text.toString(UTF_8);
      }
    }
  }
}
