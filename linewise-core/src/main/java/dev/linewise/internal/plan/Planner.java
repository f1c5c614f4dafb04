package dev.linewise.internal.plan;

import dev.linewise.Option;
import dev.linewise.UsageException;
import dev.linewise.internal.input.InputFile;
import dev.linewise.internal.read.Split;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.ToLongFunction;

/** Cuts files into splits that know their line and record numbers. */
public final class Planner {
  private static final long INDEX_SPACING = 1 << 20;

  /** A compressed range costs a block more than it holds, so they are kept longer. */
  private static final long COMPRESSED_SPACING = 4 << 20;

  /** Spacing grows with the input so that a client holds no more checkpoints than this. */
  private static final long MOST_CHECKPOINTS = 1 << 20;

  private static final long MOST_SPLITS = 1 << 24;

  /** As in Hadoop, a last split may be this much longer, to spare a tiny one. */
  private static final double SLOP = 1.1;

  private final ScanRunner runner;
  private final int threads;
  private final ToLongFunction<InputFile> engineSplitSize;

  /**
   * @param runner does the scanning
   * @param threads read preambles and indexes, in this process
   * @param engineSplitSize a file's bytes per task, where {@code split-size} is not set
   */
  public Planner(ScanRunner runner, int threads, ToLongFunction<InputFile> engineSplitSize) {
    this.runner = runner;
    this.threads = threads;
    this.engineSplitSize = engineSplitSize;
  }

  /** The file's bytes per task. */
  public long splitSize(InputFile file) {
    long asked = file.options().number(Option.SPLIT_SIZE);
    return asked > 0 ? asked : engineSplitSize.applyAsLong(file);
  }

  /** Where a file is cut for tasks: 0, its length, and between them only if it splits. */
  public long[] cuts(InputFile file) {
    return cuts(file, splitSize(file));
  }

  /**
   * The splits of all files, in file order. A file of one split is not scanned, nor is one with an
   * index; one with {@code index-dir} gets an index. A fault that keeps planning from a file's end
   * is left for its last split's reader, so that the records before it are read.
   */
  public List<Split> splits(List<InputFile> files) {
    List<long[]> cuts = Parallel.map(files, threads, this::cuts);
    List<InputFile> several = new ArrayList<>();
    for (int i = 0; i < files.size(); i++) {
      if (cuts.get(i).length > 2) {
        several.add(files.get(i));
      }
    }
    Iterator<Planned> plans = plan(several, false).iterator();
    List<Split> splits = new ArrayList<>();
    for (int i = 0; i < files.size(); i++) {
      if (cuts.get(i).length > 2) {
        Planned planned = plans.next();
        boolean atCheckpoints = !planned.indexed || planned.plan.failure() != null;
        splits.addAll(
            atCheckpoints ? planned.plan.splitsAtCheckpoints() : planned.plan.splits(cuts.get(i)));
      } else {
        splits.add(Split.whole(files.get(i)));
      }
    }
    return splits;
  }

  /** The plan of each file, from its index or by scanning. */
  public List<FilePlan> plans(List<InputFile> files) {
    return plan(files, false).stream().map(Planned::plan).toList();
  }

  /** The same, and writes an index for each file that has none and can be planned to its end. */
  public List<FilePlan> index(List<InputFile> files) {
    return plan(files, true).stream().map(Planned::plan).toList();
  }

  /** A plan, and whether its checkpoints are an index's and not at the cuts for tasks. */
  private record Planned(FilePlan plan, boolean indexed) {}

  private List<Planned> plan(List<InputFile> files, boolean indexAll) {
    List<Optional<FilePlan>> stored = Parallel.map(files, threads, Index::load);
    List<InputFile> unplanned = new ArrayList<>();
    long bytes = 0;
    for (int i = 0; i < files.size(); i++) {
      if (stored.get(i).isEmpty()) {
        unplanned.add(files.get(i));
        bytes += files.get(i).length();
      }
    }
    long spacing = Math.max(INDEX_SPACING, 2 * Long.highestOneBit(bytes / MOST_CHECKPOINTS));
    List<Stitcher> stitchers =
        Parallel.map(unplanned, threads, file -> stitcher(file, indexes(file, indexAll), spacing));
    Iterator<Planned> scanned =
        Parallel.map(scan(stitchers), threads, plan -> saved(plan, indexAll)).iterator();
    return stored.stream()
        .map(plan -> plan.isPresent() ? new Planned(plan.get(), true) : scanned.next())
        .toList();
  }

  private static boolean indexes(InputFile file, boolean indexAll) {
    return indexAll || file.options().isSet(Option.INDEX_DIR);
  }

  private static Planned saved(FilePlan plan, boolean indexAll) {
    boolean indexed = indexes(plan.file(), indexAll);
    if (indexed && plan.failure() == null) {
      Index.save(plan);
    }
    return new Planned(plan, indexed);
  }

  private Stitcher stitcher(InputFile file, boolean indexed, long spacing) {
    if (!indexed) {
      return new Stitcher(file, cuts(file), 1);
    }
    long step = file.codec() == null ? spacing : Math.max(spacing, COMPRESSED_SPACING);
    int rangesPerTask = (int) Math.max(1, Math.min(1 << 20, splitSize(file) / step));
    return new Stitcher(file, cuts(file, step), rangesPerTask);
  }

  /**
   * Groups of lines are planned as lines, and then counted off. If that fails, only a scan of whole
   * groups can tell whether one is too long, and where it starts.
   */
  private List<FilePlan> scan(List<Stitcher> stitchers) {
    stitch(stitchers);
    List<Stitcher> retries = new ArrayList<>();
    List<ScanRequest> requests = new ArrayList<>();
    List<Function<Iterator<List<ScanResult>>, FilePlan>> finishers = new ArrayList<>();
    for (Stitcher stitcher : stitchers) {
      FilePlan plan = stitcher.plan();
      if (LineGroups.sizeIn(plan.file()) == 1) {
        finishers.add(answers -> plan);
      } else if (plan.failure() == null) {
        LineGroups groups = new LineGroups(plan);
        requests.addAll(groups.requests());
        finishers.add(groups::plan);
      } else {
        Stitcher retry = stitcher.inWholeGroups();
        retries.add(retry);
        finishers.add(answers -> retry.plan());
      }
    }
    stitch(retries);
    Iterator<List<ScanResult>> answers =
        requests.isEmpty() ? Collections.emptyIterator() : runner.run(requests).iterator();
    return finishers.stream().map(finisher -> finisher.apply(answers)).toList();
  }

  /** Runs rounds of scans, for all files at once, until each file is planned. */
  private void stitch(List<Stitcher> stitchers) {
    while (true) {
      List<Stitcher> askers = new ArrayList<>();
      List<ScanRequest> requests = new ArrayList<>();
      for (Stitcher stitcher : stitchers) {
        for (ScanRequest request : stitcher.requests()) {
          askers.add(stitcher);
          requests.add(request);
        }
      }
      if (requests.isEmpty()) {
        return;
      }
      List<List<ScanResult>> answers = runner.run(requests);
      for (int i = 0; i < requests.size(); i++) {
        askers.get(i).accept(requests.get(i), answers.get(i));
      }
      stitchers.forEach(Stitcher::stitch);
    }
  }

  private static long[] cuts(InputFile file, long step) {
    if (file.isPipe()) {
      throw new UsageException(
          file.name() + ": a pipe can be read only once; save it as a file to plan or index it");
    }
    long length = file.length();
    if (length <= step * SLOP || !file.layout().splits()) {
      return new long[] {0, length};
    }
    long count = length / step + ((double) (length % step) / step + 1 > SLOP ? 1 : 0);
    if (count > MOST_SPLITS) {
      throw new UsageException(
          file.name() + ": that makes more than " + MOST_SPLITS + " splits; raise split-size");
    }
    long[] cuts = new long[(int) count + 1];
    for (int i = 1; i < cuts.length; i++) {
      cuts[i] = i < count ? i * step : length;
    }
    return cuts;
  }
}
