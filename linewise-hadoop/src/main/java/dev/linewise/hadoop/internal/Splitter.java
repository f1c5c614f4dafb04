package dev.linewise.hadoop.internal;

import static java.util.Objects.requireNonNull;

import dev.linewise.Option;
import dev.linewise.internal.format.FieldNames;
import dev.linewise.internal.input.InputFile;
import dev.linewise.internal.plan.Parallel;
import dev.linewise.internal.plan.Planner;
import dev.linewise.internal.plan.ScanRequest;
import dev.linewise.internal.read.Split;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Cuts the files of a query into splits, and plans only those that cannot do without. */
public final class Splitter {
  private static final Set<String> COUNTED =
      Set.of(FieldNames.LINE, FieldNames.END_LINE, FieldNames.RECORD);

  /** What a query needs of a file's splits. */
  public enum Need {
    /** Only the top is read, so the file stays whole. */
    TOP,
    /** The right records, whatever their line and record numbers. */
    RECORDS,
    NUMBERS
  }

  private Splitter() {}

  /** In file order, and at least one for each file. */
  public static List<Split> splits(
      List<InputFile> files, Function<InputFile, Need> need, Planner planner, int threads) {
    List<List<Split>> unplanned =
        Parallel.map(
            files, threads, file -> withoutPlanning(file, need.apply(file), planner, threads));
    Map<InputFile, List<Split>> splits = new LinkedHashMap<>();
    List<InputFile> planned = new ArrayList<>();
    for (int i = 0; i < files.size(); i++) {
      splits.put(files.get(i), new ArrayList<>(unplanned.get(i)));
      if (unplanned.get(i).isEmpty()) {
        planned.add(files.get(i));
      }
    }
    for (Split split : planner.splits(planned)) {
      requireNonNull(splits.get(split.file())).add(split);
    }
    return splits.values().stream().flatMap(List::stream).toList();
  }

  /**
   * Whether reading these columns takes numbers. So does skipping, or each task that met a bad
   * record would count the lines above it.
   */
  public static boolean needsNumbers(InputFile file, List<String> columns) {
    return skips(file)
        || columns.stream().map(file.options()::sourceOf).anyMatch(COUNTED::contains);
  }

  public static boolean skips(InputFile file) {
    return file.options().is(Option.ON_ERROR, "skip");
  }

  /** The part of its file that a request reads. One for a group of lines reads next to nothing. */
  public static Split place(ScanRequest request) {
    long to = request.groupLines() > 0 ? request.from() : request.to();
    return new Split(request.file(), request.from(), to, null, null);
  }

  /** None if the file must be planned. */
  private static List<Split> withoutPlanning(
      InputFile file, Need need, Planner planner, int threads) {
    long[] cuts = need == Need.TOP ? new long[] {0, file.length()} : planner.cuts(file);
    if (cuts.length == 2) {
      return List.of(Split.whole(file));
    }
    if (need == Need.NUMBERS) {
      return List.of();
    }
    return Split.needsNoConfirming(file)
        ? unnumbered(file, cuts)
        : CertainCuts.splits(file, cuts, threads);
  }

  static List<Split> unnumbered(InputFile file, long[] cuts) {
    return IntStream.range(1, cuts.length)
        .mapToObj(i -> Split.unnumbered(file, cuts[i - 1], cuts[i]))
        .toList();
  }
}
