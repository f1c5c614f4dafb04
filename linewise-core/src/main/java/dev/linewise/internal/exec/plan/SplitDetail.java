package dev.linewise.internal.exec.plan;

import dev.linewise.Option;
import dev.linewise.ReadOptions;
import dev.linewise.internal.column.OnError;
import dev.linewise.internal.query.BuiltInColumn;
import dev.linewise.internal.query.Query;
import dev.linewise.internal.query.input.InputFile;

/** What a query needs of a file's splits, which decides how much planning the file gets. */
public enum SplitDetail {
  /** Only the top is read, so the file stays whole. */
  TOP,
  /** As {@link #RECORDS}, and so little is done with each that only decompressing takes time. */
  COUNT,
  /** The right records, whatever their line and record numbers. */
  RECORDS,
  /** Line and record numbers. A file of one split has those without planning. */
  NUMBERS,
  /** Numbers, and what the whole file holds: the end of its last split, unless it has a failure. */
  TOTALS;

  /** Reading this many records from the top of a file is quicker than planning it. */
  private static final long FEW = 100_000;

  /**
   * The policy of every engine. Going on past bad records takes numbers, or each task that met one
   * would count the lines above it. So does {@code index-dir}, which asks for an index.
   *
   * @param mostRecords how many records from the file's top are enough for the query
   */
  public static SplitDetail of(InputFile file, Query query, long mostRecords) {
    if (mostRecords <= FEW || query.lastLine() <= FEW) {
      return TOP;
    }
    ReadOptions options = file.options();
    boolean numbers =
        !query.hasAllLines()
            || OnError.of(options) != OnError.FAIL
            || options.isSet(Option.INDEX_DIR)
            || query.builtInsIn(file).stream().anyMatch(BuiltInColumn::isCounted);
    return numbers ? NUMBERS : query.depth() == Query.Depth.COUNT ? COUNT : RECORDS;
  }
}
