package dev.linewise.internal.io.codec;

import dev.linewise.internal.io.DataFile;
import java.util.ArrayList;
import java.util.List;

/**
 * The restart points that one pass keeps: far enough apart, and small enough in all. One thread
 * finds them while another asks.
 */
public final class Restarts {
  /** The points of an index take less than one part in this many of their file. */
  private static final long INDEX_SHARE = 112;

  /** Nor more than this, since whoever reads the file holds them all. */
  private static final long LARGEST_INDEX = 128 << 20;

  /** About how many bytes a point takes in an index, beside its state. */
  private static final int OVERHEAD = 32;

  private final long spacing;
  private final long share;
  private final List<Restart> points = new ArrayList<>(List.of(Restart.FIRST));
  private final List<Long> offsets = new ArrayList<>(List.of(0L));
  private long room;
  private long due;

  /**
   * @param spacing the fewest bytes of the file between two points
   * @param forIndex whether the points will be saved
   */
  public Restarts(DataFile file, long spacing, boolean forIndex) {
    this.spacing = spacing;
    share = forIndex ? Math.max(INDEX_SHARE, file.length() / LARGEST_INDEX) : 0;
    room = forIndex ? file.length() / share : Long.MAX_VALUE;
    due = spacing;
  }

  /** The first place in the file where another point is wanted. */
  long due() {
    return due;
  }

  /** Keeps the point if it is wanted. {@code offset} is the bytes of data before it. */
  synchronized void offer(Restart point, long offset) {
    int size = point.state().length + OVERHEAD;
    if (point.cut() >= due) {
      due = point.cut() + Math.max(spacing, size * share);
      if (size <= room) {
        room -= size;
        points.add(point);
        offsets.add(offset);
      }
    }
  }

  /** How many are known so far, the file's start among them. */
  public synchronized int count() {
    return points.size();
  }

  public synchronized Restart point(int index) {
    return points.get(index);
  }

  /** The bytes of data before a point. */
  public synchronized long offset(int index) {
    return offsets.get(index);
  }
}
