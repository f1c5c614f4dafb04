package dev.linewise.kit;

import static dev.linewise.kit.MemoryStorage.USUAL_BLOCK;
import static org.assertj.core.api.Assertions.assertThat;

import dev.linewise.DataException;
import dev.linewise.internal.exec.pipeline.Pipeline;
import dev.linewise.internal.exec.plan.DenseIndex;
import dev.linewise.internal.exec.plan.FilePlan;
import dev.linewise.internal.exec.plan.Index;
import dev.linewise.internal.exec.split.Split;
import dev.linewise.internal.query.Query;
import dev.linewise.internal.query.input.InputFile;
import dev.linewise.kit.reference.Document;
import dev.linewise.kit.reference.Reference;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * Reads a sample in every way that the core can be driven, and fails unless all give the same
 * records, positions, skipped records and error. Where the {@link Reference} reader has an answer,
 * they must also equal that. Each way is tried on the whole file, on a count, and on line ranges.
 */
public final class SplitKit {
  private static final int LONGEST_EXHAUSTIVE = 150;
  private static final int MOST_SPLITS = 400;

  private final Sample sample;
  private final int length;
  private final Random random;
  private final Optional<Document> reference;

  private Query query;
  private Outcome expected;

  private SplitKit(Sample sample) {
    this.sample = sample;
    length = sample.content().length;
    random = new Random(Arrays.hashCode(sample.content()));
    reference = Reference.read(sample);
  }

  /** Tries every cut and size of a small sample, or many of a larger, and returns the outcome. */
  public static Outcome verify(Sample sample) {
    int length = sample.content().length;
    SplitKit kit = new SplitKit(sample);
    Outcome outcome =
        kit.run(
            length <= LONGEST_EXHAUSTIVE
                ? IntStream.rangeClosed(1, Math.max(1, length)).toArray()
                : kit.someSizes(12),
            3);
    kit.requireSplitting(outcome);
    return outcome;
  }

  /** The same at two sizes, which depend on the content: for properties and fuzzing. */
  public static Outcome spotCheck(Sample sample, int threads) {
    SplitKit kit = new SplitKit(sample);
    return kit.run(kit.someSizes(2), threads);
  }

  private Outcome run(int[] sizes, int threads) {
    Query all = Query.of(fields());
    Outcome outcome = select(all);
    for (int size : sizes) {
      checkSplits(size);
      checkPipeline(size, size % 4 == 1 ? threads : 1);
    }
    checkWhole(threads);

    long lines = outcome.records().isEmpty() ? 3 : last(outcome.records()).endLine() + 1;
    long first = 1 + random.nextLong(lines);
    for (Query part :
        List.of(Query.counting(), all.onLines(first, first + random.nextLong(lines)))) {
      select(part);
      for (int i = 0; i < Math.min(4, sizes.length / 2); i++) {
        checkSplits(sizes[i]);
        checkPipeline(sizes[i], threads);
      }
    }
    return outcome;
  }

  /** One sequential read is what all other ways are held to, once the reference agrees with it. */
  private Outcome select(Query next) {
    query = next;
    expected = Engines.readPlanned(new MemoryStorage().add(sample), query);
    boolean counting = query.depth() == Query.Depth.COUNT;
    boolean matches = sample.options().containsKey("pattern");
    reference.ifPresent(
        document ->
            assertSame(
                "in sequence, against the reference",
                expected.withoutReasons(),
                counting && matches
                    ? counted(document.outcome(1, Long.MAX_VALUE, false))
                    : document.outcome(query.firstLine(), query.lastLine(), counting)));
    return expected;
  }

  private static Outcome counted(Outcome read) {
    return new Outcome(List.of(), read.count(), read.skipped(), read.error());
  }

  private void checkWhole(int threads) {
    check("one-byte reads", tiny(), sample, file -> Engines.readPlanned(file, query));
    check("one block", new MemoryStorage(), sample, file -> Engines.run(file, query, threads));
    MemoryStorage pipes = tiny();
    check(
        "a pipe's split",
        pipes,
        sample,
        file -> Engines.readSplits(() -> List.of(Split.whole(pipes.pipe(sample))), query));
  }

  private void checkPipeline(int size, int threads) {
    Sample sized = sample.with("split-size=" + size);
    String way = " in blocks of %d on %d threads".formatted(size, threads);
    MemoryStorage storage = anyStore();
    check("pipeline" + way, storage, sized, file -> Engines.run(file, query, threads));
    check("pipe" + way, storage, sized, file -> Engines.run(storage.pipe(sized), query, threads));
    if (threads > 1) {
      Pipeline free = new Pipeline(List.of(storage.add(sized)), query).threads(threads);
      Outcome actual = Engines.run(free, query, false);
      assertSame("unordered" + way, actual.onlyError(), expected.onlyError());
    }
  }

  private void checkSplits(int size) {
    Sample sized = sample.with("split-size=" + size);
    MemoryStorage storage = anyStore();
    check("splits of " + size, storage, sized, file -> Engines.readPlanned(file, query));
    FilePlan plan;
    try {
      plan = Engines.planner().plans(List.of(storage.add(sized))).get(0);
    } catch (DataException e) {
      assertThat(expected.error()).as("planning failed: %s in %s", e, sample).isNotNull();
      return;
    }
    checkTotals(plan);
    if (!plan.file().layout().splits() || length < 2) {
      return;
    }
    int cut = 1 + random.nextInt(length - 1);
    checkRanges("ranges of a plan in " + size, plan::split, cut);
    if (size < length) {
      InputFile unsplit = storage.add(sample);
      checkRanges(
          "ranges from the top", Engines.planner().plans(List.of(unsplit)).get(0)::split, size);
      checkUnnumbered(unsplit, size);
    }
    if (plan.failure() == null) {
      DenseIndex.save(plan);
      assertThat(Index.load(storage.add(sample))).as("the index of %s", sample).isPresent();
      String way = " with an index in " + size;
      Sample resized = sample.with("split-size=" + Math.max(cut / 2, smallestSize()));
      check(resized.options() + way, storage, resized, file -> Engines.readPlanned(file, query));
      check("seeking" + way, storage, resized, this::seek);
    }
  }

  private Outcome seek(InputFile file) {
    Pipeline pipeline = new Pipeline(List.of(file), query).threads(1);
    pipeline.startingAt(each -> Index.before(each, query.firstLine()));
    return Engines.run(pipeline, query, true);
  }

  private interface Ranges {
    Split split(long from, long to);
  }

  private void checkRanges(String way, Ranges ranges, int cut) {
    assertExpected(way + ", cut at " + cut, readRanges(ranges, cut));
  }

  private void checkUnnumbered(InputFile file, int cut) {
    if (query.lastLine() == Long.MAX_VALUE && Split.needsNoConfirming(file)) {
      Outcome actual = readRanges((from, to) -> Split.unnumbered(file, from, to), cut);
      List<String> fields = query.names();
      assertSame(
          "unnumbered, cut at " + cut,
          actual.withoutNumbers(fields),
          expected.withoutNumbers(fields));
    }
  }

  /** Reads up to the cut, a piece as long again if it fits, and the rest. */
  private Outcome readRanges(Ranges ranges, long cut) {
    Split head = ranges.split(0, cut);
    return Engines.readSplits(
        () ->
            2 * cut < length
                ? List.of(head, ranges.split(cut, 2 * cut), ranges.split(2 * cut, length))
                : List.of(head, ranges.split(cut, length)),
        query);
  }

  private void checkTotals(FilePlan plan) {
    if (reference.isPresent() && plan.failure() == null) {
      Document document = reference.get();
      assertSame("the fatal line of a file planned to its end", 0L, document.fatalLine());
      assertSame(
          "lines, records and rejections of a plan",
          List.of(plan.lines(), plan.end().records(), plan.end().rejected()),
          List.of(document.lines(), (long) document.entries().size(), document.rejections()));
    }
  }

  /** Agreement means nothing if every way read the file in one piece. */
  private void requireSplitting(Outcome outcome) {
    String name = sample.file().toLowerCase(Locale.ROOT);
    boolean wide = IntStream.range(0, Math.min(8, length)).anyMatch(i -> sample.content()[i] == 0);
    long lines = outcome.records().stream().map(Outcome.Row::line).distinct().count();
    if (name.matches(".*\\.(gz|bz2|zst|xz|lz4)") || wide || lines < 3 || outcome.error() != null) {
      return;
    }
    InputFile file = new MemoryStorage().add(sample.with("split-size=" + smallestSize()));
    long withRecords =
        Engines.planner().splits(List.of(file)).stream()
            .filter(split -> Engines.readSplits(() -> List.of(split), Query.counting()).count() > 0)
            .count();
    assertThat(withRecords).as("splits with records, of %s", sample).isGreaterThan(1);
  }

  private void check(
      String way, MemoryStorage storage, Sample given, Function<InputFile, Outcome> read) {
    assertExpected(way, read.apply(storage.add(given)));
    assertSame("streams left open by " + way, storage.openStreams(), 0L);
  }

  /** A fault of the whole file, such as damaged compression, may come after any record. */
  private void assertExpected(String way, Outcome actual) {
    boolean unplaced = expected.error() != null && expected.error().line() == 0;
    assertSame(
        way, unplaced ? actual.onlyError() : actual, unplaced ? expected.onlyError() : expected);
  }

  private void assertSame(String way, Object actual, Object wanted) {
    if (!actual.equals(wanted)) {
      throw new AssertionError(
          "%s%n  sample:   %s%n  reading:  %s%n  expected: %.1500s%n  actual:   %.1500s"
              .formatted(way, sample, query, wanted, actual));
    }
  }

  private List<String> fields() {
    if (!sample.fields().isEmpty()) {
      return sample.fields();
    }
    try {
      return new MemoryStorage().add(sample).fields().names();
    } catch (DataException e) {
      return List.of(); // Every read meets this error again.
    }
  }

  /** Spread evenly over the orders of magnitude. */
  private int[] someSizes(int count) {
    double range = Math.max(1, (double) length / smallestSize());
    return random
        .doubles(count)
        .mapToInt(x -> (int) (smallestSize() * Math.pow(range, x)))
        .toArray();
  }

  private int smallestSize() {
    return 1 + length / MOST_SPLITS;
  }

  private MemoryStorage anyStore() {
    return random.nextBoolean()
        ? tiny()
        : new MemoryStorage(USUAL_BLOCK, 1 + random.nextInt(length + 1));
  }

  private MemoryStorage tiny() {
    return new MemoryStorage(smallestSize() * (1 + random.nextInt(8)), smallestSize());
  }

  private static <T> T last(List<T> items) {
    return items.get(items.size() - 1);
  }
}
