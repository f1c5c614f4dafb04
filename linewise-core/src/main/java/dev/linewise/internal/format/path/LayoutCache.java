package dev.linewise.internal.format.path;

import dev.linewise.internal.column.Batch;
import dev.linewise.internal.format.KnownLayouts;
import org.jspecify.annotations.Nullable;

/**
 * Decides when {@link RecordLayouts} are tried and learned, so that they cost little where they
 * fail.
 *
 * <p>Each record that is tried earns one credit, and learning a layout spends many. A file of a few
 * layouts learns them all from its first records. One whose records all differ soon runs out of
 * credit, and most of its batches then go straight to the parser.
 */
final class LayoutCache {
  /** Learning takes as long as parsing ten records, so at this price it adds under a tenth. */
  private static final int LEARNING_COST = 128;

  private static final int FAILED_LEARNING_COST = 8 * LEARNING_COST;
  private static final int MOST_CREDIT = 512 * LEARNING_COST;

  /** Without credit, a batch of mostly unknown layouts sends this many batches to the parser. */
  private static final int UNTRIED_BATCHES = 16;

  private final TreeParser parser;
  private final PathTrie trie;
  private final TrieNode top;
  private final RecordLayouts layouts;
  private final LayoutRows known;
  private final LayoutLearner learner;

  private int credit = MOST_CREDIT;
  private int untriedBatchesLeft;

  /** In the last batch that was tried: its misses less its hits. */
  private int surplusMisses;

  LayoutCache(
      TreeParser parser,
      RecordLayouts.Values values,
      PathTrie trie,
      TrieNode top,
      RowMaker rows,
      boolean loneCr) {
    this.parser = parser;
    this.trie = trie;
    this.top = top;
    layouts = new RecordLayouts(parser, values, rows.ofRow, loneCr);
    known = new LayoutRows(layouts, values, parser.tree, rows);
    learner = new LayoutLearner(layouts, parser.tree, trie, rows, rows.columnCount());
  }

  /** Called once for each batch. */
  boolean isWorthTrying(Batch batch) {
    if (surplusMisses > 0 && credit < LEARNING_COST) {
      untriedBatchesLeft = UNTRIED_BATCHES;
    }
    surplusMisses = 0;
    if (untriedBatchesLeft > 0) {
      untriedBatchesLeft--;
      return false;
    }
    surplusMisses = -batch.size();
    credit = Math.min(MOST_CREDIT, credit + batch.size());
    return true;
  }

  /** What a scanner should try; null while most records fit no layout. */
  @Nullable KnownLayouts forScanner() {
    return surplusMisses < 0 ? layouts : null;
  }

  /** As {@link LayoutRows#read}. */
  int read(Batch batch, int from) {
    return known.read(batch, from);
  }

  /** Takes a good record whose layout was not known. */
  void learn(Batch batch, int record) {
    surplusMisses += 2;
    int start = batch.start(record);
    int end = batch.end(record);
    if (!learner.hasRoomFor(end - start)) {
      credit = Math.max(0, credit - LEARNING_COST);
    } else if (credit >= LEARNING_COST) {
      int size = parser.tree.size();
      int root = parser.parse(batch, record, trie.everything.anyName(), true);
      credit -= learner.learn(root, top, start, end) ? LEARNING_COST : FAILED_LEARNING_COST;
      parser.tree.truncate(size);
    }
  }
}
