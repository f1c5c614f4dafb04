package dev.linewise.internal.exec.plan;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.linewise.DataException;
import dev.linewise.internal.exec.pipeline.Pipeline;
import dev.linewise.internal.exec.split.Split;
import dev.linewise.internal.io.storage.LocalStorage;
import dev.linewise.internal.problem.OptionSyntax;
import dev.linewise.internal.query.Query;
import dev.linewise.internal.query.input.InputFile;
import dev.linewise.internal.query.input.Inputs;
import dev.linewise.kit.Engines;
import dev.linewise.kit.MemoryStorage;
import dev.linewise.kit.Outcome;
import dev.linewise.kit.RepeatedFile;
import dev.linewise.kit.Sample;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class IndexTest {
  private static final Query ALL = Query.of(List.of());
  private static final String ROWS = "a,b\n" + "1,2\n".repeat(5000);
  private static final Sample TABLE = Sample.of("a.csv", ROWS);
  private static final int LARGE = 64 << 20;

  private final MemoryStorage storage = new MemoryStorage();
  @TempDir private Path folder;

  @Test
  void isTinyAndSparesPlanningAndSeekingAlmostAllReading() {
    InputFile file = RepeatedFile.of("a.txt", "x".repeat(63) + "\n", LARGE, "split-size=3000000");
    index(file);
    MemoryStorage indexes = (MemoryStorage) file.storage();
    assertThat(indexes.content(Index.location(file)).length).isLessThan(LARGE / 10_000);

    long before = file.bytesRead();
    ScanRunner none =
        requests -> {
          throw new AssertionError("an indexed file was scanned");
        };
    Planner planner = new Planner(none, 1, each -> 1);
    assertThat(planner.splits(List.of(file))).hasSize(23);
    assertThat(planner.plans(List.of(file)).get(0).lines()).isEqualTo(LARGE / 64);
    assertThat(file.bytesRead() - before).isLessThan(20_000);

    for (long line : List.of(2L, 500_000L, LARGE / 64L)) {
      before = file.bytesRead();
      Query one = Query.of(List.of("_offset")).onLines(line, line);
      Pipeline seek =
          new Pipeline(List.of(file), one).threads(1).startingAt(f -> Index.before(f, line));
      assertThat(Engines.run(seek, one, true).values())
          .containsExactly(List.of("" + 64 * (line - 1)));
      assertThat(file.bytesRead() - before).isLessThan(3 << 19);
    }
  }

  /** One task scans several ranges, and must start anew after each that it gets lost in. */
  @ParameterizedTest
  @ValueSource(strings = {"header=false", "format=multiline lines-per-record=3"})
  void holdsTheRightPlacesWhereGuessesAreWrong(String options) {
    String rows = ("\"" + "x".repeat(60) + "\n\"\n").repeat(18_000);
    String longCell = "\"" + ("y".repeat(63) + "\n").repeat(3 * 18_000 + 2) + "\"\n";
    Sample sample = Sample.of("a.csv", rows + longCell + rows + rows, options.split(" "));
    Outcome whole = Engines.readPlanned(storage.add(sample), ALL);
    assertThat(whole.error()).isNull();

    index(storage.add(sample.with("split-size=4m")));
    assertThat(Index.load(storage.add(sample)).orElseThrow().checkpoints()).hasSizeGreaterThan(3);
    Outcome split = Engines.readPlanned(storage.add(sample.with("split-size=700k")), ALL);
    assertThat(split.equals(whole)).isTrue();
  }

  @Test
  void damagedOrHalfWrittenItCountsAsAbsent() {
    InputFile file = storage.add(TABLE);
    index(file);
    String location = Index.location(file);
    byte[] sound = storage.content(location);
    assertThat(Index.load(file)).isPresent();
    for (int i = 0; i < sound.length; i++) {
      byte[] damaged = sound.clone();
      damaged[i] ^= (byte) (1 << (i % 8));
      storage.replace(location, damaged);
      assertThat(Index.load(file)).as("byte %d changed", i).isEmpty();
      storage.replace(location, Arrays.copyOf(sound, i));
      assertThat(Index.load(file)).as("cut at %d", i).isEmpty();
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "format=lines", "line-end=lf", "charset=GBK", "skip-lines=1", "skip-footer=1", "comment=1",
        "skip-blank=false", "header=false", "columns=x", "short-rows=pad", "delimiter=2",
            "quote=none",
        "escape=\\", "max-record-size=2k"
      })
  void madeWithOtherFramingItCountsAsAbsent(String option) {
    index(storage.add(TABLE.with("header=true")));
    assertThat(Index.load(storage.add(TABLE.with("header=true", option)))).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "split-size=7",
        "on-error=skip",
        "missing=NA",
        "delimiter=,",
        "max-record-size=64m"
      })
  void optionsThatLeaveFramingAloneKeepIt(String option) {
    index(storage.add(TABLE));
    assertThat(Index.load(storage.add(TABLE.with(option)))).isPresent();
  }

  @Test
  void isStaleOnceEitherEndChangesEvenIfTheTimeDoesNot() {
    index(storage.add(TABLE));
    for (String text :
        List.of(
            ROWS + "3,4\n", ROWS.replaceFirst("1,2", "3,4"), ROWS.replaceFirst("2\n\\z", "9\n"))) {
      assertThat(Index.load(storage.add(Sample.of("a.csv", text)))).isEmpty();
    }
  }

  @Test
  void isStaleOnceTheMiddleOfALocalFileIsRewritten() throws IOException {
    Path path = Files.writeString(folder.resolve("a.csv"), ROWS);
    Files.setLastModifiedTime(path, FileTime.fromMillis(0));
    index(local(path));
    assertThat(Index.load(local(path))).isPresent();

    Files.writeString(path, withOneRowFewer());
    assertThat(Index.load(local(path))).isEmpty();
  }

  @Test
  void writersAtOnceLeaveOneWholeIndexAndNothingElse() throws IOException {
    Path path = Files.writeString(folder.resolve("a.csv"), ROWS);
    FilePlan plan = Engines.planner().plans(List.of(local(path))).get(0);
    List<Long> linesSeen =
        Parallel.map(
            Collections.nCopies(200, plan),
            8,
            each -> {
              Index.save(each);
              return Index.load(local(path)).orElseThrow().lines();
            });
    assertThat(linesSeen).containsOnly(5001L);
    assertThat(folder.toFile().list()).containsExactlyInAnyOrder("a.csv", ".a.csv.lwi");
  }

  @Test
  void aJobWritesOneOnlyIntoIndexDir() throws IOException {
    Path path = Files.writeString(folder.resolve("a.csv"), ROWS);
    Engines.planner().splits(List.of(local(path, "split-size=5000")));
    assertThat(folder.toFile().list()).containsExactly("a.csv");

    InputFile cached = local(path, "split-size=5000", "index-dir=" + folder.resolve("new/cache"));
    assertThat(Engines.readPlanned(cached, ALL).count()).isEqualTo(5000);
    assertThat(Index.load(cached)).isPresent();
    assertThat(folder.toFile().list()).containsExactlyInAnyOrder("a.csv", "new");
  }

  @Test
  void oneThatCannotBeWrittenNamesIndexDir() throws IOException {
    Path path = Files.writeString(folder.resolve("a.csv"), ROWS);
    assertThatThrownBy(() -> index(local(path, "index-dir=" + path.resolve("below-a-file"))))
        .isInstanceOf(DataException.class)
        .hasMessageContaining("set index-dir");
  }

  @Test
  void aFileThatChangesAfterPlanningFailsTheRead() {
    for (String text : List.of(ROWS + "3,4\n", withOneRowFewer())) {
      List<Split> splits =
          Engines.planner().splits(List.of(storage.add(TABLE.with("split-size=3000"))));
      storage.add(Sample.of("a.csv", text));
      Outcome outcome = Engines.readSplits(() -> splits, ALL);
      assertThat(outcome.error().reason()).contains("changed between planning and reading");
    }
  }

  /** As long as {@link #ROWS}, and the same at both ends. */
  private static String withOneRowFewer() {
    return new StringBuilder(ROWS).replace(10_000, 10_008, "111,222\n").toString();
  }

  private static void index(InputFile file) {
    Engines.planner().index(List.of(file)).get(0).orThrow();
  }

  private static InputFile local(Path path, String... options) {
    Inputs inputs = Inputs.of(Sample.of("", "", options).options(), OptionSyntax.PLAIN);
    return inputs.resolve(List.of(path.toString()), new LocalStorage()).get(0);
  }
}
