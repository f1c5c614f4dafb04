package dev.linewise;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.linewise.internal.column.ScanPosition;
import dev.linewise.internal.exec.pipeline.Pipeline;
import dev.linewise.internal.exec.plan.FilePlan;
import dev.linewise.internal.exec.plan.Planner;
import dev.linewise.internal.exec.plan.RangeResult;
import dev.linewise.internal.exec.plan.RangeScan;
import dev.linewise.internal.exec.plan.ScanRunner;
import dev.linewise.internal.exec.split.Split;
import dev.linewise.internal.exec.split.SplitReader;
import dev.linewise.internal.query.Query;
import dev.linewise.internal.query.Rows;
import dev.linewise.internal.query.input.InputFile;
import dev.linewise.kit.Engines;
import dev.linewise.kit.RepeatedFile;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Generated inputs far larger than the heap, each in a JVM of its own. */
@Timeout(value = 180, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class ScaleIT {
  @Test
  void moreLinesThanAnIntCountsAreReadInASmallHeap() throws Exception {
    assertThat(run("-Xmx256m", ManyLines.class))
        .containsExactly(
            "2147484648",
            "[[2147484648, 2147484648, 2147484647]]",
            "2147484648",
            "[[2147484648, 2147484648, 2147484647]]");
  }

  @Test
  void theShortestRowsAreCountedInASmallHeapEvenIfAllAreBad() throws Exception {
    assertThat(run("-Xmx256m", ShortRows.class)).containsExactly("50000000 good", "3000000 bad");
  }

  @Test
  void shortRowsBelowManyNamesAreReadInASmallHeap() throws Exception {
    assertThat(run("-Xmx128m", ManyNames.class)).containsExactly("9000 rows", "9000 rows");
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 100_000})
  void aMillionSplitsArePlannedInOneRoundAndHalfAGibibyte(int files) throws Exception {
    assertThat(run("-Xmx512m", MillionSplits.class, "" + files))
        .containsExactly(
            "scanning 1000000 ranges", "1000000 splits", (1_000_000L << 21) / files + " lines");
  }

  static final class ManyLines {
    private ManyLines() {}

    public static void main(String[] args) {
      long lines = (1L << 31) + 1000;
      InputFile file = RepeatedFile.of("a.txt", "\n", lines, "split-size=64m");
      Query last = Query.of(List.of("_line", "_record", "_offset")).onLines(lines, lines);
      System.out.println(Engines.run(file, Query.counting(), 2).count());
      System.out.println(Engines.run(file, last, 2).values());
      FilePlan plan = Engines.planner().plans(List.of(file)).get(0);
      System.out.println(plan.lines());
      System.out.println(
          Engines.readSplits(() -> List.of(plan.split(lines - 9, lines)), last).values());
    }
  }

  static final class ShortRows {
    private ShortRows() {}

    public static void main(String[] args) {
      InputFile good = RepeatedFile.of("a.csv", "1\n", 100_000_000, "header=false");
      System.out.println(Engines.run(good, Query.counting(), 8).count() + " good");
      InputFile bad =
          RepeatedFile.of("a.csv", "1\n", 6_000_002, "header=true", "columns=a,b", "on-error=skip");
      AtomicLong skipped = new AtomicLong();
      new Pipeline(List.of(bad), Query.counting())
          .threads(2)
          .onSkipped(record -> skipped.incrementAndGet())
          .run(() -> rows -> {});
      System.out.println(skipped + " bad");
    }
  }

  static final class ManyNames {
    private ManyNames() {}

    public static void main(String[] args) {
      List<String> names = IntStream.range(0, 10_000).mapToObj(i -> "n" + i).toList();
      InputFile file =
          RepeatedFile.of(
              "a.csv",
              "1\n",
              18_000,
              "header=false",
              "columns=" + String.join(",", names),
              "short-rows=pad");
      AtomicLong count = new AtomicLong();
      new Pipeline(List.of(file), Query.of(names))
          .run(() -> rows -> count.addAndGet(rows.batch().size()));
      System.out.println(count.getAndSet(0) + " rows");
      try (SplitReader reader = new SplitReader(Split.whole(file), Query.of(names), bad -> {})) {
        for (Rows rows; (rows = reader.next()) != null; ) {
          count.addAndGet(rows.batch().size());
        }
      }
      System.out.println(count + " rows");
    }
  }

  /** Plans 122 TiB of 64-byte lines. What the scans would find is computed. */
  static final class MillionSplits {
    private static final long SPLIT = 128 << 20;
    private static final int LINE = 64;

    private MillionSplits() {}

    public static void main(String[] args) {
      int count = Integer.parseInt(args[0]);
      String line = "x".repeat(LINE - 1) + "\n";
      List<InputFile> files =
          IntStream.range(0, count)
              .mapToObj(i -> RepeatedFile.of("part-" + i, line, 1_000_000 / count * SPLIT))
              .toList();
      ScanRunner computed =
          requests -> {
            System.out.println("scanning " + requests.size() + " ranges");
            return requests.stream().map(request -> List.of(result(request))).toList();
          };
      List<Split> splits = new Planner(computed, 2, file -> SPLIT).splits(files);
      System.out.println(splits.size() + " splits");
      System.out.println(splits.get(splits.size() - 1).end().lines() + " lines");
    }

    private static RangeResult result(RangeScan request) {
      boolean last = request.place().to() == request.file().length();
      long entry = request.place().from() == 0 ? 0 : LINE;
      long bytes = SPLIT - entry + (last ? 0 : LINE);
      return new RangeResult(
          SPLIT, entry, new ScanPosition(bytes, bytes / LINE, bytes / LINE, 0, 0), last, null);
    }
  }

  private static List<String> run(String heap, Class<?> main, String... args) throws IOException {
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    ProcessBuilder command =
        new ProcessBuilder(
            java, heap, "-cp", System.getProperty("java.class.path"), main.getName());
    command.command().addAll(List.of(args));
    Process process = command.redirectErrorStream(true).start();
    return new String(process.getInputStream().readAllBytes(), UTF_8).lines().toList();
  }
}
