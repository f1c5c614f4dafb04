package dev.linewise.internal.exec.split;

import dev.linewise.internal.bytes.Window;
import dev.linewise.internal.column.Frames;
import dev.linewise.internal.column.ScanPosition;
import dev.linewise.internal.query.Rows;
import org.jspecify.annotations.Nullable;

/** Hands out the records of one scan a batch at a time, so that the batch's columns stay small. */
public final class ScanParts {
  /** So many rows of a few columns stay in the cache. */
  private static final int MOST_ROWS = 8192;

  /** Short rows have far more cells than bytes, so the bytes of a scan do not bound these. */
  private static final int MOST_CELLS = 1 << 19;

  private final Rows rows;
  private final Frames part = new Frames();
  private Frames all = new Frames();
  private Window window = new Window(0);
  private ScanPosition before = ScanPosition.ZERO;
  private int start;
  private int done;
  private int count;

  public ScanParts(Rows rows) {
    this.rows = rows;
  }

  /**
   * Takes the frames of a scan that began at {@code start}, in the file that the rows have open.
   */
  public void open(Window window, int start, Frames frames, ScanPosition before) {
    this.window = window;
    this.start = start;
    this.before = before;
    all = frames;
    done = 0;
    count = frames.count;
  }

  /** Loads the next batch that has a record on the selected lines; false if there is none. */
  public boolean next() {
    while (done < count) {
      int first = done;
      int most = Math.max(1, Math.min(MOST_ROWS, MOST_CELLS / rows.width()));
      boolean whole =
          first == 0
              && (count <= most
                  || (rows.query().countOnly(rows.file()) && all.rejections.isEmpty()));
      done = whole ? count : Math.min(count, first + most);
      if (!whole) {
        part.copy(all, first, done);
      }
      if (rows.load(window, start, whole ? all : part, before.plusRecords(first))) {
        return true;
      }
    }
    return false;
  }

  /** Where the next batch starts; null if the scan has no more. */
  @Nullable ScanPosition rest() {
    return done == count
        ? null
        : before.plus(new ScanPosition(all.starts[done] - start, all.line(done), done, 0, 0));
  }
}
