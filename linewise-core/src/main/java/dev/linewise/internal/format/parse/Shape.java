package dev.linewise.internal.format.parse;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.linewise.internal.bytes.Window;
import dev.linewise.internal.format.Batch;
import dev.linewise.internal.format.Column;
import dev.linewise.internal.format.Frames;
import dev.linewise.internal.format.Mark;
import dev.linewise.internal.format.Syntax;
import dev.linewise.internal.format.parse.Outline.Hole;
import java.io.ByteArrayOutputStream;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Where the fields are in all records that end in one context.
 *
 * <p>That is found by experiment. Each hole of one record is filled with a number of its own, and
 * the parser decodes the result: a field that comes back as one of these numbers is the value in
 * that hole, and one that comes back as the slice between two edges is always that.
 */
final class Shape {
  /** What the number in each hole starts with. */
  private static final String MARKER = "908172";

  private static final int MISSING = -1;
  private static final int CONSTANT = -2;
  private static final int BETWEEN_EDGES = -3;

  /** For each column: the slot of its hole, or one of the three above. */
  private final int[] sources;

  private final byte[][] constants;

  /** For each column: the slots of its two edges. */
  private final int[] edges;

  private Shape(int columns) {
    edges = new int[2 * columns];
    sources = new int[columns];
    constants = new byte[columns][];
  }

  /**
   * Null if such records are malformed, or a field is put together from several places.
   *
   * @param pieces the bytes before each hole, and after the last
   */
  static @Nullable Shape of(
      List<byte[]> pieces, List<Hole> holes, Syntax syntax, PartDecoder parser, int columnCount) {
    ByteArrayOutputStream filled = new ByteArrayOutputStream();
    Map<Integer, Integer> edgesByPlace = new HashMap<>();
    Map<String, Integer> slotsByNumber = new HashMap<>();
    for (int i = 0; i < pieces.size(); i++) {
      if (new String(pieces.get(i), UTF_8).contains(MARKER)) {
        return null;
      }
      filled.writeBytes(pieces.get(i));
      Context hole = i < holes.size() ? holes.get(i).context() : null;
      if (hole != null && hole.kind == Context.Kind.EDGE) {
        edgesByPlace.put(filled.size(), hole.slot);
      } else if (hole != null) {
        filled.writeBytes((MARKER + i).getBytes(UTF_8));
        if (hole.kind == Context.Kind.KEPT_HOLE) {
          slotsByNumber.put(MARKER + i, hole.slot);
        }
      }
    }
    Batch probe = batchOf(filled.toByteArray(), syntax);
    Column[] columns = new Column[columnCount];
    for (int i = 0; i < columns.length; i++) {
      columns[i] = new Column();
      columns[i].reserveSlices(1);
    }
    parser.decode(probe, PartDecoder.goodRecords(probe), columns);
    if (probe.selectedCount() == 0) {
      return null;
    }
    Shape shape = new Shape(columnCount);
    for (int i = 0; i < columns.length; i++) {
      String value = columns[i].string(probe, 0);
      Integer first = edgesByPlace.get(columns[i].starts[0] + 1);
      Integer last = edgesByPlace.get(columns[i].ends[0]);
      if (value == null) {
        shape.sources[i] = MISSING;
      } else if (slotsByNumber.containsKey(value)) {
        shape.sources[i] = slotsByNumber.get(value);
      } else if (first != null && last != null) {
        shape.sources[i] = BETWEEN_EDGES;
        shape.edges[2 * i] = first;
        shape.edges[2 * i + 1] = last;
      } else if (!value.contains(MARKER)) {
        shape.sources[i] = CONSTANT;
        shape.constants[i] = value.getBytes(UTF_8);
      } else {
        return null;
      }
    }
    return shape;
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
      } else if (slot == BETWEEN_EDGES) {
        columns[i].set(record, places[2 * edges[2 * i]] - 1, places[2 * edges[2 * i + 1]]);
      } else {
        batch.append(constants[i], 0, constants[i].length);
        columns[i].set(record, batch.free() - constants[i].length, batch.free());
      }
    }
    return true;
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
