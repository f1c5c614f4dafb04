package dev.linewise.internal.op.write;

import dev.linewise.internal.column.Batch;
import dev.linewise.internal.column.Column;
import dev.linewise.internal.column.value.TextVector;
import dev.linewise.internal.column.value.Type;
import dev.linewise.internal.column.value.Vector;
import dev.linewise.internal.query.Rows;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The text of each output column in a batch: as it stands in the file, or as its type spells it.
 * One serves one thread.
 */
public final class OutputTexts {
  private final List<OutputColumn> columns;
  private final Column[] texts;
  private final @Nullable ValueWriter[] writers;
  private final OutBuffer spelled = new OutBuffer();

  /* What the texts are of. */
  private @Nullable Rows source;
  private int decodings;

  public OutputTexts(List<OutputColumn> columns) {
    this.columns = columns;
    texts = new Column[columns.size()];
    writers = new ValueWriter[texts.length];
    for (int i = 0; i < texts.length; i++) {
      Type type = columns.get(i).type();
      texts[i] = new Column();
      writers[i] = type == null || type.equals(Type.STRING) ? null : new ValueWriter(type);
    }
  }

  /** Moves to a batch. It may append to the batch's bytes. */
  public void open(Rows rows) {
    if (rows.equals(source) && rows.decodings() == decodings) {
      return;
    }
    source = rows;
    decodings = rows.decodings();
    for (int i = 0; i < texts.length; i++) {
      OutputColumn column = columns.get(i);
      ValueWriter writer = writers[i];
      if (writer != null) {
        spell(column.vectorIn(rows), writer, texts[i]);
      } else if (column.type() != null) {
        // Without their kinds, JSON's other values are strings too.
        Column slices = ((TextVector) column.vectorIn(rows)).slices();
        texts[i].starts = slices.starts;
        texts[i].ends = slices.ends;
      } else {
        texts[i] =
            column.member() == OutputColumn.WHOLE
                ? rows.column(column.field())
                : ((TextVector) column.vectorIn(rows)).slices();
      }
    }
  }

  /** Only the selected rows of a typed column have texts. */
  public Column column(int index) {
    return texts[index];
  }

  private void spell(Vector values, ValueWriter writer, Column column) {
    Batch batch = values.batch();
    int base = batch.free();
    column.reserveKinds(batch.size());
    spelled.clear();
    for (int row = 0; row < batch.size(); row++) {
      if (values.isNull(row)) {
        column.setMissing(row);
      } else {
        int start = spelled.size;
        column.setKind(row, writer.write(values, row, spelled));
        column.set(row, base + start, base + spelled.size);
      }
    }
    batch.append(spelled.bytes, 0, spelled.size);
  }
}
