package dev.linewise.internal.exec.plan;

import dev.linewise.DataException;
import dev.linewise.internal.column.ScanPosition;
import dev.linewise.internal.exec.split.Checkpoint;
import dev.linewise.internal.exec.split.Split;
import dev.linewise.internal.io.codec.Restart;
import dev.linewise.internal.query.input.InputFile;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The confirmed positions of a file.
 *
 * @param checkpoints in file order, the first at the start of the data
 * @param end what the data holds in all; with a failure, what precedes that
 * @param failure what kept planning from the end. The last split's reader meets it again
 */
public record FilePlan(
    InputFile file,
    List<Checkpoint> checkpoints,
    ScanPosition end,
    @Nullable DataException failure) {

  public FilePlan orThrow() {
    if (failure != null) {
      throw failure;
    }
    return this;
  }

  /** Every physical line of the file. */
  public long lines() {
    return end.lines() + file.layout().footerLines();
  }

  /** The last checkpoint that no record of this line or a later one precedes. */
  public Checkpoint before(long line) {
    int index = lastWhere(at -> at.position().line() < line);
    if (checkpoints.get(index).restarts().isEmpty()) {
      return checkpoints.get(index);
    }
    List<Restart> restarts = new ArrayList<>();
    for (Checkpoint later : checkpoints.subList(index, checkpoints.size())) {
      restarts.addAll(later.restarts());
    }
    return checkpoints.get(index).with(restarts);
  }

  /**
   * The split for any range of a file that splits, or else for one between checkpoints. Its reader
   * counts on from the checkpoint before it.
   */
  public Split split(long from, long to) {
    Checkpoint first = checkpoints.get(lastWhere(at -> at.cut() <= from));
    Checkpoint last = checkpoints.get(lastWhere(at -> at.cut() <= to));
    ScanPosition arrival = to >= file.length() && failure == null ? end : null;
    boolean known = last.cut() == to && to > 0;
    List<Restart> restarts = new ArrayList<>(first.restarts());
    restarts.addAll(known ? last.restarts() : List.of());
    return new Split(file, from, to, first.with(restarts), known ? last.position() : arrival);
  }

  /**
   * Splits at about these cuts, the first 0 and the last the file's length. A cut moves back to a
   * checkpoint when one is near, so that readers start at once and can check where they arrive. In
   * a file that splits only at restart points, it must.
   */
  public List<Split> splits(long[] cuts) {
    List<Split> splits = new ArrayList<>();
    long from = 0;
    for (int i = 1; i < cuts.length; i++) {
      long cut = cuts[i];
      long to = cut;
      if (i < cuts.length - 1) {
        long near = checkpoints.get(lastWhere(at -> at.cut() <= cut)).cut();
        to = near > cuts[i - 1] || !file.layout().splits() ? near : cut;
      }
      if (to > from || i == cuts.length - 1) {
        splits.add(split(from, to));
        from = to;
      }
    }
    return splits;
  }

  /** One split from each checkpoint to the next. */
  List<Split> splitsAtCheckpoints() {
    long[] cuts = new long[checkpoints.size() + 1];
    for (int i = 0; i < cuts.length; i++) {
      cuts[i] = i < checkpoints.size() ? checkpoints.get(i).cut() : file.length();
    }
    return splits(cuts);
  }

  /** The index of the last checkpoint that passes a test which only earlier ones pass; else 0. */
  private int lastWhere(Predicate<Checkpoint> test) {
    int low = 0;
    int high = checkpoints.size() - 1;
    while (low < high) {
      int middle = (low + high + 1) >>> 1;
      if (test.test(checkpoints.get(middle))) {
        low = middle;
      } else {
        high = middle - 1;
      }
    }
    return low;
  }
}
