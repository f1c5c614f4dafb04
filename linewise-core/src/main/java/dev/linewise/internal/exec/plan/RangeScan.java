package dev.linewise.internal.exec.plan;

import dev.linewise.DataException;
import dev.linewise.internal.bytes.Wire;
import dev.linewise.internal.column.ScanPosition;
import dev.linewise.internal.exec.split.FrameReader;
import dev.linewise.internal.exec.split.ScanDepth;
import dev.linewise.internal.exec.split.Split;
import dev.linewise.internal.format.RecordScanner;
import dev.linewise.internal.io.codec.Restarts;
import dev.linewise.internal.io.storage.Storage;
import dev.linewise.internal.problem.Problem;
import dev.linewise.internal.query.input.InputFile;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntSupplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * One task of planning: to scan a run of adjacent ranges of a file. It can run anywhere.
 *
 * @param cuts places in the file, with a range between each two
 * @param entry where to start, in bytes of data from the first cut; {@link #GUESS} if not known
 * @param confirmed whether the entry is certain, so that a record of any length is followed
 * @param survey if given, the one range is a whole file, and is cut at the restart points in it
 */
public record RangeScan(
    InputFile file, long[] cuts, long entry, boolean confirmed, @Nullable Survey survey) {
  static final long GUESS = -1;

  /** Which restart points to keep, as {@link Restarts} takes it. */
  public record Survey(long spacing, boolean forIndex) {}

  /** The part of its file that the scan reads, for sizing its task and placing it near its data. */
  public Split place() {
    return new Split(file, cuts[0], cuts[cuts.length - 1], null, null);
  }

  /** Scans, and returns one result for each range. */
  public List<RangeResult> run() {
    if (survey != null) {
      return survey(new Restarts(file.file(), survey.spacing, survey.forIndex));
    }
    RecordScanner scanner = file.newScanner();

    List<RangeResult> results = new ArrayList<>();
    while (results.size() < cuts.length - 1) {
      long[] rest = Arrays.copyOfRange(cuts, results.size(), cuts.length);
      try (FrameReader reader = new FrameReader(file, scanner, rest)) {
        scanUntilLost(reader, () -> rest.length - 1, results);
      } catch (IOException e) {
        throw new DataException(file.name(), e);
      }
    }
    return results;
  }

  private List<RangeResult> survey(Restarts found) {
    List<RangeResult> results = new ArrayList<>();
    try (FrameReader reader = FrameReader.surveying(file, found)) {
      scanUntilLost(reader, found::count, results);
    } catch (IOException e) {
      throw new DataException(file.name(), e);
    }
    return IntStream.range(0, results.size())
        .mapToObj(i -> results.get(i).startingAt(found.point(i)))
        .toList();
  }

  /** Adds the results of ranges up to and with the first whose exit cannot be found. */
  private void scanUntilLost(FrameReader reader, IntSupplier ranges, List<RangeResult> results)
      throws IOException {
    boolean given = results.isEmpty() && entry != GUESS;
    if (given) {
      reader.start(entry, ScanPosition.ZERO);
    } else if (!reader.startAtGuess(0)) {
      results.add(RangeResult.unknown(reader.drainTo(0)));
      return;
    }
    for (int range = 0; range < ranges.getAsInt(); range++) {
      long rangeStart = range == 0 ? 0 : reader.end(range - 1);
      long entered = reader.place();
      ScanPosition before = reader.position();
      boolean arrived = false;
      boolean lost = false;
      Problem failure = null;

      while (!arrived && !lost) {
        arrived = reader.scanPast(range, ScanDepth.COUNT);
        failure = reader.frames().end().failure();

        lost = failure != null || (!arrived && !(given && confirmed) && reader.overruns(range));
      }
      ScanPosition passed = reader.position().minus(before);
      boolean atEnd = reader.atEnd();
      long length = reader.drainTo(range) - rangeStart;
      results.add(
          lost && failure == null
              ? RangeResult.unknown(length)
              : new RangeResult(length, entered - rangeStart, passed, atEnd, failure));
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
    out.number(entry).flag(confirmed).flag(survey != null);
    return (survey == null ? out : out.number(survey.spacing).flag(survey.forIndex)).toBytes();
  }

  /**
   * Runs a request that came as {@link #toBytes}; {@link RangeResult#fromBytes} reads the answer.
   */
  public static byte[] run(byte[] request, Storage storage) {
    Wire.Reader in = new Wire.Reader(request);
    InputFile file = InputFile.read(in, storage);
    long[] cuts = new long[in.count()];
    Arrays.setAll(cuts, i -> in.number());
    return RangeResult.toBytes(
        new RangeScan(
                file,
                cuts,
                in.number(),
                in.flag(),
                in.flag() ? new Survey(in.number(), in.flag()) : null)
            .run());
  }
}
