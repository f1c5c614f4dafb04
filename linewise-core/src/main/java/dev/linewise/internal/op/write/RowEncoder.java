package dev.linewise.internal.op.write;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.linewise.Option;
import dev.linewise.internal.bytes.Bytes;
import dev.linewise.internal.bytes.Copies;
import dev.linewise.internal.bytes.Words;
import dev.linewise.internal.column.Batch;
import dev.linewise.internal.column.Column;
import dev.linewise.internal.column.FieldNames;
import dev.linewise.internal.column.ValueKind;
import dev.linewise.internal.column.number.NumberNotation;
import dev.linewise.internal.column.number.Numbers;
import dev.linewise.internal.column.value.Notation;
import dev.linewise.internal.query.Rows;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Turns rows into lines of output, allocating nothing per record. One serves one thread. */
public final class RowEncoder implements BatchEncoder {
  private static final byte[] NULL = {'n', 'u', 'l', 'l'};

  /** One column's place in a line. */
  private static final class Cell {
    /** What stands before its value in a JSON object, padded. */
    final byte[] key;

    final int keyLength;

    /** The byte after its value. */
    final byte end;

    final NumberWriter numbers = new NumberWriter();
    Column column = new Column();

    /** Whether it is never missing, so that an empty value needs no quotes. */
    boolean alwaysThere;

    /** Whether it holds only numbers, in which {@code 1.200} is twelve hundred. */
    boolean groupedByPoints;

    Cell(OutBuffer key, int end) {
      this.key = Arrays.copyOf(key.bytes, key.size + Words.PADDING);
      this.keyLength = key.size;
      this.end = (byte) end;
    }
  }

  private final Encoding encoding;
  private final List<OutputColumn> columns;
  private final List<String> names;
  private final OutputTexts texts;
  private final boolean json;

  /** Whether the one column is the record itself, so that a JSON object is a line as it is. */
  private final boolean wholeRecords;

  private final Cell[] cells;

  /** The most that a cell takes beside its text. */
  private final int room;

  /** Null for an encoding that is no table. */
  private final @Nullable RowGuard guard;

  private Batch batch = new Batch();

  /** Whether rows need the guard. One that starts with a position does not. */
  private boolean guarded;

  private boolean nonFinite;
  private final Numbers numbers = new Numbers(NumberNotation.PLAIN);

  /** There is at least one column. */
  public RowEncoder(Encoding encoding, List<OutputColumn> columns) {
    this.encoding = encoding;
    this.columns = columns;
    names = OutputColumn.names(columns);
    texts = new OutputTexts(columns);
    json = encoding == Encoding.JSONL;
    wholeRecords = json && names.size() == 1 && names.get(0).equals(".");
    cells = new Cell[names.size()];
    int longestKey = 0;
    for (int i = 0; i < cells.length; i++) {
      OutBuffer key = new OutBuffer();
      if (json) {
        if (i == 0) {
          key.add('{');
        }
        CellEncoder.write(encoding, names.get(i), key);
        key.add(':');
      }
      int between = encoding == Encoding.TSV ? '\t' : ',';
      cells[i] = new Cell(key, i < cells.length - 1 ? between : json ? '}' : '\n');
      longestKey = Math.max(longestKey, key.size);
    }
    room = longestKey + NumberWriter.ROOM;
    OutBuffer header = new OutBuffer();
    header(header);
    guard =
        header.size == 0
            ? null
            : new RowGuard(
                encoding == Encoding.TSV ? '\t' : ',',
                Arrays.copyOf(header.bytes, header.size),
                cells.length);
  }

  /** Adds the line of names, if the encoding has one. */
  public void header(OutBuffer out) {
    if (encoding == Encoding.TSV || encoding.isCsv()) {
      addCells(names, out);
    }
  }

  /** Adds a row of strings, longs, {@link Numeral}s, and nulls for missing values. */
  public void encode(List<? extends @Nullable Object> values, OutBuffer out) {
    int start = out.size;
    addCells(values, out);
    if (guard != null) {
      guard.check(out, start);
    }
  }

  private void addCells(List<? extends @Nullable Object> values, OutBuffer out) {
    for (int i = 0; i < cells.length; i++) {
      out.add(cells[i].key, 0, cells[i].keyLength);
      Object value = values.get(i);
      if (value == null) {
        missing(out);
      } else if (Numeral.isNumber(value)) {
        byte[] digits = value.toString().getBytes(UTF_8);
        out.add(digits, 0, digits.length);
      } else {
        CellEncoder.write(encoding, value.toString(), out);
      }
      out.add(cells[i].end);
    }
    if (json) {
      out.add('\n');
    }
  }

  @Override
  public void open(Rows rows) {
    batch = rows.batch();
    texts.open(rows);
    guarded = guard != null && !texts.column(0).numeric;
    nonFinite = rows.file().options().isTrue(Option.NON_FINITE);
    boolean textIsThere = !json && !rows.file().options().isSet(Option.MISSING);
    for (int i = 0; i < cells.length; i++) {
      cells[i].column = texts.column(i);
      Notation notation = rows.conversion(columns.get(i).field()).notation();
      cells[i].groupedByPoints =
          columns.get(i).type() == null
              && notation.numbers() == NumberNotation.COMMA
              && notation.onlyNumbers();
      cells[i].alwaysThere = textIsThere && names.get(i).equals(FieldNames.TEXT);
    }
  }

  @Override
  public void encode(int from, int to, OutBuffer out) {
    if (encoding == Encoding.ORIGINAL) {
      addRecords(from, to, out);
    } else if (wholeRecords) {
      addObjects(from, to, out);
    } else {
      for (Cell cell : cells) {
        if (cell.groupedByPoints) {
          ungroup(cell.column, from, to);
        }
      }
      addCells(from, to, out);
    }
  }

  /** Writes {@code 1.200} as 1200, since a file with no other clue would be read back with 1.2. */
  private void ungroup(Column column, int from, int to) {
    for (int row = from; row < to; row++) {
      byte[] bytes = batch.bytes();
      int start = Bytes.skipSpace(bytes, column.starts[row], column.ends[row]);
      int end = Bytes.trimSpace(bytes, start, column.ends[row]);
      int point = end - ".000".length();
      if (point > start
          && bytes[point] == '.'
          && numbers.shownBy(bytes, start, end) == NumberNotation.EITHER) {
        int copy = batch.free();
        batch.append(bytes, start, point);
        batch.append(bytes, point + 1, end);
        column.set(row, copy, batch.free());
      }
    }
  }

  private void addObjects(int from, int to, OutBuffer out) {
    Column column = cells[0].column;
    for (int row = from; row < to; row++) {
      if (!column.isMissing(row) && column.kind(row) == ValueKind.OBJECT) {
        special(cells[0], row, out);
        out.add('\n');
      } else {
        addCells(row, row + 1, out);
      }
    }
  }

  private void addRecords(int from, int to, OutBuffer out) {
    byte[] bytes = batch.bytes();
    for (int row = from; row < to; row++) {
      int end = batch.end(row);
      boolean crLf = bytes[end] == '\r' && bytes[end + 1] == '\n';
      out.addPadded(bytes, batch.start(row), crLf ? end + 1 : end);
      out.add('\n');
    }
  }

  /** One loop over all cells, with the output position in a local variable, which is quicker. */
  private void addCells(int from, int to, OutBuffer out) {
    byte[] bytes = batch.bytes();
    byte[] target = out.bytes;
    int at = out.size;
    int rowStart = at;
    RowGuard check = guarded ? guard : null;
    for (int row = from, index = 0; row < to; ) {
      Cell cell = cells[index];
      Column column = cell.column;
      int start = column.numeric ? 0 : column.starts[row];
      int end = column.numeric ? 0 : column.ends[row];
      if (end - start + room > target.length - at - OutBuffer.SLACK) {
        out.size = at;
        target = out.reserve(end - start + room);
      }
      if (json) {
        Copies.copy(cell.key, 0, cell.keyLength, target, at);
        at += cell.keyLength;
      }
      int next =
          column.numeric
              ? cell.numbers.write(column.numbers[row], target, at)
              : start == Column.MISSING || (json && column.kind(row) != ValueKind.TEXT)
                  ? -1
                  : CellEncoder.writePlain(encoding, bytes, start, end, target, at);
      if (next < 0) {
        out.size = at;
        special(cell, row, out);
        target = out.reserve(2);
        next = out.size;
      }
      target[next] = cell.end;
      at = next + 1;
      if (++index == cells.length) {
        index = 0;
        row++;
        if (json) {
          target[at++] = '\n';
        } else if (check != null) {
          out.size = at;
          check.check(out, rowStart);
          target = out.bytes;
          at = out.size;
          rowStart = at;
        }
      }
    }
    out.size = at;
  }

  private void special(Cell cell, int row, OutBuffer out) {
    int start = cell.column.starts[row];
    int end = cell.column.ends[row];
    if (start == Column.MISSING) {
      missing(out);
    } else if (json && cell.column.kind(row) != ValueKind.TEXT) {
      CellEncoder.writeJson(batch.bytes(), start, end, nonFinite, out);
    } else if (start < end || !cell.alwaysThere) {
      CellEncoder.writeSpecial(encoding, batch.bytes(), start, end, out);
    }
  }

  private void missing(OutBuffer out) {
    if (json) {
      out.add(NULL, 0, NULL.length);
    }
  }
}
