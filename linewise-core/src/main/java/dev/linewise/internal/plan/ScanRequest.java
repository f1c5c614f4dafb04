package dev.linewise.internal.plan;

import dev.linewise.DataException;
import dev.linewise.Option;
import dev.linewise.internal.bytes.Wire;
import dev.linewise.internal.format.Mark;
import dev.linewise.internal.format.RecordScanner;
import dev.linewise.internal.input.InputFile;
import dev.linewise.internal.read.FrameReader;
import dev.linewise.internal.storage.Storage;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * One task of planning: to scan a run of adjacent ranges of a file. It can run anywhere.
 *
 * @param cuts places in the file, with a range between each two
 * @param entry where to start, in bytes of data from the first cut; {@link #GUESS} if not known
 * @param confirmed whether the entry is certain, so that a record of any length is followed
 * @param groupLines for {@code lines-per-record}: above 0 to pass one group of this many lines, in
 *     place of the ranges; else {@link #AS_LINES} or {@link #AS_GROUPS}
 */
public record ScanRequest(
    InputFile file, long[] cuts, long entry, boolean confirmed, int groupLines) {
  static final long GUESS = -1;

  /** Each line counts as a record, and the scan fails at one that may make its group too long. */
  static final int AS_LINES = 0;

  static final int AS_GROUPS = -1;

  /** Where in the file the scan starts, for placing the task near its data. */
  public long from() {
    return cuts[0];
  }

  public long to() {
    return cuts[cuts.length - 1];
  }

  /** Scans, and returns one result for each range. */
  public List<ScanResult> run() {
    RecordScanner scanner = file.newScanner();
    long longestLine = Long.MAX_VALUE;
    if (scanner.groupSize() > 1 && groupLines != AS_GROUPS) {
      if (groupLines == AS_LINES) {
        longestLine = file.options().number(Option.MAX_RECORD_SIZE) / scanner.groupSize();
      }
      scanner = scanner.inGroupsOf(Math.max(1, groupLines));
    }
    List<ScanResult> results = new ArrayList<>();
    while (results.size() < cuts.length - 1) {
      long[] rest = Arrays.copyOfRange(cuts, results.size(), cuts.length);
      try (FrameReader reader = new FrameReader(file, scanner, rest)) {
        scanUntilLost(reader, rest.length - 1, longestLine, results);
      } catch (IOException e) {
        throw new DataException(file.name(), e);
      }
    }
    return results;
  }

  /** Adds the results of ranges up to and with the first whose exit cannot be found. */
  private void scanUntilLost(
      FrameReader reader, int ranges, long longestLine, List<ScanResult> results)
      throws IOException {
    boolean given = results.isEmpty() && entry != GUESS;
    if (given) {
      reader.start(entry, Mark.ZERO);
    } else if (!reader.startAtGuess(0)) {
      results.add(ScanResult.unknown(reader.drainTo(0)));
      return;
    }
    for (int range = 0; range < ranges; range++) {
      long rangeStart = range == 0 ? 0 : reader.end(range - 1);
      long entered = reader.place();
      Mark before = reader.mark();
      boolean arrived = false;
      boolean lost = false;
      String failure = null;
      LineGroups.Strides strides = new LineGroups.Strides(entered);
      while (!arrived && !lost) {
        arrived = groupLines > 0 ? reader.scanTo(entry + 1, true) : reader.scanPast(range, true);
        failure = reader.frames().failure;
        if (longestLine < Long.MAX_VALUE && strides.longest(reader) > longestLine) {
          failure = "a group of lines may be too long";
        }
        lost = failure != null || (!arrived && !(given && confirmed) && reader.overruns(range));
      }
      Mark passed = reader.mark().minus(before);
      boolean atEnd = reader.atEnd();
      long length = groupLines > 0 ? 0 : reader.drainTo(range) - rangeStart;
      results.add(
          lost && failure == null
              ? ScanResult.unknown(length)
              : new ScanResult(length, entered - rangeStart, passed, atEnd, failure));
      if (lost) {
        return;
      }
    }
  }

  public byte[] toBytes() {
    Wire.Writer out = new Wire.Writer();
    file.write(out);
    out.number(cuts.length);
    for (long cut : cuts) {
      out.number(cut);
    }
    return out.number(entry).flag(confirmed).number(groupLines).toBytes();
  }

  /**
   * Runs a request that came as {@link #toBytes}; {@link ScanResult#fromBytes} reads the answer.
   */
  public static byte[] run(byte[] request, Storage store) {
    Wire.Reader in = new Wire.Reader(request);
    InputFile file = InputFile.read(in, store);
    long[] cuts = new long[in.count()];
    Arrays.setAll(cuts, i -> in.number());
    return ScanResult.toBytes(
        new ScanRequest(file, cuts, in.number(), in.flag(), in.count()).run());
  }
}
