package dev.linewise.internal.exec.plan;

import dev.linewise.Option;
import dev.linewise.UsageException;
import dev.linewise.internal.exec.plan.RangeScan.Survey;
import dev.linewise.internal.exec.split.Split;
import dev.linewise.internal.query.input.InputFile;
import dev.linewise.internal.query.input.RestartableFile;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;

/** Cuts files into splits that know their line and record numbers. */
public final class Planner {
  private static final long INDEX_SPACING = 1 << 20;

  /** A compressed range costs a block more than it holds, so they are kept longer. */
  private static final long COMPRESSED_SPACING = 4 << 20;

  /** Restart points are found in one pass, so they cost no extra block. */
  private static final int RESTARTS_PER_SPACING = 8;

  /** A shorter file is read sooner than a pass over it is set up. */
  private static final long SHORTEST_SURVEYED = 16 << 20;

  /** No more than one part in this many of a file is read to tell if it has restart points. */
  private static final int LOOK_SHARE = 8;

  /** Spacing grows with the input so that a client holds no more checkpoints than this. */
  private static final long MOST_CHECKPOINTS = 1 << 20;

  private static final long MOST_SPLITS = 1 << 24;

  /** As in Hadoop, a last split may be this much longer, to spare a tiny one. */
  private static final double SLOP = 1.1;

  private final ScanRunner runner;
  private final int threads;
  private final ToLongFunction<InputFile> engineSplitSize;
  private int slots = 1;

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

  /** Says how many of the engine's tasks run at once, which decides if splitting gzip pays. */
  public Planner withSlots(int count) {
    slots = count;
    return this;
  }

  /** The file's bytes per task. */
  public long splitSize(InputFile file) {
    long asked = file.options().number(Option.SPLIT_SIZE);
    return asked > 0 ? asked : engineSplitSize.applyAsLong(file);
  }

  /**
   * Where a file is cut for tasks: 0, its length, and between them only if it splits or has restart
   * points, to which a plan moves them.
   */
  public long[] cuts(InputFile file) {
    return cuts(file, splitSize(file));
  }

  /** The splits of all files, with their numbers. */
  public List<Split> splits(List<InputFile> files) {
    return splits(files, file -> SplitDetail.NUMBERS);
  }

  /**
   * The splits of all files, in file order, and at least one for each. Only a file whose need
   * cannot be met otherwise is scanned, and it gets an index if {@code index-dir} is set. A failure
   * that keeps planning from a file's end is left for its last split's reader, so that the records
   * before it are read.
   */
  public List<Split> splits(List<InputFile> files, Function<InputFile, SplitDetail> need) {
    long share = files.stream().mapToLong(InputFile::length).sum() / slots;
    List<List<Split>> known =
        Parallel.mapFiles(files, threads, file -> withoutScanning(file, need.apply(file), share));
    List<InputFile> unknown = select(files, i -> known.get(i).isEmpty());
    Iterator<FilePlan> plans = scan(unknown, false).iterator();
    List<Split> splits = new ArrayList<>();
    for (List<Split> ofFile : known) {
      splits.addAll(ofFile.isEmpty() ? splitsOf(plans.next()) : ofFile);
    }
    return splits;
  }

  /** The plan of each file, from its index or by scanning. */
  public List<FilePlan> plans(List<InputFile> files) {
    return plans(files, false);
  }

  /** Plans files, and writes an index for each that has none and can be planned to its end. */
  public List<FilePlan> index(List<InputFile> files) {
    return plans(files, true);
  }

  private List<FilePlan> plans(List<InputFile> files, boolean indexAll) {
    List<Optional<FilePlan>> stored = Parallel.mapFiles(files, threads, Index::load);
    List<InputFile> unknown = select(files, i -> stored.get(i).isEmpty());
    Iterator<FilePlan> scanned = scan(unknown, indexAll).iterator();
    return stored.stream().map(plan -> plan.orElseGet(scanned::next)).toList();
  }

  private static List<InputFile> select(List<InputFile> files, IntPredicate byIndex) {
    return IntStream.range(0, files.size()).filter(byIndex).mapToObj(files::get).toList();
  }

  /** A file's splits if they can be had without a scan; else none. */
  private List<Split> withoutScanning(InputFile file, SplitDetail need, long share) {
    if (need == SplitDetail.TOP) {
      return List.of(Split.whole(file));
    }
    long[] cuts = cuts(file);
    if (cuts.length == 2 && need != SplitDetail.TOTALS) {
      return List.of(Split.whole(file));
    }
    if (need == SplitDetail.COUNT || need == SplitDetail.RECORDS) {
      List<Split> unnumbered = CertainCuts.splits(file, cuts, threads);
      if (!unnumbered.isEmpty()) {
        return unnumbered;
      }
    }
    Optional<FilePlan> stored = Index.load(file);
    if (stored.isPresent()) {
      return stored.get().splits(cuts);
    }
    return isWorthScanning(file, need, share) ? List.of() : List.of(Split.whole(file));
  }

  /**
   * Finding restart points takes one task as long as decompressing the file. That pays only if the
   * file would otherwise keep one task busy long after the others have read their {@code share}.
   */
  private static boolean isWorthScanning(InputFile file, SplitDetail need, long share) {
    RestartableFile restartable = file.restartable();
    if (restartable == null || need == SplitDetail.TOTALS || indexes(file, false)) {
      return true;
    }
    if (file.options().isSet(Option.SPLIT_SIZE)) {
      return restartable.mayRestart(file.length());
    }
    boolean pays =
        need != SplitDetail.COUNT
            && file.length() >= Math.max(SHORTEST_SURVEYED, share + share / 2);
    return pays && restartable.mayRestart(file.length() / LOOK_SHARE);
  }

  /** The checkpoints of a plan that was made for no index are at the cuts for tasks. */
  private List<Split> splitsOf(FilePlan plan) {
    return indexes(plan.file(), false) && plan.failure() == null
        ? plan.splits(cuts(plan.file()))
        : plan.splitsAtCheckpoints();
  }

  private List<FilePlan> scan(List<InputFile> files, boolean indexAll) {
    long bytes = files.stream().mapToLong(InputFile::length).sum();
    long spacing = Math.max(INDEX_SPACING, 2 * Long.highestOneBit(bytes / MOST_CHECKPOINTS));
    List<Stitcher> stitchers =
        Parallel.mapFiles(files, threads, file -> stitcher(file, indexes(file, indexAll), spacing));
    stitch(stitchers);
    return Parallel.map(stitchers, threads, stitcher -> saved(stitcher.plan(), indexAll));
  }

  private static boolean indexes(InputFile file, boolean indexAll) {
    return indexAll || file.options().isSet(Option.INDEX_DIR);
  }

  private static FilePlan saved(FilePlan plan, boolean indexAll) {
    if (indexes(plan.file(), indexAll) && plan.failure() == null) {
      Index.save(plan);
    }
    return plan;
  }

  private Stitcher stitcher(InputFile file, boolean indexed, long spacing) {
    if (file.restartable() != null) {
      return new Stitcher(
          file, new Survey(indexed ? spacing / RESTARTS_PER_SPACING : splitSize(file), indexed));
    }
    if (!indexed) {
      return new Stitcher(file, cuts(file), 1);
    }
    long step = file.layout().codec() == null ? spacing : Math.max(spacing, COMPRESSED_SPACING);
    int rangesPerTask = (int) Math.max(1, Math.min(1 << 20, splitSize(file) / step));
    return new Stitcher(file, cuts(file, step), rangesPerTask);
  }

  /** Runs rounds of scans, for all files at once, until each file is planned. */
  private void stitch(List<Stitcher> stitchers) {
    while (true) {
      List<Stitcher> askers = new ArrayList<>();
      List<RangeScan> requests = new ArrayList<>();
      for (Stitcher stitcher : stitchers) {
        for (RangeScan request : stitcher.requests()) {
          askers.add(stitcher);
          requests.add(request);
        }
      }
      if (requests.isEmpty()) {
        return;
      }
      List<List<RangeResult>> answers = runner.run(requests);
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
    if (length <= step * SLOP || (!file.layout().splits() && file.restartable() == null)) {
      return new long[] {0, length};
    }
    long count = length / step + ((double) (length % step) / step + 1 > SLOP ? 1 : 0);
    if (count > MOST_SPLITS) {
      throw new UsageException(
          file.name()
              + ": that makes more than "
              + MOST_SPLITS
              + " splits; raise "
              + file.optionSyntax().spell(Option.SPLIT_SIZE.key(), null));
    }
    long[] cuts = new long[(int) count + 1];
    for (int i = 1; i < cuts.length; i++) {
      cuts[i] = i < count ? i * step : length;
    }
    return cuts;
  }
}
