package dev.linewise.internal.stats;

import dev.linewise.internal.bytes.Wire;
import dev.linewise.internal.format.Fields;
import dev.linewise.internal.input.InputFile;
import dev.linewise.internal.read.Selection;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What {@code stats} is asked for. The {@link Aggregator}s of one query share its memory budget.
 */
public final class StatsQuery {
  private final @Nullable String value;
  private final List<GroupKey> keys;
  private final Budget budget = new Budget();

  private StatsQuery(@Nullable String value, List<GroupKey> keys) {
    this.value = value;
    this.keys = keys;
  }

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
    boolean byDefault = value == null && allHaveDefaultValue(files);
    return new StatsQuery(byDefault ? Selection.DEFAULT_VALUE : value, keys);
  }

  /** The keys' fields, then the value's. */
  public Selection selection() {
    List<String> fields = new ArrayList<>();
    for (GroupKey key : keys) {
      fields.add(key.field());
    }
    if (value != null) {
      fields.add(value);
    }
    return Selection.of(fields);
  }

  public byte[] toBytes() {
    Wire.Writer out = new Wire.Writer().optionalText(value).number(keys.size());
    for (GroupKey key : keys) {
      out.text(key.name()).text(key.field()).number(key.modulus()).flag(key.parity());
    }
    return out.toBytes();
  }

  public static StatsQuery fromBytes(byte[] bytes) {
    Wire.Reader in = new Wire.Reader(bytes);
    String value = in.optionalText();
    List<GroupKey> keys = new ArrayList<>();
    for (int left = in.count(); left > 0; left--) {
      keys.add(new GroupKey(in.text(), in.text(), in.number(), in.flag()));
    }
    return new StatsQuery(value, keys);
  }

  List<GroupKey> keys() {
    return keys;
  }

  boolean hasValue() {
    return value != null;
  }

  Budget budget() {
    return budget;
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
