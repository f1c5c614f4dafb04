package dev.linewise.internal.output;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.linewise.Option;
import dev.linewise.internal.format.Batch;
import dev.linewise.internal.format.Column;
import dev.linewise.internal.format.FieldNames;
import dev.linewise.internal.read.Rows;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Turns rows into lines of output, allocating nothing per record. One serves one thread. */
public final class RowEncoder {
  private static final byte[] NULL = {'n', 'u', 'l', 'l'};

  private final Encoding encoding;
  private final List<String> names;
  private final boolean json;
  private final int delimiter;

  /** What stands before each value of a JSON object. */
  private final byte[][] keys;

  private final Column[] columns;
  private Batch batch = new Batch();

  /** The column that is never missing, so that its empty cells need no quotes; else -1. */
  private int neverMissing;

  /** The names are those of the first fields of the selection, which may have more. */
  public RowEncoder(Encoding encoding, List<String> names) {
    this.encoding = encoding;
    this.names = names;
    json = encoding == Encoding.JSONL;
    delimiter = encoding == Encoding.CSV ? ',' : '\t';
    columns = new Column[names.size()];
    keys = new byte[names.size()][];
    for (int i = 0; json && i < keys.length; i++) {
      OutBuffer key = new OutBuffer();
      key.add(i == 0 ? '{' : ',');
      CellEncoder.write(encoding, names.get(i), key);
      key.add(':');
      keys[i] = Arrays.copyOf(key.bytes, key.size);
    }
  }

  /** Adds the line of names, if the encoding has one. */
  public void header(OutBuffer out) {
    if (encoding == Encoding.TSV || encoding == Encoding.CSV) {
      encode(names, out);
    }
  }

  /** Adds every good record of a batch. */
  public void encode(Rows rows, OutBuffer out) {
    open(rows);
    for (int record = 0; record < batch.size(); record++) {
      if (!batch.isRejected(record)) {
        encode(record, out);
      }
    }
  }

  /** Adds a row of strings, longs, {@link Numeral}s, and nulls for missing values. */
  public void encode(List<? extends @Nullable Object> cells, OutBuffer out) {
    for (int i = 0; i < cells.size(); i++) {
      beginCell(i, out);
      Object cell = cells.get(i);
      if (cell == null) {
        missing(out);
      } else if (Numeral.isNumber(cell)) {
        byte[] digits = cell.toString().getBytes(UTF_8);
        out.add(digits, 0, digits.length);
      } else {
        CellEncoder.write(encoding, cell.toString(), out);
      }
    }
    endRow(out);
  }

  void open(Rows rows) {
    batch = rows.batch();
    for (int i = 0; i < columns.length; i++) {
      columns[i] = rows.column(i);
    }
    neverMissing =
        json || rows.file().options().isSet(Option.MISSING) ? -1 : names.indexOf(FieldNames.TEXT);
  }

  /** Adds one record of the rows last opened. */
  void encode(int record, OutBuffer out) {
    byte[] bytes = batch.bytes();
    for (int i = 0; i < columns.length; i++) {
      beginCell(i, out);
      Column column = columns[i];
      if (column.numeric) {
        out.addNumber(column.numbers[record]);
        continue;
      }
      int start = column.starts[record];
      int end = column.ends[record];
      if (start == Column.MISSING) {
        missing(out);
      } else if (start < end || i != neverMissing) {
        CellEncoder.write(encoding, bytes, start, end, out);
      }
    }
    endRow(out);
  }

  private void beginCell(int index, OutBuffer out) {
    if (json) {
      out.add(keys[index], 0, keys[index].length);
    } else if (index > 0) {
      out.add(delimiter);
    }
  }

  private void missing(OutBuffer out) {
    if (json) {
      out.add(NULL, 0, NULL.length);
    }
  }

  private void endRow(OutBuffer out) {
    if (json) {
      out.add('}');
    }
    out.add('\n');
  }
}
