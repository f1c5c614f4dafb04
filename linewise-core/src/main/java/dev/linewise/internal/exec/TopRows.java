package dev.linewise.internal.exec;

import dev.linewise.internal.bytes.Window;
import dev.linewise.internal.column.Frames;
import dev.linewise.internal.column.ScanPosition;
import dev.linewise.internal.exec.split.Framer;
import dev.linewise.internal.exec.split.ScanDepth;
import dev.linewise.internal.exec.split.ScanParts;
import dev.linewise.internal.query.Query;
import dev.linewise.internal.query.Rows;
import dev.linewise.internal.query.input.InputFile;
import java.util.function.Predicate;

/** Looks at the first records of a file, which a pipe still gives to its reader afterwards. */
public final class TopRows {
  private static final int BYTES = 256 << 10;

  private TopRows() {}

  /** Whether some batch of them passes a test. Their faults are left for the read to report. */
  public static boolean anyMatch(InputFile file, Query query, Predicate<Rows> test) {
    Window top = file.peek(BYTES);
    ScanPosition start = file.layout().start();
    Rows rows = new Rows(query.withDepth(Query.Depth.ANY_FIELDS));
    rows.open(file);
    Frames frames = new Frames();
    new Framer(file.syntax(), file.newScanner())
        .scan(top, top.from, start, Long.MAX_VALUE, new ScanDepth(false, null), frames);
    ScanParts parts = new ScanParts(rows);
    parts.open(top, top.from, frames, start);
    while (parts.next()) {
      if (test.test(rows)) {
        return true;
      }
    }
    return false;
  }
}
