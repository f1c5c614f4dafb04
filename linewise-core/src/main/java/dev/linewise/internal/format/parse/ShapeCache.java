package dev.linewise.internal.format.parse;

import dev.linewise.Option;
import dev.linewise.ReadOptions;
import dev.linewise.internal.format.Batch;
import dev.linewise.internal.format.Column;
import dev.linewise.internal.format.FieldDecoder;
import dev.linewise.internal.format.Syntax;
import java.util.BitSet;

/**
 * Spares the parser the records whose {@link Shape} it has seen. In most files a few shapes serve
 * nearly all records, and comparing bytes is several times faster than parsing them. Where shapes
 * do not help, they are tried ever more seldom.
 */
public final class ShapeCache implements FieldDecoder {
  private static final int MOST_SHAPES = 8;
  private static final int LONGEST_LEARNED = 16 << 10;

  /** Learning is like parsing a few dozen records, so this many must pass for each attempt. */
  private static final int RECORDS_PER_LESSON = 1024;

  private static final int LONGEST_REST = 64;

  private final Syntax syntax;
  private final PartDecoder parser;
  private final PlainValues values;

  /** Plain values are not checked for being UTF-8 here; all but raw data was before. */
  private final boolean enabled;

  /** The one used last comes first. */
  private final Shape[] shapes = new Shape[MOST_SHAPES];

  private int known;
  private int credit = MOST_SHAPES * RECORDS_PER_LESSON;
  private int batchesToRest;
  private int nextRest;

  public ShapeCache(Syntax syntax, PartDecoder parser, PlainValues values) {
    this.syntax = syntax;
    this.parser = parser;
    this.values = values;
    enabled = !syntax.options().is(Option.CHARSET, ReadOptions.RAW_CHARSET);
  }

  @Override
  public void decode(Batch batch, Column[] columns) {
    BitSet left;
    if (enabled && batchesToRest == 0) {
      credit = Math.min(MOST_SHAPES * RECORDS_PER_LESSON, credit + batch.size());
      left = decodeByShape(batch, columns);
      boolean helped = left.cardinality() <= batch.size() * 3L / 4;
      batchesToRest = helped ? 0 : nextRest;
      nextRest = helped ? 0 : Math.min(LONGEST_REST, 2 * nextRest + 1);
    } else {
      batchesToRest = Math.max(0, batchesToRest - 1);
      left = Gathered.goodRecords(batch);
    }
    if (!left.isEmpty()) {
      parser.decode(batch, left, columns);
    }
  }

  /** Returns the records that are left to the parser. */
  private BitSet decodeByShape(Batch batch, Column[] columns) {
    BitSet left = new BitSet();
    for (int record = 0, size = batch.size(); record < size; record++) {
      if (!batch.isRejected(record)
          && !(known > 0 && shapes[0].decode(batch, record, columns))
          && !decodeByOtherShape(batch, record, columns)) {
        left.set(record);
      }
    }
    return left;
  }

  private boolean decodeByOtherShape(Batch batch, int record, Column[] columns) {
    for (int i = 1; i < known; i++) {
      if (shapes[i].decode(batch, record, columns)) {
        putFirst(shapes[i], i);
        return true;
      }
    }
    if (credit < RECORDS_PER_LESSON || batch.end(record) - batch.start(record) > LONGEST_LEARNED) {
      return false;
    }
    credit -= RECORDS_PER_LESSON;
    Shape shape = Shape.learn(batch, record, syntax, values, parser, columns.length);
    if (shape == null || !shape.decode(batch, record, columns)) {
      return false;
    }
    known = Math.min(MOST_SHAPES, known + 1);
    putFirst(shape, known - 1);
    return true;
  }

  private void putFirst(Shape shape, int index) {
    System.arraycopy(shapes, 0, shapes, 1, index);
    shapes[0] = shape;
  }
}
