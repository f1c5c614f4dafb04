package dev.linewise.internal.exec.plan;

import dev.linewise.DataException;
import dev.linewise.internal.bytes.Window;
import dev.linewise.internal.exec.split.Split;
import dev.linewise.internal.exec.split.SplitReader;
import dev.linewise.internal.format.RecordScanner;
import dev.linewise.internal.query.Query;
import dev.linewise.internal.query.input.InputFile;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/**
 * Spares planning for a query that reads no numbers. Where records may span lines, as in CSV, each
 * cut moves on to where the bytes after it show for certain that a record starts.
 */
final class CertainCuts {
  private static final int FIRST_LOOK = 4 << 10;
  private static final int LAST_LOOK = 256 << 10;
  private static final int NOWHERE = -1;

  private CertainCuts() {}

  /** Unnumbered splits that start just after these cuts; none if any start is in doubt. */
  static List<Split> splits(InputFile file, long[] cuts, int threads) {
    if (!file.isPlain()) {
      return List.of();
    }
    if (Split.needsNoConfirming(file)) {
      return unnumbered(file, cuts);
    }
    long[] moved = cuts.clone();
    IntPredicate move =
        i -> {
          moved[i] = certainStart(file, cuts[i], cuts[i + 1]) - 1;
          return moved[i] > 0;
        };
    // One look tells most files that have no such places.
    if (!move.test(1) || !all(2, cuts.length - 1, threads, move)) {
      return List.of();
    }
    List<Split> splits = unnumbered(file, moved);
    return all(1, splits.size(), threads, i -> guessesItsStart(splits.get(i))) ? splits : List.of();
  }

  private static List<Split> unnumbered(InputFile file, long[] cuts) {
    return IntStream.range(1, cuts.length)
        .mapToObj(i -> Split.unnumbered(file, cuts[i - 1], cuts[i]))
        .toList();
  }

  /** Where a record starts between two places, or {@link #NOWHERE}. */
  private static long certainStart(InputFile file, long cut, long nextCut) {
    long from = Math.max(cut, file.layout().start().offset());
    long most = Math.min(LAST_LOOK, nextCut - from);
    Window window = new Window(0);
    try (InputStream in = file.source().open(from, file.length())) {
      for (boolean more = true; more && window.size() < most; ) {
        more = window.fill(in, (int) Math.min(most - window.size(), FIRST_LOOK + window.size()));
        int start = file.newScanner().certainStart(window.bytes, 0, window.limit());
        if (start != RecordScanner.NO_GUESS) {
          return from + start;
        }
      }
      return NOWHERE;
    } catch (IOException e) {
      throw new DataException(file.name(), e);
    }
  }

  /**
   * Whether the split's reader starts at its certain start. It still guesses, and may pass over a
   * first record that looks wrong.
   */
  private static boolean guessesItsStart(Split split) {
    try (SplitReader reader = new SplitReader(split, Query.counting(), bad -> {})) {
      return reader.position().offset() == split.from() + 1;
    }
  }

  private static boolean all(int from, int to, int threads, IntPredicate test) {
    return !Parallel.map(IntStream.range(from, to).boxed().toList(), threads, test::test)
        .contains(false);
  }
}
