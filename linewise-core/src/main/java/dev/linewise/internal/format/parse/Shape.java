package dev.linewise.internal.format.parse;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.linewise.internal.bytes.Literal;
import dev.linewise.internal.bytes.Window;
import dev.linewise.internal.format.Batch;
import dev.linewise.internal.format.Column;
import dev.linewise.internal.format.Frames;
import dev.linewise.internal.format.Mark;
import dev.linewise.internal.format.Syntax;
import dev.linewise.internal.format.parse.PlainValues.Hole;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A record with its values left out, and what the parser makes of such records.
 *
 * <p>That is found by experiment. Each hole is filled with a number of its own, and the parser
 * decodes the result: a field that comes back as one of these numbers is the value in that hole.
 */
final class Shape {
  /** What the number in each hole starts with. */
  private static final String MARKER = "908172";

  private static final int MISSING = -1;
  private static final int CONSTANT = -2;

  private final PlainValues values;

  /** The bytes before each hole, and after the last. */
  private final Literal[] pieces;

  /** For each column: the number of its hole, {@link #MISSING} or {@link #CONSTANT}. */
  private final int[] sources;

  private final byte[][] constants;

  /** In the record that was matched last: the start and the end of each hole. */
  private final int[] places;

  private Shape(PlainValues values, Literal[] pieces, int columns) {
    this.values = values;
    this.pieces = pieces;
    sources = new int[columns];
    constants = new byte[columns][];
    places = new int[2 * pieces.length];
  }

  /** Null if records like this one are malformed, or a field is more than one plain value. */
  static @Nullable Shape learn(
      Batch from, int record, Syntax syntax, PlainValues values, PartDecoder parser, int columns) {
    byte[] bytes = from.bytes();
    List<Hole> holes = values.holes(bytes, from.start(record), from.end(record));
    Literal[] pieces = new Literal[holes.size() + 1];
    Window filled = new Window(0);
    int at = from.start(record);
    for (int i = 0; i < pieces.length; i++) {
      boolean last = i == holes.size();
      byte[] piece = Arrays.copyOfRange(bytes, at, last ? from.end(record) : holes.get(i).start());
      if (holes.isEmpty() || new String(piece, UTF_8).contains(MARKER)) {
        return null;
      }
      pieces[i] = new Literal(piece, false);
      append(filled, piece);
      if (!last) {
        append(filled, (MARKER + i).getBytes(UTF_8));
        at = holes.get(i).end();
      }
    }
    Shape shape = new Shape(values, pieces, columns);
    return shape.findSources(filled, syntax, parser) ? shape : null;
  }

  /** Gives the record its fields if it has this shape, and plain values. */
  boolean decode(Batch batch, int record, Column[] columns) {
    byte[] bytes = batch.bytes();
    if (!matches(bytes, batch.start(record), batch.end(record))) {
      return false;
    }
    for (int i = 0; i < sources.length; i++) {
      int hole = sources[i];
      if (hole >= 0) {
        values.store(bytes, places[2 * hole], places[2 * hole + 1], columns[i], record);
      } else if (hole == MISSING) {
        columns[i].setMissing(record);
      } else {
        batch.append(constants[i], 0, constants[i].length);
        columns[i].set(record, batch.free() - constants[i].length, batch.free());
      }
    }
    return true;
  }

  private boolean matches(byte[] bytes, int start, int end) {
    int at = start;
    for (int i = 0; pieces[i].starts(bytes, at, end); i++) {
      at += pieces[i].length();
      if (i == pieces.length - 1) {
        return at == end;
      }
      places[2 * i] = at;
      at = values.end(bytes, at, end);
      if (at < 0) {
        break;
      }
      places[2 * i + 1] = at;
    }
    return false;
  }

  private boolean findSources(Window filled, Syntax syntax, PartDecoder parser) {
    Frames frames = new Frames();
    frames.add(filled.from, filled.to, 0);
    Batch probe = new Batch();
    probe.load(syntax, filled, filled.from, frames, Mark.ZERO);
    Column[] columns = new Column[sources.length];
    for (int i = 0; i < columns.length; i++) {
      columns[i] = new Column();
      columns[i].reserveSlices(1);
    }
    parser.decode(probe, Gathered.goodRecords(probe), columns);
    if (probe.goodCount() == 0) {
      return false;
    }
    for (int i = 0; i < columns.length; i++) {
      String value = columns[i].string(probe, 0);
      if (value == null) {
        sources[i] = MISSING;
      } else if (!value.contains(MARKER)) {
        sources[i] = CONSTANT;
        constants[i] = value.getBytes(UTF_8);
      } else if (value.lastIndexOf(MARKER) == 0 && value.chars().allMatch(Character::isDigit)) {
        sources[i] = Integer.parseInt(value.substring(MARKER.length()));
      } else {
        return false;
      }
    }
    return true;
  }

  private static void append(Window window, byte[] bytes) {
    window.ensureCapacity(window.to + bytes.length);
    System.arraycopy(bytes, 0, window.bytes, window.to, bytes.length);
    window.to += bytes.length;
  }
}
