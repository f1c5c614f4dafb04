package dev.linewise.internal.format.parse;

import dev.linewise.Option;
import dev.linewise.ReadOptions;
import dev.linewise.internal.format.Batch;
import dev.linewise.internal.format.Column;
import dev.linewise.internal.format.FieldDecoder;
import dev.linewise.internal.format.Syntax;
import dev.linewise.internal.format.parse.Context.Way;
import dev.linewise.internal.format.parse.Outline.Hole;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Spares the parser the records that are made of pieces it has already accepted, each in the same
 * {@link Context}. A few hundred pieces serve nearly all records of most files, and comparing bytes
 * is several times faster than parsing them. Where that does not help, it is tried ever more
 * seldom.
 */
public final class ShapeCache implements FieldDecoder {
  private static final int LARGEST_GRAPH = 4 << 20;
  private static final int LONGEST_LEARNED = 16 << 10;

  /** Learning is like parsing a dozen records, so this many must pass for each lesson. */
  private static final int LESSON = 128;

  private static final int FAILED_LESSON = 8 * LESSON;
  private static final int MOST_CREDIT = 256 * LESSON;
  private static final int LONGEST_REST = 64;

  private final Syntax syntax;
  private final PartDecoder parser;
  private final Outliner outliner;
  private final PlainValues values;

  /** Plain values are not checked for being UTF-8 here; all but raw data was before. */
  private final boolean enabled;

  private Context start = new Context();

  /** In the record that was matched last: the start and the end of the hole in each slot. */
  private int[] places = {};

  private int credit = MOST_CREDIT;
  private int batchesToRest;
  private int nextRest;

  public ShapeCache(Syntax syntax, PartDecoder parser, Outliner outliner, PlainValues values) {
    this.syntax = syntax;
    this.parser = parser;
    this.outliner = outliner;
    this.values = values;
    enabled = !syntax.options().is(Option.CHARSET, ReadOptions.RAW_CHARSET);
  }

  @Override
  public void decode(Batch batch, Column[] columns) {
    BitSet left;
    if (enabled && batchesToRest == 0) {
      credit = Math.min(MOST_CREDIT, credit + batch.size());
      left = decodeByShape(batch, columns);
      boolean helped = left.cardinality() <= batch.size() * 3L / 4;
      batchesToRest = helped ? 0 : nextRest;
      nextRest = helped ? 0 : Math.min(LONGEST_REST, 2 * nextRest + 1);
    } else {
      batchesToRest = Math.max(0, batchesToRest - 1);
      left = PartDecoder.goodRecords(batch);
    }
    if (!left.isEmpty()) {
      parser.decode(batch, left, columns);
    }
  }

  /** Returns the records that are left to the parser. */
  private BitSet decodeByShape(Batch batch, Column[] columns) {
    BitSet left = new BitSet();
    BitSet unknown = new BitSet();
    for (int record = 0, size = batch.size(); record < size; record++) {
      if (!batch.isRejected(record)) {
        Shape shape = match(batch.bytes(), batch.start(record), batch.end(record));
        if (shape == null) {
          unknown.set(record);
        } else if (!shape.store(batch, record, places, values, columns)) {
          left.set(record);
        }
      }
    }
    // Apart from the loop above, which is compiled sooner and better without it.
    for (int record = unknown.nextSetBit(0); record >= 0; record = unknown.nextSetBit(record + 1)) {
      Shape shape = matchOrLearn(batch, record, columns.length);
      if (shape == null || !shape.store(batch, record, places, values, columns)) {
        left.set(record);
      }
    }
    return left;
  }

  /** Follows the graph through a record, and notes the places of its holes. */
  private @Nullable Shape match(byte[] bytes, int from, int to) {
    int[] holes = places;
    int at = from;
    Way way = start.firstWay;
    while (way != null) {
      if (!way.literal.starts(bytes, at, to)) {
        way = way.otherwise;
        continue;
      }
      at += way.literal.length();
      Context next = way.to;
      if (next.shape != null) {
        return at == to ? next.shape : null;
      }
      holes[2 * next.slot] = at;
      at = next.kind == Context.Kind.EDGE ? at : values.end(bytes, at, to, way.last);
      if (at < 0) {
        return null;
      }
      holes[2 * next.slot + 1] = at;
      way = next.firstWay;
    }
    return null;
  }

  private @Nullable Shape matchOrLearn(Batch batch, int record, int columns) {
    int from = batch.start(record);
    int to = batch.end(record);
    Shape shape = match(batch.bytes(), from, to);
    if (shape == null && credit >= LESSON && to - from <= LONGEST_LEARNED) {
      shape = learn(batch.bytes(), from, to, columns) ? match(batch.bytes(), from, to) : null;
      credit -= shape == null ? FAILED_LESSON : LESSON;
    }
    return shape;
  }

  private boolean learn(byte[] bytes, int from, int to, int columns) {
    if (start.graphSize() > LARGEST_GRAPH) {
      start = new Context();
    }
    Outline outline = new Outline(start);
    if (!outliner.outline(bytes, from, to, outline)) {
      return false;
    }
    List<Hole> holes = outline.holes;
    List<byte[]> pieces = new ArrayList<>();
    int at = from;
    for (Hole hole : holes) {
      pieces.add(Arrays.copyOfRange(bytes, at, hole.start()));
      at = hole.end();
    }
    pieces.add(Arrays.copyOfRange(bytes, at, to));
    Shape shape = Shape.of(pieces, holes, syntax, parser, columns);
    if (shape == null) {
      return false;
    }
    Context end = outline.context.then(Context.Kind.END);
    end.shape = shape;
    places = new int[Math.max(places.length, 2 * end.slot + 2)];
    Context before = start;
    for (int i = 0; i < pieces.size(); i++) {
      Context after = i < holes.size() ? holes.get(i).context() : end;
      before.connect(pieces.get(i), after);
      before = after;
    }
    return true;
  }
}
