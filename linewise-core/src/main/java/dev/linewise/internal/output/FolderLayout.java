package dev.linewise.internal.output;

import dev.linewise.internal.bytes.Wire;
import dev.linewise.internal.stats.GroupKey;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What {@code cat --out} writes.
 *
 * @param columns the columns of each file
 * @param key what chooses a record's folder: a field, a column, or {@code _line%K}; null for none
 */
public record FolderLayout(Encoding encoding, List<String> columns, @Nullable String key) {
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

  public byte[] toBytes() {
    return new Wire.Writer().text(encoding.name()).texts(columns).optionalText(key).toBytes();
  }

  public static FolderLayout fromBytes(byte[] bytes) {
    Wire.Reader in = new Wire.Reader(bytes);
    return new FolderLayout(Encoding.valueOf(in.text()), in.texts(), in.optionalText());
  }
}
