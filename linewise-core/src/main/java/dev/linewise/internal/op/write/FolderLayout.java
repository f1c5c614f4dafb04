package dev.linewise.internal.op.write;

import dev.linewise.internal.query.Field;
import dev.linewise.internal.query.GroupKey;
import dev.linewise.internal.query.Query;
import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What {@code cat --out} writes.
 *
 * @param columns the columns of each file
 * @param key what chooses a record's folder: a {@link GroupKey}; null for none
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

  /** The query of the columns, with the key after them. */
  public Query withKey(Query ofColumns) {
    return key == null ? ofColumns : ofColumns.with(Field.key(GroupKey.parse(key).column()));
  }

  RowEncoder newEncoder() {
    return new RowEncoder(encoding, columns);
  }
}
