package dev.linewise.internal.exec;

import static java.util.Objects.requireNonNull;

import dev.linewise.BadRecord;
import dev.linewise.UsageException;
import dev.linewise.internal.exec.pipeline.Pipeline;
import dev.linewise.internal.exec.plan.FilePlan;
import dev.linewise.internal.exec.plan.Index;
import dev.linewise.internal.exec.plan.Planner;
import dev.linewise.internal.exec.plan.ScanRunner;
import dev.linewise.internal.exec.plan.SplitDetail;
import dev.linewise.internal.exec.split.Checkpoint;
import dev.linewise.internal.exec.split.Split;
import dev.linewise.internal.query.LineRanges;
import dev.linewise.internal.query.Query;
import dev.linewise.internal.query.RowSink;
import dev.linewise.internal.query.UnseenFieldCheck;
import dev.linewise.internal.query.input.InputFile;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * One read: its files, and what to take from them. Every front end makes one, so all check names,
 * number rows and seek alike. It can be {@link #run} on this process's threads, {@link #open
 * opened} on the caller's, or cut into {@link #splits} for an engine's tasks.
 */
public final class Scan {
  private static final long PLANNED_AT_A_TIME = 16 << 20;

  /** A smaller file is counted sooner than its index is checked. */
  private static final int SMALLEST_INDEXED = 64 << 10;

  private static final int FEW_FILES = 32;

  /** Files that are read in one go, on lines that count from their tops. */
  record Pass(List<InputFile> files, Query query) {}

  private final List<InputFile> files;
  private final Query query;
  private final int threads;

  /** The plans of the files whose lines have been counted. */
  private final Map<InputFile, FilePlan> plans = new HashMap<>();

  /** Throws if the header of one of several files lacks a field. */
  public Scan(List<InputFile> files, Query query, int threads) {
    this(files, query, threads, files);
  }

  /**
   * A scan whose rows nobody sees before it has ended. Of many small files, most have their header
   * checked only when they are read, so that they are opened once.
   */
  public static Scan forTotals(List<InputFile> files, Query query, int threads) {
    List<InputFile> checkedFirst = new ArrayList<>();
    for (InputFile file : files) {
      if (checkedFirst.size() < FEW_FILES || file.length() > file.file().blockSize() / 4) {
        checkedFirst.add(file);
      }
    }
    return new Scan(files, query, threads, checkedFirst);
  }

  private Scan(List<InputFile> files, Query query, int threads, List<InputFile> checkedFirst) {
    this.files = files;
    this.query = query;
    this.threads = threads;
    Headers.check(checkedFirst, query, threads);
    if (query.depth() != Query.Depth.EVERY_CONDITION) {
      warnOfKeys(files);
    }
    Runnable counter = new RowCounter();
    for (InputFile file : files) {
      file.setRowCounter(counter);
    }
  }

  private static void warnOfKeys(List<InputFile> files) {
    for (InputFile file : files) {
      if (!file.keys().isEmpty()) {
        file.storage()
            .warn("the contract's keys are not tested here; only 'linewise check' finds repeats");
        return;
      }
    }
  }

  /** A planner that counts on this process's threads. */
  public static Planner localPlanner(int threads) {
    return new Planner(ScanRunner.onThreads(threads), threads, file -> PLANNED_AT_A_TIME);
  }

  public List<InputFile> files() {
    return files;
  }

  public Query query() {
    return query;
  }

  /**
   * Gives the rows to a sink per thread, and returns the sinks. Throws the first error in file
   * order, and at the end for a field or tag that no record had.
   *
   * @param skipped gets the records that {@code on-error=skip} leaves out, in file order
   */
  public <S extends RowSink> List<S> run(Supplier<S> newSink, Consumer<BadRecord> skipped) {
    List<S> sinks = new ArrayList<>();
    sinks.add(newSink.get());
    UnseenFieldCheck unseen = new UnseenFieldCheck();
    for (Pass pass : passes()) {
      List<InputFile> unread = new ArrayList<>();
      for (InputFile file : pass.files) {
        if (!countsFromIndex(file, sinks.get(0), unseen)) {
          unread.add(file);
        }
      }
      new Pipeline(unread, pass.query)
          .threads(threads)
          .onSkipped(skipped)
          .startingAt(file -> start(file, pass.query))
          .noting(unseen)
          .run(sinks, newSink);
    }
    checkNames(unseen);
    return sinks;
  }

  /** Reads the files in order, on the calling thread. */
  public ScanReader open(Consumer<BadRecord> skipped) {
    return new ScanReader(this, skipped);
  }

  /**
   * The splits that may hold selected records, in file order. A file's first split always stays, so
   * that its header is checked. Read each on the lines of {@link #linesOf its file}.
   */
  public List<Split> splits(Planner planner) {
    if (RowNumbers.areRead(files, query)) {
      RowNumbers.assign(files, planner);
    }
    List<Split> all = new ArrayList<>();
    if (query.lines().countsFromEnd()) {
      for (FilePlan plan : countLines(planner)) {
        all.addAll(plan.splits(planner.cuts(plan.file())));
      }
    } else {
      all.addAll(planner.splits(files, file -> SplitDetail.of(file, query, Long.MAX_VALUE)));
    }
    all.removeIf(split -> split.from() > 0 && !mayHoldLines(split));
    return all;
  }

  /** The selected lines of a file, counted from its top. */
  public LineRanges linesOf(InputFile file) {
    LineRanges lines = query.lines();
    return lines.countsFromEnd() ? lines.in(requireNonNull(plans.get(file)).lines()) : lines;
  }

  /**
   * Throws for a mistyped field or tag, given what the readers of all splits have seen. If those
   * left lines out, the others are searched.
   */
  public void checkNames(UnseenFieldCheck seenByReaders) {
    if (query.hasAllLines()) {
      seenByReaders.check();
    } else if (seenByReaders.hasDoubts()) {
      NameSearch.run(files, query, seenByReaders, threads);
    }
  }

  /**
   * Throws for a field that no record has, ahead of a job whose tasks report nothing back. It reads
   * until each name is met.
   */
  public void checkNames() {
    NameSearch.run(files, query, new UnseenFieldCheck(), threads);
  }

  /** Gives a sink the totals of a file, if that is all it wants. False if the file must be read. */
  public boolean answerFrom(FilePlan plan, RowSink sink, UnseenFieldCheck unseen) {
    // A plan knows how many records are bad, but not where they are.
    boolean answers =
        query.countOnly(plan.file()) && plan.end().rejected() == 0 && plan.failure() == null;
    if (answers) {
      sink.endOfFile(plan.file(), plan.end());
      unseen.passed(plan.file(), plan.end());
    }
    return answers;
  }

  /** Where to start reading a file for the first of some lines. */
  Checkpoint start(InputFile file, Query lines) {
    FilePlan plan = plans.get(file);
    return plan != null ? plan.before(lines.firstLine()) : Index.before(file, lines.firstLine());
  }

  /** One for all files, unless their lines differ or an index lets reading jump between ranges. */
  List<Pass> passes() {
    if (query.lines().countsFromEnd()) {
      countLines(localPlanner(threads));
    } else if (query.lines().size() > 1) {
      files.forEach(file -> Index.load(file).ifPresent(plan -> plans.put(file, plan)));
    }
    if (plans.isEmpty()) {
      return List.of(new Pass(files, query));
    }
    List<Pass> passes = new ArrayList<>();
    for (InputFile file : files) {
      LineRanges lines = linesOf(file);
      for (int from = 0, to = 1; from < lines.size(); to++) {
        if (to == lines.size() || canJump(file, lines.last(to - 1), lines.first(to))) {
          passes.add(new Pass(List.of(file), query.onLines(lines.slice(from, to))));
          from = to;
        }
      }
    }
    return passes;
  }

  private boolean canJump(InputFile file, long fromLine, long toLine) {
    FilePlan plan = plans.get(file);
    return plan != null && plan.before(toLine).position().line() > fromLine;
  }

  private List<FilePlan> countLines(Planner planner) {
    for (InputFile file : files) {
      if (file.isPipe()) {
        throw new UsageException(
            file.name()
                + ": a pipe is read once, so its lines cannot be counted from the end; save it as a"
                + " file");
      }
    }
    List<FilePlan> counted = planner.plans(files);
    for (FilePlan plan : counted) {
      plans.put(plan.file(), plan.orThrow());
    }
    return counted;
  }

  private boolean mayHoldLines(Split split) {
    LineRanges lines = linesOf(split.file());
    for (int i = 0; i < lines.size(); i++) {
      if (split.mayHoldLines(lines.first(i), lines.last(i))) {
        return true;
      }
    }
    return false;
  }

  private boolean countsFromIndex(InputFile file, RowSink sink, UnseenFieldCheck unseen) {
    if (file.length() < SMALLEST_INDEXED || !query.countOnly(file)) {
      return false;
    }
    Optional<FilePlan> plan = Index.load(file);
    return plan.isPresent() && answerFrom(plan.get(), sink, unseen);
  }

  /** Counts the files the first time that a reader in this process asks for {@code _row}. */
  private final class RowCounter implements Runnable {
    private boolean done;

    @Override
    public synchronized void run() {
      if (!done) {
        RowNumbers.assign(files, localPlanner(threads));
        done = true;
      }
    }
  }
}
