package dev.linewise.internal.io.storage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.linewise.internal.exec.pipeline.Pipeline;
import dev.linewise.internal.exec.plan.Planner;
import dev.linewise.internal.exec.plan.ScanRunner;
import dev.linewise.internal.exec.plan.SplitDetail;
import dev.linewise.internal.exec.split.Split;
import dev.linewise.internal.exec.split.SplitReader;
import dev.linewise.internal.io.DataFile;
import dev.linewise.internal.problem.OptionSyntax;
import dev.linewise.internal.query.Query;
import dev.linewise.internal.query.Rows;
import dev.linewise.internal.query.input.InputFile;
import dev.linewise.internal.query.input.Inputs;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Files that something writes to between their listing and the end of their reading. */
class BusyFilesTest {
  private static final String CHANGED = "the file changed";
  private final List<String> notes = new ArrayList<>();
  private final LocalStorage storage = new LocalStorage(notes::add);
  @TempDir private Path folder;

  @ParameterizedTest
  @ValueSource(ints = {10, 300_000})
  void aReplacedFileIsAnErrorEvenWithTheSameLengthAndTime(int lines) throws IOException {
    Path path = write("f.txt", "1\n".repeat(lines));
    InputFile file = listed(path);
    Path other =
        Files.setLastModifiedTime(
            write("g.txt", "2\n".repeat(lines)), Files.getLastModifiedTime(path));
    Files.move(other, path, StandardCopyOption.ATOMIC_MOVE);

    assertThatThrownBy(() -> inOneProcess(file)).hasMessageContaining(CHANGED);
    assertThatThrownBy(() -> inTasks(List.of(Split.whole(file).toBytes())))
        .hasMessageContaining(CHANGED);
  }

  @ParameterizedTest
  @ValueSource(ints = {-1, 0, 1})
  void aFileRewrittenInPlaceIsAnErrorAtAnyLength(int moreLines) throws IOException {
    Path path = write("f.txt", "1\n".repeat(300_000));
    Files.setLastModifiedTime(path, FileTime.from(Instant.now().minusSeconds(5)));
    DataFile file = storage.list(path).get(0);
    try (InputStream in = file.open(0, 1000)) {
      assertThat(in).hasContent("1\n".repeat(500));
    }
    write("f.txt", "2\n".repeat(300_000 + moreLines));

    try (InputStream in = file.open(1000, 2000)) {
      assertThatThrownBy(in::readAllBytes).hasMessageContaining(CHANGED);
    }
  }

  @Test
  void aStreamThatIsLeftEarlyStillTellsOfAChange() throws IOException {
    Path path = write("f.txt", "1\n".repeat(1000));
    InputStream in = storage.list(path).get(0).open(0, 2000);
    assertThat(in.read()).isEqualTo('1');
    write("f.txt", "2\n".repeat(1001));
    assertThat(in.readNBytes(2)).containsExactly('\n', '2');
    assertThatThrownBy(in::close).hasMessageContaining(CHANGED);
  }

  @Test
  void aNewLinkOrPermissionIsNoChange() throws IOException {
    Path path = write("f.txt", "1\n2\n");
    InputFile file = listed(path);
    Files.createLink(folder.resolve("backup"), path);
    assertThat(inOneProcess(file)).containsExactly("1", "2");
  }

  @ParameterizedTest
  @CsvSource({
    "UTF-8, 10|20|, 30|, 10 20",
    "UTF-8, 10|20|3, 0|, 10 20",
    "UTF-8, 10|20|3, |4, 10 20 3",
    "UTF-8, 1, 234|, ''",
    "UTF-16, 10|20|3, 0|, 10 20"
  })
  void aGrowingFileIsReadAsListedLessAnUnfinishedLine(
      String charset, String listed, String added, String lines) throws IOException {
    byte[] all = (listed + added).replace('|', '\n').getBytes(charset);
    List<String> expected = lines.isEmpty() ? List.of() : List.of(lines.split(" "));
    for (int splitSize : List.of(1, 2, 4, 100)) {
      Path path = Files.write(folder.resolve("f.txt"), listed.replace('|', '\n').getBytes(charset));
      InputFile read = listed(path, "split-size", "" + splitSize);
      InputFile planned = listed(path, "split-size", "" + splitSize);
      InputFile indexed = listed(path, "split-size", "" + splitSize);
      Files.write(
          path,
          Arrays.copyOfRange(all, (int) read.length(), all.length),
          StandardOpenOption.APPEND);

      assertThat(inOneProcess(read)).isEqualTo(expected);
      assertThat(inTasks(plan(planned))).isEqualTo(expected);
      assertThat(planner().index(List.of(indexed)).get(0).orThrow().lines())
          .isEqualTo(expected.size());
    }
    assertThat(notes).hasSize(listed.endsWith("|") || added.startsWith("|") ? 0 : 12);
  }

  @Test
  void anUnfinishedLineMayBeLongerThanABlock() throws IOException {
    Path path = write("f.txt", "1\n" + "x".repeat(3 << 20));
    InputFile file = listed(path);
    Files.writeString(path, "x\n", StandardOpenOption.APPEND);
    assertThat(inOneProcess(file)).containsExactly("1");
  }

  @Test
  void whatPlanningTookForTheLastLineStaysSoInEveryTask() throws IOException {
    Path path = write("f.txt", "10\n20\n3");
    List<byte[]> splits = plan(listed(path, "split-size", "2"));
    Files.writeString(path, "0\n", StandardOpenOption.APPEND);
    assertThat(inTasks(splits)).containsExactly("10", "20", "3");
  }

  @Test
  void everyFileOfABusyFolderMayGrow() throws IOException {
    for (int i = 0; i < 100; i++) {
      write("f" + i, "1\n");
    }
    List<InputFile> files =
        new Inputs(OptionSyntax.PLAIN).resolve(List.of(folder.toString()), storage);
    for (InputFile file : files) {
      Files.writeString(Path.of(file.name()), "2\n", StandardOpenOption.APPEND);
      assertThat(inOneProcess(file)).containsExactly("1");
    }
  }

  @Test
  void aBufferedWriterIsWaitedFor() throws IOException {
    Path path = write("f.txt", "1\n".repeat(2046) + "1000");
    Files.setLastModifiedTime(path, FileTime.from(Instant.now().minusSeconds(30)));
    InputFile read = listed(path);
    InputFile planned = listed(path);
    CompletableFuture<List<String>> lines = CompletableFuture.supplyAsync(() -> inOneProcess(read));
    CompletableFuture<List<byte[]>> splits = CompletableFuture.supplyAsync(() -> plan(planned));
    assertThatThrownBy(() -> CompletableFuture.anyOf(lines, splits).get(400, TimeUnit.MILLISECONDS))
        .isInstanceOf(TimeoutException.class);
    Files.writeString(path, "000\n", StandardOpenOption.APPEND);

    assertThat(lines.join()).hasSize(2046).containsOnly("1");
    assertThat(inTasks(splits.join())).hasSize(2046).containsOnly("1");
  }

  @ParameterizedTest
  @CsvSource({"4096, 59, 10000", "8192, 0, 10000", "4096, 61, 0", "4097, 0, 0"})
  void onlyARecentFileOfWholeBuffersIsWatchedLong(long length, long age, long wait) {
    long now = 1_000_000;

    assertThat(Math.max(now, GrowthWatch.deadline(length, now - 1000 * age, now)))
        .isEqualTo(now + wait);
  }

  @Test
  @Timeout(10)
  void manyFilesShareOneWaitAndAreThenWhole() throws IOException {
    for (int i = 0; i < 100; i++) {
      write("f" + i, "x".repeat(4096));
    }
    System.setProperty(GrowthWatch.BUFFER_WAIT, "300");
    try {
      assertThat(new Inputs(OptionSyntax.PLAIN).resolve(List.of(folder.toString()), storage))
          .hasSize(100)
          .allMatch(file -> inOneProcess(file).equals(List.of("x".repeat(4096))));
    } finally {
      System.clearProperty(GrowthWatch.BUFFER_WAIT);
    }
  }

  private Path write(String name, String text) throws IOException {
    return Files.writeString(folder.resolve(name), text);
  }

  private InputFile listed(Path path, String... option) {
    return Inputs.of(
            option.length == 0 ? Map.of() : Map.of(option[0], option[1]), OptionSyntax.PLAIN)
        .resolve(List.of(path.toString()), storage)
        .get(0);
  }

  private static Planner planner() {
    return new Planner(ScanRunner.onThreads(2), 2, file -> 1 << 20);
  }

  private static List<byte[]> plan(InputFile file) {
    return planner().splits(List.of(file), any -> SplitDetail.NUMBERS).stream()
        .map(Split::toBytes)
        .toList();
  }

  private static List<String> inOneProcess(InputFile file) {
    Map<Long, String> lines = new ConcurrentSkipListMap<>();
    new Pipeline(List.of(file), Query.of(List.of()))
        .threads(2)
        .run(() -> rows -> collect(rows, lines));
    return List.copyOf(lines.values());
  }

  private static List<String> inTasks(List<byte[]> splits) {
    Map<Long, String> lines = new TreeMap<>();
    for (byte[] split : splits) {
      try (SplitReader reader =
          new SplitReader(
              Split.fromBytes(split, new LocalStorage()), Query.of(List.of()), bad -> {})) {
        for (Rows rows = reader.next(); rows != null; rows = reader.next()) {
          collect(rows, lines);
        }
      }
    }
    return List.copyOf(lines.values());
  }

  private static void collect(Rows rows, Map<Long, String> lines) {
    for (int row = 0; row < rows.batch().size(); row++) {
      assertThat(lines.put(rows.batch().line(row), rows.batch().text(row))).isNull();
    }
  }
}
