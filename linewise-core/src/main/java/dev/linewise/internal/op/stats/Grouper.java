package dev.linewise.internal.op.stats;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.linewise.Option;
import dev.linewise.internal.column.Batch;
import dev.linewise.internal.column.Column;
import dev.linewise.internal.column.FieldNames;
import dev.linewise.internal.query.GroupKey;
import dev.linewise.internal.query.Rows;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Gives each row the id of its group. */
final class Grouper {
  private static final int MOST_CACHED = 1 << 16;

  private static final int LONGEST_PERIOD = 32;

  /** A longer key that many rows share is worth knowing by its place. */
  private static final int LONG_KEY = 256;

  private static final List<String> RISING =
      List.of(FieldNames.LINE, FieldNames.RECORD, FieldNames.ROW);

  private final List<GroupKey> keys;
  private final KeyTable table;
  private final KeyCodec codec;

  /** For a lone small remainder, each one's id plus one. */
  private final int[] remainderIds;

  // The encoded keys of the selected rows of one chunk, and their ids.
  private final int[] starts = new int[KeyTable.CHUNK];
  private final int[] ends = new int[KeyTable.CHUNK];
  private final int[] found = new int[KeyTable.CHUNK];

  Grouper(List<GroupKey> keys, KeyTable table) {
    this.keys = keys;
    this.table = table;
    codec = new KeyCodec(keys);
    long modulus = keys.size() == 1 ? keys.get(0).modulus() : 0;
    remainderIds = new int[modulus <= MOST_CACHED ? (int) modulus : 0];
  }

  /**
   * If the rows go to a few groups in turn, sets the ids of one round and returns how many rows
   * make a round; else returns 0. That is so with no key, and with keys that are one per file or
   * are remainders of positions that rise by one.
   */
  int groupFirstPeriod(Rows rows, int[] ids) {
    Batch batch = rows.batch();
    long period = batch.selectedCount() == batch.size() ? 1 : 0;
    for (GroupKey key : keys) {
      boolean constant =
          key.column().equals(FieldNames.FILE) || key.column().equals(FieldNames.INPUT);
      boolean rising = batch.hasConsecutiveLines() && RISING.contains(key.field());
      period *=
          constant
              ? 1
              : rising && key.modulus() * (double) period <= LONGEST_PERIOD ? key.modulus() : 0;
    }
    if (period > 0) {
      groupEncoded(rows, 0, (int) Math.min(period, batch.size()), ids);
    }
    return (int) period;
  }

  /**
   * Sets the ids of the selected rows, given what {@link #groupFirstPeriod} has done and returned.
   * Key {@code k} is in column {@code k}.
   */
  void group(Rows rows, int[] ids, int period) {
    Batch batch = rows.batch();
    if (period > 0) {
      for (int done = period; done < batch.size(); done *= 2) {
        System.arraycopy(ids, 0, ids, done, Math.min(done, batch.size() - done));
      }
      return;
    }
    if (keys.isEmpty()) {
      Arrays.fill(ids, 0, batch.size(), table.idOf(codec.bytes(), 0, 0));
      return;
    }
    if (remainderIds.length > 0) {
      groupByRemainder(rows, ids);
      return;
    }
    Column first = rows.column(0);
    boolean ownBytes = isOwnEncoding(rows) && batch.selectedCount() == batch.size();
    boolean exploded = rows.file().uses(Option.EXPLODE);
    Map<List<@Nullable Object>, Integer> byPlaces = new HashMap<>();
    for (int from = 0; from < batch.size(); from += KeyTable.CHUNK) {
      int to = Math.min(batch.size(), from + KeyTable.CHUNK);
      if (exploded && hasLongKey(rows, from, to)) {
        groupByPlaces(rows, from, to, ids, byPlaces);
      } else if (ownBytes && !first.anyMissing(from, to)) {
        table.idsOf(batch.bytes(), first.starts, first.ends, from, to, ids);
      } else {
        groupEncoded(rows, from, to, ids);
      }
    }
  }

  /** Takes the key of a row as a slice of a padded array. */
  interface KeySink {
    void accept(int row, byte[] bytes, int start, int end);
  }

  /** Gives out the key of each selected row, and looks none up. */
  void forEachKey(Rows rows, KeySink sink) {
    Batch batch = rows.batch();
    Column first = rows.column(0);
    boolean ownBytes = isOwnEncoding(rows);
    for (int row = 0; row < batch.size(); row++) {
      if (!batch.isSelected(row)) {
        continue;
      }
      if (ownBytes && !first.isMissing(row)) {
        sink.accept(row, batch.bytes(), first.starts[row], first.ends[row]);
      } else {
        int end = codec.encode(rows, row, 0);
        sink.accept(row, codec.bytes(), 0, end);
      }
    }
  }

  /** Whether a key that is not missing is encoded just as it is written. */
  private boolean isOwnEncoding(Rows rows) {
    return keys.size() == 1
        && !rows.column(0).numeric
        && !keys.get(0).isTimeBucket()
        && !rows.file().options().hasRawCharset();
  }

  private void groupEncoded(Rows rows, int from, int to, int[] ids) {
    Batch batch = rows.batch();
    int count = 0;
    for (int i = from, at = 0; i < to; i++) {
      if (batch.isSelected(i)) {
        starts[count] = at;
        at = codec.encode(rows, i, at);
        ends[count++] = at;
      }
    }
    table.idsOf(codec.bytes(), starts, ends, 0, count, found);
    for (int i = to - 1; i >= from; i--) {
      if (batch.isSelected(i)) {
        ids[i] = found[--count];
      }
    }
  }

  private boolean hasLongKey(Rows rows, int from, int to) {
    int longest = 0;
    for (int k = 0; k < keys.size(); k++) {
      Column column = rows.column(k);
      for (int i = from; !column.numeric && i < to; i++) {
        longest = Math.max(longest, column.ends[i] - column.starts[i]);
      }
    }
    return longest > LONG_KEY;
  }

  /** The rows of a record share its values. So a long one is read once for each group it is in. */
  private void groupByPlaces(
      Rows rows, int from, int to, int[] ids, Map<List<@Nullable Object>, Integer> known) {
    Batch batch = rows.batch();
    for (int i = from; i < to; i++) {
      if (!batch.isSelected(i)) {
        continue;
      }
      List<@Nullable Object> brief = new ArrayList<>(keys.size());
      for (int k = 0; k < keys.size(); k++) {
        brief.add(brief(keys.get(k), rows.column(k), batch, i));
      }
      Integer id = known.get(brief);
      if (id == null) {
        groupEncoded(rows, i, i + 1, ids);
        known.put(brief, ids[i]);
      } else {
        ids[i] = id;
      }
    }
  }

  /** Stands for a key within one batch: its value or, if that is long, its place. */
  private static @Nullable Object brief(GroupKey key, Column column, Batch batch, int row) {
    if (column.numeric) {
      return key.of(column.numbers[row]);
    }
    int start = column.starts[row];
    int length = column.ends[row] - start;
    if (length > LONG_KEY) {
      return (long) start << Integer.SIZE | length;
    }
    return column.isMissing(row) ? null : new String(batch.bytes(), start, length, ISO_8859_1);
  }

  private void groupByRemainder(Rows rows, int[] ids) {
    Batch batch = rows.batch();
    long[] numbers = rows.column(0).numbers;
    if (lookUpRemainders(numbers, batch.size(), ids)) {
      return;
    }
    for (int i = 0; i < batch.size(); i++) {
      int remainder = (int) keys.get(0).of(numbers[i]);
      if (remainderIds[remainder] == 0 && batch.isSelected(i)) {
        groupEncoded(rows, i, i + 1, ids);
        remainderIds[remainder] = ids[i] + 1;
      }
      ids[i] = remainderIds[remainder] - 1;
    }
  }

  /** Returns false if a remainder is new. Nothing is added here, so that the loop stays tight. */
  private boolean lookUpRemainders(long[] numbers, int count, int[] ids) {
    GroupKey key = keys.get(0);
    int[] known = remainderIds;
    int unknown = 0;
    for (int i = 0; i < count; i++) {
      ids[i] = known[(int) key.of(numbers[i])] - 1;
      unknown |= ids[i];
    }
    return unknown >= 0;
  }
}
