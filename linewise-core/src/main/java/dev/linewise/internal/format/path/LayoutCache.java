package dev.linewise.internal.format.path;

import dev.linewise.internal.format.Batch;

/** Decides when {@link Layouts} are tried and learned, so that they cost little where they fail. */
final class LayoutCache {
  /** Learning a record costs as much as parsing ten, so this many records pay for one lesson. */
  private static final int LESSON = 128;

  private static final int FAILED_LESSON = 8 * LESSON;
  private static final int MOST_CREDIT = 512 * LESSON;

  /** After a batch in which most records had to be parsed, this many go straight to the parser. */
  private static final int REST = 16;

  private final TreeParser parser;
  private final Wanted.Places places;
  private final Wanted top;
  private final Layouts layouts;
  private final LayoutLearner learner;

  private int credit = MOST_CREDIT;
  private int batchesToRest;

  /** In the last batch that was tried: its misses less its hits. */
  private int surplusMisses;

  LayoutCache(
      TreeParser parser, Layouts.Values values, Wanted.Places places, Wanted top, RowMaker rows) {
    this.parser = parser;
    this.places = places;
    this.top = top;
    layouts = new Layouts(parser, values, rows);
    learner = new LayoutLearner(layouts, parser.tree, places.plain, rows, rows.columnCount());
  }

  /** Called once for each batch. */
  boolean isWorthTrying(Batch batch) {
    if (surplusMisses > 0 && credit < LESSON) {
      batchesToRest = REST;
    }
    surplusMisses = 0;
    if (batchesToRest > 0) {
      batchesToRest--;
      return false;
    }
    surplusMisses = -batch.size();
    credit = Math.min(MOST_CREDIT, credit + batch.size());
    return true;
  }

  boolean read(Batch batch, int record) {
    return layouts.read(batch, record);
  }

  /** Takes a good record whose layout was not known. */
  void learn(Batch batch, int record) {
    surplusMisses += 2;
    int start = batch.start(record);
    int end = batch.end(record);
    if (!learner.hasRoomFor(end - start)) {
      credit = Math.max(0, credit - LESSON);
    } else if (credit >= LESSON) {
      int root = parser.parse(batch, record, places.everything.anyName(), false);
      credit -= learner.learn(root, top, start, end) ? LESSON : FAILED_LESSON;
    }
  }
}
