package dev.linewise.hadoop.internal.job;

import static dev.linewise.hadoop.internal.job.Samples.files;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.linewise.BadRecord;
import dev.linewise.DataException;
import dev.linewise.internal.exec.Scan;
import dev.linewise.internal.exec.pipeline.Pipeline;
import dev.linewise.internal.exec.plan.FilePlan;
import dev.linewise.internal.exec.plan.Index;
import dev.linewise.internal.io.storage.LocalStorage;
import dev.linewise.internal.io.storage.Staged;
import dev.linewise.internal.op.Check;
import dev.linewise.internal.op.Count;
import dev.linewise.internal.op.Operator;
import dev.linewise.internal.op.Stats;
import dev.linewise.internal.op.Write;
import dev.linewise.internal.op.stats.Aggregator;
import dev.linewise.internal.op.stats.StatsQuery;
import dev.linewise.internal.op.stats.StatsResult;
import dev.linewise.internal.op.write.Encoding;
import dev.linewise.internal.op.write.FolderLayout;
import dev.linewise.internal.op.write.OutputColumn;
import dev.linewise.internal.op.write.TextFormat;
import dev.linewise.internal.query.Query;
import dev.linewise.internal.query.input.InputFile;
import java.io.File;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.security.Credentials;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MapReduceEngineTest {
  private static final String TEMPORARY = "java.io.tmpdir";
  private static final FolderLayout LINES =
      new FolderLayout(TextFormat.of(Encoding.TSV, List.of("_line", "_text")), null);

  private final MapReduceEngine engine = new MapReduceEngine(Map.of(), 2);
  private final List<BadRecord> skipped = new ArrayList<>();
  private final String usualTemporary = System.getProperty(TEMPORARY);

  @TempDir Path folder;
  @TempDir Path temporary;

  @BeforeEach
  void useOwnTemporaryFolder() {
    System.setProperty(TEMPORARY, temporary.toString());
  }

  @AfterEach
  void noScratchIsLeft() {
    System.setProperty(TEMPORARY, usualTemporary);
    assertThat(temporary).isEmptyDirectory();
    assertThat(folder).isDirectoryNotContaining("glob:**/.linewise-*");
  }

  @Test
  void statsOfLargeAndSmallFilesAreThoseOfOneProcess() throws IOException {
    Samples.orders(folder.resolve("large.csv"), 2000);
    for (int i = 0; i < 30; i++) {
      Samples.orders(folder.resolve("small" + i + ".csv"), i);
    }
    List<InputFile> files = files(folder, "split-size", "1000");
    StatsQuery query = StatsQuery.of("amount", List.of("city", "_record%3"), true, files);

    assertThat(rows(stats(files, query))).hasSize(21).isEqualTo(inOneProcess(files, query));
  }

  @Test
  void aQueryWithoutNumbersIsNotPlannedYetNamesTheBadLine() throws IOException {
    Samples.lines(folder.resolve("a.txt"), 1000, i -> i == 900 ? "nine" : "1");
    List<InputFile> files = files(folder, "split-size", "100");
    StatsQuery query = StatsQuery.of(null, List.of(), false, files);
    Planning planning = new Planning(new JobRunner(new JobConf(), new Credentials()), 2);

    assertThat(planning.splits(new Scan(files, query.query(), 2)))
        .hasSizeGreaterThan(10)
        .allMatch(split -> split.end() == null);
    assertThatThrownBy(() -> stats(files, query)).hasMessageStartingWith(folder + "/a.txt:900: ");
  }

  @Test
  void manyResultsAreMergedByAFurtherJob() throws IOException {
    Samples.orders(folder.resolve("a.csv"), 700);
    List<InputFile> files = files(folder, "split-size", "100");
    StatsQuery query = StatsQuery.of("amount", List.of("city"), false, files);
    JobConf conf = new JobConf();
    conf.setInt(Settings.LOCAL_THREADS, 2);
    JobRunner runner = new JobRunner(conf, new Credentials());
    Scan scan = new Scan(files, query.query(), 2);
    Set<String> jobFolders = new HashSet<>();
    runner.onProgress(part -> scratchFolders().forEach(f -> jobFolders.addAll(List.of(f.list()))));

    Aggregator merged =
        new OperatorJob<>(runner, scan, new Stats(query), new OperatorJob.Limits(0, 3))
            .run(new Planning(runner, 2).splits(scan), null, skipped::add);

    assertThat(rows(merged)).isEqualTo(inOneProcess(files, query));
    assertThat(jobFolders).contains("job1", "job2");
  }

  @Test
  void theFirstBadRecordInFileOrderIsTheError() throws IOException {
    Samples.lines(folder.resolve("a.txt"), 5000, i -> i >= 1234 && i % 2 == 0 ? "x" + i : "1");
    List<InputFile> files = files(folder, "split-size", "100");
    StatsQuery query = StatsQuery.of(null, List.of(), true, files);

    assertThatThrownBy(() -> stats(files, query))
        .isInstanceOf(DataException.class)
        .hasMessageStartingWith(folder + "/a.txt:1234: ")
        .hasMessageContaining("x1234");
  }

  @Test
  void skippedRecordsComeInFileOrderAndThenAFatalFault() throws IOException {
    Samples.lines(folder.resolve("a.csv"), 900, i -> i == 900 ? "\"" : i % 9 == 0 ? "x" : "a,b");
    Samples.lines(folder.resolve("b.csv"), 900, i -> i % 9 == 0 ? "x" : "a,b");
    List<InputFile> files = files(folder, "split-size", "50", "on-error", "skip");

    assertThatThrownBy(
            () ->
                engine.run(
                    new Scan(files, Query.of(List.of()), 2), new Check(), null, skipped::add))
        .hasMessageStartingWith(folder + "/a.csv:900: ");
    assertThat(skipped)
        .extracting(BadRecord::file, BadRecord::line, BadRecord::text)
        .isEqualTo(
            IntStream.range(1, 100).mapToObj(i -> tuple(folder + "/a.csv", 9L * i, "x")).toList());
  }

  @Test
  void countReadsAgainOnlyToReportBadRows() throws IOException {
    Samples.orders(folder.resolve("good.csv"), 100);
    Samples.lines(folder.resolve("short.csv"), 100, i -> i == 77 ? "x" : "a,b");

    List<InputFile> files = files(folder, "split-size", "64", "on-error", "skip");
    Count.Counts counts = count(files);

    assertThat(files)
        .extracting(counts::lines, counts::rows)
        .containsExactly(tuple(201L, 100L), tuple(100L, 98L));
    assertThat(skipped).extracting(BadRecord::line).containsExactly(77L);
    assertThatThrownBy(() -> count(files(folder)))
        .hasMessageStartingWith(folder + "/short.csv:77: ");
  }

  @Test
  void indexesAreWrittenFromAJobInPrivateFolders() throws IOException {
    Samples.orders(folder.resolve("a.csv"), 100);
    List<InputFile> files = files(folder);
    Set<String> modes = new HashSet<>();
    engine.onProgress(part -> scratchFolders().forEach(f -> modes.add(mode(f))));

    engine.planner().index(files);

    assertThat(Index.load(files.get(0))).map(FilePlan::lines).contains(201L);
    assertThat(modes).containsExactly("rwx------");
  }

  @Test
  void writtenPartsSortInFileOrderAndHoldTheSelectedLines() throws IOException {
    Path input = Samples.lines(folder.resolve("a.txt"), 103_000, i -> "x".repeat(i % 5) + i);
    Path out = folder.resolve("new: 100% here/out");
    Query selection = columnsOf(LINES).onLines(101_000, 102_500);

    write(files(input, "split-size", "999"), selection, LINES, out.toString());

    Files.delete(out.resolve("_SUCCESS"));
    List<String> rows = new ArrayList<>();
    for (Path part : Samples.filesBelow(out)) {
      assertThat(part.getFileName().toString()).matches("part-\\d{5}-00000\\.tsv");
      List<String> lines = Files.readAllLines(part);
      assertThat(lines).startsWith("_line\t_text");
      rows.addAll(lines.subList(1, lines.size()));
    }
    assertThat(Samples.filesBelow(out)).hasSizeGreaterThan(3);
    assertThat(rows)
        .isEqualTo(
            IntStream.rangeClosed(101_000, 102_500)
                .mapToObj(i -> i + "\t" + "x".repeat(i % 5) + i)
                .toList());
  }

  @Test
  void keysFromTheDataStayInsideTheFolder() throws IOException {
    List<String> keys = List.of("../up", "a:b", "/", "50%", "_temporary");
    Path input = Samples.lines(folder.resolve("a.kv"), 50, i -> keys.get(i % 5) + "\t" + i);
    FolderLayout layout = new FolderLayout(TextFormat.of(Encoding.RAW, List.of("value")), "key");
    Path out = folder.resolve("out");

    write(
        files(input, "split-size", "200"),
        layout.withKey(columnsOf(layout)),
        layout,
        out.toString());

    assertThat(out.toFile().list())
        .containsExactlyInAnyOrder(
            "key=..%2Fup", "key=a%3Ab", "key=%2F", "key=50%25", "key=_temporary", "_SUCCESS");
    List<String> values = new ArrayList<>();
    for (Path part : Samples.filesBelow(out.resolve("key=a%3Ab"))) {
      values.addAll(Files.readAllLines(part));
    }
    assertThat(values).containsExactly("1", "6", "11", "16", "21", "26", "31", "36", "41", "46");
  }

  @Test
  void aFailedWriteLeavesNothing() throws IOException {
    Path input = Samples.lines(folder.resolve("a.csv"), 900, i -> i == 880 ? "x" : "a,b");
    List<InputFile> files = files(input, "split-size", "500");
    String out = folder.resolve("out").toString();

    assertThatThrownBy(() -> write(files, columnsOf(LINES), LINES, out))
        .hasMessageStartingWith(input + ":880: ");
    assertThat(folder.toFile().list()).containsExactly("a.csv");
  }

  @Test
  void aFileThatChangesAfterListingFailsTheJob() throws IOException {
    Path input = Samples.lines(folder.resolve("a.txt"), 10, i -> "1");
    List<InputFile> files = files(input);
    Samples.lines(input, 11, i -> "2");

    assertThatThrownBy(
            () ->
                engine.run(
                    new Scan(files, Query.of(List.of()), 2), new Check(), null, skipped::add))
        .hasMessageStartingWith(input + ": the file changed");
  }

  @Test
  void aClusterThatDoesNotAnswerIsNamedAtOnce() throws IOException {
    List<InputFile> files = files(Samples.lines(folder.resolve("a.txt"), 10, i -> "1"));
    try (ServerSocket deaf = new ServerSocket(0, 50, InetAddress.getLoopbackAddress())) {
      new Thread(() -> hangUpOnAll(deaf)).start();
      String address = "localhost:" + deaf.getLocalPort();
      MapReduceEngine remote =
          new MapReduceEngine(Map.of("yarn.resourcemanager.address", address), 2);

      assertThatThrownBy(
              () ->
                  remote.run(
                      new Scan(files, Query.of(List.of()), 2), new Check(), null, skipped::add))
          .isInstanceOf(DataException.class)
          .hasMessageContainingAll(address, "does not answer", "HADOOP_CONF_DIR");
    }
  }

  private Aggregator stats(List<InputFile> files, StatsQuery query) {
    return engine.run(new Scan(files, query.query(), 2), new Stats(query), null, skipped::add);
  }

  private Count.Counts count(List<InputFile> files) {
    return engine.run(new Scan(files, Query.counting(), 2), new Count(), null, skipped::add);
  }

  private static void hangUpOnAll(ServerSocket server) {
    try {
      while (true) {
        server.accept().close();
      }
    } catch (IOException e) {
      // The test has closed the server.
    }
  }

  private List<File> scratchFolders() {
    return List.of(temporary.toFile().listFiles());
  }

  private static String mode(File file) {
    try {
      return PosixFilePermissions.toString(Files.getPosixFilePermissions(file.toPath()));
    } catch (IOException e) {
      throw new AssertionError(e);
    }
  }

  private static List<List<String>> inOneProcess(List<InputFile> files, StatsQuery query) {
    return rows(
        new Pipeline(files, query.query()).threads(1).run(Aggregator.sharingMemory(query)).get(0));
  }

  private static List<List<String>> rows(Aggregator aggregator) {
    StatsResult result = aggregator.result();
    return IntStream.range(0, result.size()).mapToObj(i -> Arrays.asList(result.row(i))).toList();
  }

  private void write(List<InputFile> files, Query selection, FolderLayout layout, String out)
      throws IOException {
    try (Staged staged = Staged.newFolder(new LocalStorage(), out)) {
      engine.run(
          new Scan(files, selection, 2),
          new Write(new Operator.Output(out, layout)),
          staged,
          skipped::add);
      staged.publishFolder();
    }
  }

  private static Query columnsOf(FolderLayout layout) {
    return Query.of(OutputColumn.names(((TextFormat) layout.format()).columns()));
  }
}
