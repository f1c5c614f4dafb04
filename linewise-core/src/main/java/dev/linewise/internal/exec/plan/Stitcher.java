package dev.linewise.internal.exec.plan;

import dev.linewise.DataException;
import dev.linewise.internal.column.ScanPosition;
import dev.linewise.internal.exec.plan.RangeScan.Survey;
import dev.linewise.internal.exec.split.Checkpoint;
import dev.linewise.internal.exec.split.ReadFailure;
import dev.linewise.internal.query.input.InputFile;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Confirms the ranges of one file in order, over as many rounds of scans as it takes.
 *
 * <p>The first round guesses. The next two rescan, side by side, each range that does not start
 * where the one before it ended. Besides, every round scans on from the last confirmed place, four
 * times as far as the round before. So even if every guess is wrong, a file is read at most four
 * times, in a number of rounds that grows with the logarithm of its size.
 */
final class Stitcher {
  private static final int SPECULATIVE_ROUNDS = 2;

  private final InputFile file;
  private final @Nullable Survey survey;
  private final int rangesPerTask;

  private final List<RangeResult> guesses = new ArrayList<>();
  private final Map<Integer, List<RangeResult>> rescans = new HashMap<>();
  private final List<Checkpoint> checkpoints = new ArrayList<>();
  private long[] cuts;
  private int round;

  /** The first range that is not confirmed, and the offset at which its data starts. */
  private int next;

  private long nextOffset;
  private ScanPosition confirmed;
  private boolean atEnd;
  private @Nullable DataException failure;

  Stitcher(InputFile file, long[] cuts, int rangesPerTask) {
    this(file, cuts, rangesPerTask, null);
  }

  /** For a file whose cuts are found by one scan of all of it, which needs no guess. */
  Stitcher(InputFile file, Survey survey) {
    this(file, new long[] {0, file.length()}, 1, survey);
  }

  private Stitcher(InputFile file, long[] cuts, int rangesPerTask, @Nullable Survey survey) {
    this.survey = survey;

    this.file = file;
    this.cuts = cuts;
    this.rangesPerTask = rangesPerTask;
    confirmed = file.layout().start();
  }

  /** The scans of the next round; none once the file is planned. */
  List<RangeScan> requests() {
    List<RangeScan> requests = new ArrayList<>();
    if (round == 0) {
      for (int range = 0; range < ranges(); range += rangesPerTask) {
        long entry = range == 0 ? confirmed.offset() : RangeScan.GUESS;
        requests.add(request(range, rangesPerTask, entry, range == 0));
      }
    } else if (!isDone()) {
      int certain = (int) Math.min(ranges() - next, 1L << Math.min(40, 2 * (round - 1)));
      requests.add(request(next, certain, confirmed.offset() - nextOffset, true));
      if (round <= SPECULATIVE_ROUNDS) {
        addSpeculativeRescans(next + certain, requests);
      }
    }
    round++;
    return requests;
  }

  void accept(RangeScan request, List<RangeResult> results) {
    if (round == 1) {
      guesses.addAll(results);
      if (survey != null) {
        cuts = new long[results.size() + 1];
        Arrays.setAll(
            cuts, i -> i < results.size() ? results.get(i).restarts().get(0).cut() : file.length());
      }
      return;
    }
    int range = Arrays.binarySearch(cuts, request.cuts()[0]);
    for (RangeResult result : results) {
      rescans.computeIfAbsent(range++, key -> new ArrayList<>()).add(result);
    }
  }

  /** Confirms as many ranges as the scans so far allow. */
  void stitch() {
    while (!isDone()) {
      long entry = confirmed.offset() - nextOffset;
      long length = guesses.get(next).length();
      boolean passedOver = entry > length;
      RangeResult result = passedOver ? null : resultFrom(next, entry);
      if (result == null && !passedOver) {
        return;
      }
      if (result != null) {
        checkpoints.add(
            checkpoints.isEmpty()
                ? Checkpoint.first(file).with(guesses.get(0).restarts())
                : new Checkpoint(cuts[next], entry, confirmed, result.restarts()));
        confirmed = confirmed.plus(result.passed());
        atEnd = result.atEnd();
        failure =
            ReadFailure.at(
                file,
                confirmed,
                result.failure(),
                atEnd,
                Long.MAX_VALUE,
                LongUnaryOperator.identity());
      }
      nextOffset += length;
      next++;
    }
  }

  FilePlan plan() {
    if (checkpoints.isEmpty() || (!atEnd && failure == null)) {
      throw file.changed();
    }
    return new FilePlan(file, checkpoints, confirmed, failure);
  }

  private boolean isDone() {
    return atEnd || failure != null || next == ranges();
  }

  private int ranges() {
    return cuts.length - 1;
  }

  /**
   * Assumes that each unconfirmed range ends where its last scan did, and asks for a scan of the
   * next range from there, unless one has been made.
   */
  private void addSpeculativeRescans(int firstRange, List<RangeScan> requests) {
    long entry = -1;
    for (int range = next; range < ranges(); range++) {
      long length = guesses.get(range).length();
      if (entry > length) {
        entry -= length;
        continue;
      }
      RangeResult result = entry < 0 ? null : resultFrom(range, entry);
      if (result == null) {
        if (entry >= 0 && range >= firstRange) {
          requests.add(request(range, 1, entry, false));
        }
        List<RangeResult> later = rescans.getOrDefault(range, List.of());
        result = later.isEmpty() ? guesses.get(range) : later.get(later.size() - 1);
      }
      boolean exited = result.entry() >= 0 && result.failure() == null && !result.atEnd();
      entry = exited ? result.entry() + result.passed().offset() - length : -1;
    }
  }

  private @Nullable RangeResult resultFrom(int range, long entry) {
    if (guesses.get(range).entry() == entry) {
      return guesses.get(range);
    }
    for (RangeResult result : rescans.getOrDefault(range, List.of())) {
      if (result.entry() == entry) {
        return result;
      }
    }
    return null;
  }

  private RangeScan request(int range, int count, long entry, boolean certain) {
    int end = (int) Math.min(ranges(), (long) range + count);
    return new RangeScan(file, Arrays.copyOfRange(cuts, range, end + 1), entry, certain, survey);
  }
}
