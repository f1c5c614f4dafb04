package dev.linewise.internal.exec.plan;

import dev.linewise.internal.bytes.Wire;
import dev.linewise.internal.column.ScanPosition;
import dev.linewise.internal.io.codec.Restart;
import dev.linewise.internal.problem.Problem;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a scan of one range found. It holds only if its entry turns out to be right.
 *
 * @param length the bytes of data that the range owns
 * @param entry where the scan started, from the start of that data; -1 if it came to nothing
 * @param passed what lies between the entry and the first boundary past the range
 * @param atEnd whether the file's data ends there
 * @param failure why the scan could not get further than {@code passed}
 * @param restarts the point at which the range starts, if the scan found that too; else none
 */
public record RangeResult(
    long length,
    long entry,
    ScanPosition passed,
    boolean atEnd,
    @Nullable Problem failure,
    List<Restart> restarts) {
  public RangeResult(
      long length, long entry, ScanPosition passed, boolean atEnd, @Nullable Problem failure) {
    this(length, entry, passed, atEnd, failure, List.of());
  }

  RangeResult startingAt(Restart point) {
    return new RangeResult(length, entry, passed, atEnd, failure, List.of(point));
  }

  static RangeResult unknown(long length) {
    return new RangeResult(length, -1, ScanPosition.ZERO, false, null);
  }

  static byte[] toBytes(List<RangeResult> results) {
    Wire.Writer out = new Wire.Writer().number(results.size());
    for (RangeResult result : results) {
      result.passed.write(out.number(result.length).number(result.entry));
      out.flag(result.atEnd).flag(result.failure != null);
      if (result.failure != null) {
        result.failure.write(out);
      }
      Restart.write(result.restarts, out);
    }
    return out.toBytes();
  }

  public static List<RangeResult> fromBytes(byte[] bytes) {
    Wire.Reader in = new Wire.Reader(bytes);
    int count = in.count();
    List<RangeResult> results = new ArrayList<>(count);
    for (int i = 0; i < count; i++) {
      results.add(
          new RangeResult(
              in.number(),
              in.number(),
              ScanPosition.read(in),
              in.flag(),
              in.flag() ? Problem.read(in) : null,
              Restart.read(in)));
    }
    return results;
  }
}
