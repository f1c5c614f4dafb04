package dev.linewise.internal.op.stats;

import dev.linewise.internal.column.FieldNames;
import dev.linewise.internal.column.value.Schema;
import dev.linewise.internal.column.value.Type;
import dev.linewise.internal.format.Fields;
import dev.linewise.internal.query.Field;
import dev.linewise.internal.query.GroupKey;
import dev.linewise.internal.query.Query;
import dev.linewise.internal.query.input.InputFile;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What {@code stats} is asked for.
 *
 * @param value the field to sum; null to count only
 */
public record StatsQuery(Field.@Nullable Ref value, List<GroupKey> keys) implements Serializable {
  private static final List<String> PARTS =
      List.of(FieldNames.FILE, FieldNames.INPUT, FieldNames.ROW);

  /**
   * Without a {@code value}, each file's default is summed; if some file has none, records are only
   * counted. The odd/even key goes before the others.
   */
  public static StatsQuery of(
      @Nullable String value, List<String> by, boolean oddEven, List<InputFile> files) {
    List<GroupKey> keys = new ArrayList<>();
    if (oddEven) {
      keys.add(GroupKey.PARITY);
    }
    for (String key : by) {
      keys.add(GroupKey.parse(key));
    }
    boolean byDefault = value == null && allHaveDefaultValue(files) && !countsLines(keys, files);
    return new StatsQuery(
        byDefault ? Field.Unnamed.DEFAULT_VALUE : value == null ? null : new Field.Named(value),
        keys);
  }

  /** The keys as they are written, and then the value as a number. */
  public Query query() {
    List<Field> fields = new ArrayList<>();
    for (GroupKey key : keys) {
      fields.add(Field.key(key.column()));
    }
    if (value != null) {
      String name =
          value instanceof Field.Named named && !named.name().equals(FieldNames.TEXT)
              ? named.name()
              : "";
      fields.add(Field.typed(value, new Schema.Field(name, Type.NUMBER)));
    }
    return Query.ofFields(fields);
  }

  boolean hasValue() {
    return value != null;
  }

  /**
   * Plain lines are counted, and not summed, by their text, and by file or shard unless they are
   * numbers.
   */
  private static boolean countsLines(List<GroupKey> keys, List<InputFile> files) {
    boolean byText = false;
    boolean byPart = false;
    for (GroupKey key : keys) {
      byText |= key.field().equals(FieldNames.TEXT);
      byPart |= key.shardSize() > 0 || PARTS.contains(key.field());
    }
    if (!byText && !byPart) {
      return false;
    }
    List<InputFile> plain = new ArrayList<>();
    for (InputFile file : files) {
      if (FieldNames.TEXT.equals(file.fields().defaultValue()) && file.length() != 0) {
        plain.add(file);
      }
    }
    return !plain.isEmpty() && (byText || LineSample.isText(plain));
  }

  private static boolean allHaveDefaultValue(List<InputFile> files) {
    for (InputFile file : files) {
      Fields fields = file.fields();
      if (fields.defaultValue() == null && !fields.areOfEmptyFile()) {
        return false;
      }
    }
    return true;
  }
}
