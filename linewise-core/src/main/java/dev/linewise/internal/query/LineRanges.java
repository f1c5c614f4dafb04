package dev.linewise.internal.query;

import dev.linewise.internal.bytes.Wire;
import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * Lines of a file, as ranges with both ends. A negative end counts from the last line, which is -1.
 */
public final class LineRanges implements Serializable {
  private static final long serialVersionUID = 1;

  public static final LineRanges ALL = of(1, Long.MAX_VALUE);

  /**
   * Each range's first and last line. Unless some count from the end, they rise and do not touch.
   */
  private final long[] ends;

  private LineRanges(long[] ends) {
    this.ends = ends;
  }

  /** One range, which is empty if it ends before it starts. */
  public static LineRanges of(long first, long last) {
    return new LineRanges(new long[] {first, last});
  }

  /** The lines in any of these ranges, each a first and a last line. */
  public static LineRanges union(List<long[]> ranges) {
    long[] ends = new long[2 * ranges.size()];
    for (int i = 0; i < ends.length; i++) {
      ends[i] = ranges.get(i / 2)[i % 2];
    }
    LineRanges given = new LineRanges(ends);
    return given.countsFromEnd() ? given : given.in(Long.MAX_VALUE);
  }

  public boolean countsFromEnd() {
    for (long end : ends) {
      if (end < 0) {
        return true;
      }
    }
    return false;
  }

  /** These lines, counted from the top of a file that has this many. */
  public LineRanges in(long lines) {
    TreeMap<Long, Long> sorted = new TreeMap<>();
    for (int i = 0; i < size(); i++) {
      long first = first(i) < 0 ? Math.max(1, lines + 1 + first(i)) : first(i);
      long last = last(i) < 0 ? lines + 1 + last(i) : last(i);
      if (first <= last) {
        sorted.put(first, Math.max(last, sorted.getOrDefault(first, last)));
      }
    }
    long[] merged = new long[2 * sorted.size()];
    int used = 0;
    for (Map.Entry<Long, Long> range : sorted.entrySet()) {
      if (used == 0 || range.getKey() - 1 > merged[used - 1]) {
        merged[used] = range.getKey();
        used += 2;
      }
      merged[used - 1] = Math.max(merged[used - 1], range.getValue());
    }
    return used == 0 ? of(1, 0) : new LineRanges(Arrays.copyOf(merged, used));
  }

  /** The number of ranges, at least 1. */
  public int size() {
    return ends.length / 2;
  }

  public long first(int range) {
    return ends[2 * range];
  }

  public long last(int range) {
    return ends[2 * range + 1];
  }

  /** The ranges from index {@code from} up to {@code to}. */
  public LineRanges slice(int from, int to) {
    return new LineRanges(Arrays.copyOfRange(ends, 2 * from, 2 * to));
  }

  @Override
  public String toString() {
    return Arrays.toString(ends);
  }

  public void write(Wire.Writer out) {
    out.number(ends.length);
    for (long end : ends) {
      out.number(end);
    }
  }

  public static LineRanges read(Wire.Reader in) {
    long[] ends = new long[in.count()];
    Arrays.setAll(ends, i -> in.number());
    return new LineRanges(ends);
  }

  /** Whether it has any of the lines from {@code first} to {@code last}. */
  public boolean overlaps(long first, long last) {
    for (int i = 0; i < size(); i++) {
      if (first(i) <= last && first <= last(i)) {
        return true;
      }
    }
    return false;
  }
}
