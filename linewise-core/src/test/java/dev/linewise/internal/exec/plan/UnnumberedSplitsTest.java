package dev.linewise.internal.exec.plan;

import static org.assertj.core.api.Assertions.assertThat;

import dev.linewise.DataException;
import dev.linewise.internal.exec.split.Split;
import dev.linewise.internal.exec.split.SplitReader;
import dev.linewise.internal.io.storage.LocalStorage;
import dev.linewise.internal.op.record.RecordView;
import dev.linewise.internal.problem.OptionSyntax;
import dev.linewise.internal.query.Query;
import dev.linewise.internal.query.Rows;
import dev.linewise.internal.query.input.InputFile;
import dev.linewise.internal.query.input.Inputs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class UnnumberedSplitsTest {
  /** Many of these look like whole rows, or like the other side of a quote. */
  private static final List<String> CELLS =
      List.of(
          "a",
          "",
          "#",
          "5'",
          "''",
          "'x'",
          "'\n'",
          "'1,2\n3,4\n'",
          "',\r\n,'",
          "'\n''x'',''y''\n'",
          "'\n#,\r'",
          "'\\\\\n'",
          "'a''\n'");

  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(
      strings = {
        "quote=\"",
        "quote=~",
        "escape=\\",
        "comment=#",
        "line-end=lf",
        "skip-footer=2",
        "skip-lines=9",
        "skip-blank=false"
      })
  void quotedRowsComeOnceAndInOrderWhetherPlannedOrNot(String option) throws IOException {
    Random random = new Random(option.hashCode());
    int unplanned = 0;
    for (int round = 0; round < 60; round++) {
      String above = option.equals("skip-lines=9") ? "a title's 'odd\n".repeat(9) : "";
      String below = option.equals("skip-footer=2") ? "'\nend\n" : "";
      String text = above + "a,b\n" + rows(random) + below;
      String quoted = text.replace('\'', option.equals("quote=~") ? '~' : '"');
      int size = text.length() / (2 + random.nextInt(3)) + 1;
      InputFile file = file("a.csv", quoted, option, "split-size=" + size);

      List<Split> splits = splits(List.of(file));

      assertThat(read(splits)).as(quoted).isEqualTo(read(List.of(Split.whole(file))));
      unplanned += splits.size() > 1 && splits.get(1).start() == null ? 1 : 0;
    }
    assertThat(unplanned).isGreaterThan(5);
  }

  @Test
  void rowsInsideALongCellAreNotTakenForRows() throws IOException {
    String text = "a,b\n1,\"" + "2,3\n".repeat(200_000) + "\"\n4,5\n";
    List<Split> splits = splits(List.of(file("a.csv", text, "split-size=300k")));
    assertThat(read(splits)).hasSize(2);
  }

  @Test
  void aBadRowOfASplitThatWasNotPlannedIsNamedByItsLine() throws IOException {
    String rows = "1,\"x\ny\"\n".repeat(40);
    InputFile file = file("a.csv", "a,b\n" + rows + "short\n" + rows, "split-size=200");
    List<Split> splits = splits(List.of(file));
    assertThat(splits).hasSizeGreaterThan(2).allMatch(split -> split.start() == null);
    assertThat(read(splits)).last().asString().contains("a.csv:82: ");
  }

  @Test
  void onlyFilesThatNeedItArePlanned() throws IOException {
    InputFile lines = file("a.txt", "1,2\n".repeat(50), "split-size=100");
    InputFile bare = file("b.csv", "a,b\n".repeat(50), "split-size=100");
    assertThat(splits(List.of(bare, lines)))
        .map(split -> split.file().format().name() + " " + (split.end() != null))
        .containsExactly("csv true", "csv true", "lines false", "lines false");
  }

  @Test
  void totalsAreKnownEvenOfAFileOfOneSplit() throws IOException {
    List<InputFile> files =
        List.of(file("a.csv", "a\n1\n2\n"), file("b.txt", "x\n".repeat(50), "split-size=50"));

    assertThat(
            new Planner(ScanRunner.onThreads(1), 1, file -> 1000)
                .splits(files, file -> SplitDetail.TOTALS))
        .map(split -> split.end().records())
        .containsExactly(2L, 26L, 50L);
  }

  /** Now and then a row is damaged. */
  private static String rows(Random random) {
    StringBuilder rows = new StringBuilder();
    for (int left = 30 + random.nextInt(90); left > 0; left--) {
      rows.append(CELLS.get(random.nextInt(CELLS.size()))).append(',');
      rows.append(CELLS.get(random.nextInt(CELLS.size())));
      rows.append(random.nextInt(300) == 0 ? "'" : random.nextInt(4) == 0 ? "\r\n" : "\n");
    }
    return rows.toString();
  }

  private InputFile file(String name, String text, String... options) throws IOException {
    Inputs inputs = new Inputs(OptionSyntax.PLAIN);
    for (String option : options) {
      inputs.set(option.split("=")[0], option.split("=")[1]);
    }
    Path path = Files.writeString(folder.resolve(name), text);
    return inputs.resolve(List.of(path.toString()), new LocalStorage()).get(0);
  }

  private static List<Split> splits(List<InputFile> files) {
    Planner planner = new Planner(ScanRunner.onThreads(1), 1, file -> Long.MAX_VALUE);
    return planner.splits(files, file -> SplitDetail.RECORDS);
  }

  /** Each record with its offset, and then the first fault. */
  private static List<String> read(List<Split> splits) {
    List<String> records = new ArrayList<>();
    RecordView record = new RecordView();
    for (Split split : splits) {
      try (SplitReader reader = new SplitReader(split, Query.of(List.of()), bad -> {})) {
        for (Rows rows = reader.next(); rows != null; rows = reader.next()) {
          for (record.open(rows); record.advance(); ) {
            records.add(record.offset() + ":" + record.text());
          }
        }
      } catch (DataException e) {
        records.add(e.getMessage());
        break;
      }
    }
    return records;
  }
}
