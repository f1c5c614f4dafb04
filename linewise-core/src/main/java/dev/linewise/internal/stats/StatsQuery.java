package dev.linewise.internal.stats;

import dev.linewise.internal.format.Batch;
import dev.linewise.internal.format.Column;
import dev.linewise.internal.format.FieldNames;
import dev.linewise.internal.format.Fields;
import dev.linewise.internal.format.OnError;
import dev.linewise.internal.input.InputFile;
import dev.linewise.internal.number.Numbers;
import dev.linewise.internal.read.Rows;
import dev.linewise.internal.read.Selection;
import dev.linewise.internal.read.Split;
import dev.linewise.internal.read.SplitReader;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What {@code stats} is asked for.
 *
 * @param value the field to sum; null to count only
 */
public record StatsQuery(@Nullable String value, List<GroupKey> keys) implements Serializable {
  private static final int SAMPLED_LINES = 100;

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
    boolean byDefault = value == null && allHaveDefaultValue(files) && !countsLines(by, files);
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

  boolean hasValue() {
    return value != null;
  }

  /**
   * Plain lines are counted, and not summed, by their text, and by file unless they are numbers.
   */
  private static boolean countsLines(List<String> by, List<InputFile> files) {
    if (!by.contains(FieldNames.TEXT)
        && !by.contains(FieldNames.FILE)
        && !by.contains(FieldNames.INPUT)) {
      return false;
    }
    for (InputFile file : files) {
      if (FieldNames.TEXT.equals(file.fields().defaultValue()) && file.length() != 0) {
        return by.contains(FieldNames.TEXT) || startsWithText(file);
      }
    }
    return false;
  }

  /** Whether most of the first lines would stop a sum. */
  private static boolean startsWithText(InputFile file) {
    if (file.isPipe() || OnError.of(file.options()) != OnError.FAIL) {
      return false;
    }
    InputFile lenient = file.with(OnError.SKIP.asOptions());
    Selection text = Selection.of(List.of(FieldNames.TEXT));
    int lines = 0;
    int others = 0;
    try (SplitReader reader = new SplitReader(Split.whole(lenient), text, bad -> {})) {
      for (Rows rows; lines < SAMPLED_LINES && (rows = reader.next()) != null; ) {
        Batch batch = rows.batch();
        Column column = rows.column(0);
        for (int row = 0; row < batch.size() && lines < SAMPLED_LINES; row++) {
          if (batch.isSelected(row) && column.starts[row] < column.ends[row]) {
            Numbers.Kind kind =
                rows.numbers(0).parse(batch.bytes(), column.starts[row], column.ends[row]);
            others += kind == Numbers.Kind.INVALID && !rows.numbers(0).isAmbiguous() ? 1 : 0;
            lines++;
          }
        }
      }
    }
    return 2 * others > lines;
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
