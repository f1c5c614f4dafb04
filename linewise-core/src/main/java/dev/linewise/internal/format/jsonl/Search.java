package dev.linewise.internal.format.jsonl;

import dev.linewise.internal.format.Batch;
import dev.linewise.internal.format.Column;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** What one field has matched in a record, by exact names or by loose ones. */
final class Search {
  private static final byte[] PUNCTUATION = {'[', ',', ']'};

  /** The field's name, after a dot. */
  final String path;

  private final @Nullable Search exact;

  /** For each index in the path, by its place there: the values it has seen. */
  private final int[] counts;

  private int[] slices = new int[2];
  private int size;

  /** Whether an index has kept all values, so that the field is an array of its matches. */
  private boolean all;

  private boolean sawArray;

  /** A loose search gives way to the {@code exact} one. */
  Search(String field, @Nullable Search exact) {
    path = "." + field;
    this.exact = exact;
    counts = new int[path.lastIndexOf('[') + 1];
  }

  boolean isLoose() {
    return exact != null;
  }

  void clear() {
    size = 0;
    if (counts.length > 0) {
      Arrays.fill(counts, 0);
      all = false;
      sawArray = false;
    }
  }

  int countMatch(int at) {
    all |= path.charAt(at + 1) == '*';
    return ++counts[at];
  }

  /** Notes an array under the path's last index, which makes {@code []} a match. */
  void sawArray(int at) {
    if (path.charAt(at + 1) == '*' && at + "[*]".length() == path.length()) {
      all = true;
      sawArray = true;
    }
  }

  /** Whether matches are to be given as JSON text, even strings and null. */
  boolean takesAll() {
    return all;
  }

  boolean wantsMore() {
    return (all || size == 0) && (exact == null || !exact.hasMatch());
  }

  boolean hasMatch() {
    return size > 0 || sawArray;
  }

  void add(int start, int end) {
    if (size == slices.length) {
      slices = Arrays.copyOf(slices, 2 * size);
    }
    slices[size++] = start;
    slices[size++] = end;
  }

  void store(Batch batch, Column column, int record) {
    if (!hasMatch() || (all && !sawArray && size == 2 && batch.bytes()[slices[0]] == 'n')) {
      column.setMissing(record);
    } else if (all) {
      int start = batch.free();
      batch.append(PUNCTUATION, 0, 1);
      for (int i = 0; i < size; i += 2) {
        batch.append(PUNCTUATION, 1, i == 0 ? 1 : 2);
        batch.append(batch.bytes(), slices[i], slices[i + 1]);
      }
      batch.append(PUNCTUATION, 2, 3);
      column.set(record, start, batch.free());
    } else {
      column.set(record, slices[0], slices[1]);
    }
  }
}
