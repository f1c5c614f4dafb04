package dev.linewise.internal.op.write;

import dev.linewise.internal.query.Field;
import dev.linewise.internal.query.GroupKey;
import dev.linewise.internal.query.Query;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * What {@code cat --out} writes.
 *
 * @param key what chooses a record's folder: a {@link GroupKey}; null for none
 */
public record FolderLayout(FileFormat format, @Nullable String key) implements Serializable {
  /** The query of the columns, with the key after them. */
  public Query withKey(Query ofColumns) {
    return key == null ? ofColumns : ofColumns.with(Field.key(GroupKey.parse(key).column()));
  }
}
