package dev.linewise.internal.op.write;

import dev.linewise.internal.op.stats.GroupKey;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What {@code cat --out} writes.
 *
 * @param columns the columns of each file
 * @param key what chooses a record's folder: a field, a column, or {@code _line%K}; null for none
 * @param top for {@link Encoding#ORIGINAL}
 */
public record FolderLayout(
    Encoding encoding, List<String> columns, @Nullable String key, @Nullable OriginalTop top)
    implements Serializable {

  /** The ending of the files' names. */
  public String suffix() {
    return top == null ? encoding.suffix() : top.suffix();
  }

  /** Adds what each file starts with. */
  void addHeader(OutBuffer out) {
    newEncoder().header(out);
    if (top != null) {
      top.addHeader(out);
    }
  }

  /** How many names are guarded against running as formulas. */
  public long guardedNames() {
    OutBuffer header = new OutBuffer();
    addHeader(header);
    return header.takeGuardedCells();
  }

  /** The fields to select: the columns, then the key's. */
  public List<String> fields() {
    List<String> fields = new ArrayList<>(columns);
    if (key != null) {
      fields.add(GroupKey.parse(key).field());
    }
    return fields;
  }

  RowEncoder newEncoder() {
    return new RowEncoder(encoding, columns);
  }
}
