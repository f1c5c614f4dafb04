package dev.linewise.internal.format.parse;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.linewise.internal.bytes.Window;
import dev.linewise.internal.format.Batch;
import dev.linewise.internal.format.Column;
import dev.linewise.internal.format.Frames;
import dev.linewise.internal.format.Mark;
import dev.linewise.internal.format.Syntax;
import dev.linewise.internal.format.parse.Outline.Hole;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Where the fields are in all records that end in one context.
 *
 * <p>That is found by experiment. Each hole of one record is filled with a number of its own, and
 * the parser decodes the result: a field that comes back as one of these numbers is the value in
 * that hole.
 */
final class Shape {
  /** What the number in each hole starts with. */
  private static final String MARKER = "908172";

  private static final int MISSING = -1;
  private static final int CONSTANT = -2;

  /** For each column: the slot of its hole, {@link #MISSING} or {@link #CONSTANT}. */
  private final int[] sources;

  private final byte[][] constants;

  private Shape(int columns) {
    sources = new int[columns];
    constants = new byte[columns][];
  }

  /**
   * Null if such records are malformed, or a field is more than one plain value.
   *
   * @param pieces the bytes before each hole, and after the last
   */
  static @Nullable Shape of(
      List<byte[]> pieces, List<Hole> holes, Syntax syntax, PartDecoder parser, int columnCount) {
    StringBuilder filled = new StringBuilder();
    for (int i = 0; i < pieces.size(); i++) {
      String piece = new String(pieces.get(i), UTF_8);
      if (piece.contains(MARKER)) {
        return null;
      }
      filled.append(piece).append(i < holes.size() ? MARKER + i : "");
    }
    Batch probe = batchOf(filled.toString().getBytes(UTF_8), syntax);
    Column[] columns = new Column[columnCount];
    for (int i = 0; i < columns.length; i++) {
      columns[i] = new Column();
      columns[i].reserveSlices(1);
    }
    parser.decode(probe, PartDecoder.goodRecords(probe), columns);
    Shape shape = new Shape(columnCount);
    boolean found = probe.goodCount() > 0;
    for (int i = 0; found && i < columns.length; i++) {
      found = shape.findSource(i, columns[i].string(probe, 0), holes);
    }
    return found ? shape : null;
  }

  /**
   * Gives a record its fields; false if one of them takes the parser.
   *
   * @param places the start and the end of the hole in each slot
   */
  boolean store(Batch batch, int record, int[] places, PlainValues values, Column[] columns) {
    for (int i = 0; i < sources.length; i++) {
      int slot = sources[i];
      if (slot >= 0) {
        if (!values.store(batch, places[2 * slot], places[2 * slot + 1], columns[i], record)) {
          return false;
        }
      } else if (slot == MISSING) {
        columns[i].setMissing(record);
      } else {
        batch.append(constants[i], 0, constants[i].length);
        columns[i].set(record, batch.free() - constants[i].length, batch.free());
      }
    }
    return true;
  }

  private boolean findSource(int column, @Nullable String value, List<Hole> holes) {
    if (value == null) {
      sources[column] = MISSING;
      return true;
    }
    if (!value.contains(MARKER)) {
      sources[column] = CONSTANT;
      constants[column] = value.getBytes(UTF_8);
      return true;
    }
    for (int i = 0; i < holes.size(); i++) {
      if (holes.get(i).kept() && value.equals(MARKER + i)) {
        sources[column] = holes.get(i).context().slot;
        return true;
      }
    }
    return false;
  }

  private static Batch batchOf(byte[] record, Syntax syntax) {
    Window window = new Window(0);
    window.ensureCapacity(record.length);
    System.arraycopy(record, 0, window.bytes, 0, record.length);
    window.to = record.length;
    Frames frames = new Frames();
    frames.add(0, record.length, 0);
    Batch batch = new Batch();
    batch.load(syntax, window, 0, frames, Mark.ZERO);
    return batch;
  }
}
