package dev.linewise.internal.format.csv;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.linewise.ReadOptions;
import dev.linewise.internal.bytes.Bytes;
import dev.linewise.internal.column.Frames;
import dev.linewise.internal.format.LineScanner;
import dev.linewise.internal.format.ScanRequest;
import dev.linewise.internal.problem.OptionSyntax;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Holds the hand-over between regular rows and the state machine to the state machine alone. */
class RegularRowsTest {
  private static final String HEADER = "id,city,note";
  private static final String[] DAMAGE = {
    "\"",
    "\"\"",
    ",",
    "\n",
    "\r",
    "\r\n",
    " ",
    "\\",
    "\f",
    "\n#\"\n",
    "\n,,\n",
    "\n\ufeff",
    "\n" + HEADER + "\n"
  };
  private static final String[] CELLS = {
    "1", "", "Köln", "some longer words", "\"\"", "\"a,b\"", "\"say \"\"so\"\"\"", "\"a\nb\r\nc\""
  };

  @ParameterizedTest
  @ValueSource(
      strings = {
        "comment=#",
        "line-end=lf",
        "escape=\\",
        "loose-quotes=true",
        "quote=none",
        "short-rows=pad",
        "skip-blank=false",
        "verbatim=true"
      })
  void anIrregularityAtAnyByteGivesWhatTheStateMachineGives(String option) {
    ReadOptions options =
        ReadOptions.defaults().with(option.split("=", 2)[0], option.split("=", 2)[1]);
    Random random = new Random(option.hashCode());
    for (boolean tsv : List.of(false, true)) {
      RowScanner scanner = scanner(options, tsv);
      String table = table(random, 30, CELLS.length);
      for (int at = 0; at <= table.length(); at++) {
        for (String damage : DAMAGE) {
          assertSame(scanner, table.substring(0, at) + damage + table.substring(at), random);
        }
      }
    }
  }

  @Test
  void longTablesWithFewOrManyIrregularRowsGiveWhatTheStateMachineGives() {
    Random random = new Random(2);
    RowScanner scanner = scanner(ReadOptions.defaults(), false);
    for (int round = 0; round < 200; round++) {
      StringBuilder table = new StringBuilder(table(random, 900, 1 + random.nextInt(CELLS.length)));
      for (int left = random.nextInt(1 << random.nextInt(9)); left > 0; left--) {
        table.insert(random.nextInt(table.length()), DAMAGE[random.nextInt(DAMAGE.length)]);
      }
      assertSame(scanner, table.toString(), random);
    }
  }

  @Test
  void aSoundTableNeedsNoStateMachine() {
    byte[] bytes = table(new Random(3), 900, CELLS.length).getBytes(UTF_8);
    Frames frames = new Frames();
    scanner(ReadOptions.defaults(), false)
        .scan(
            new ScanRequest(Bytes.padded(bytes), 0, Integer.MAX_VALUE, bytes.length, true), frames);
    assertThat(frames.count).isEqualTo(900);
    assertThat(CellIndex.of(frames).width).isEqualTo(3);
  }

  private static RowScanner scanner(ReadOptions options, boolean tsv) {
    CsvDialect dialect = new CsvDialect(options, tsv, ",", false);
    RowRules.Shape shape =
        new RowRules.Shape(3, 3, HEADER.getBytes(UTF_8), new byte[0], Author.UNKNOWN, true, false);
    return new RowScanner(
        dialect, new RowRules(dialect, options, shape), new LineScanner(dialect.lines));
  }

  private static String table(Random random, int rows, int kinds) {
    StringBuilder text = new StringBuilder();
    for (int row = 0; row < rows; row++) {
      text.append(CELLS[random.nextInt(kinds)])
          .append(',')
          .append(row)
          .append(',')
          .append(CELLS[random.nextInt(kinds)])
          .append(random.nextInt(4) == 0 ? "\r\n" : "\n");
    }
    return text.toString();
  }

  private static void assertSame(RowScanner scanner, String table, Random random) {
    byte[] bytes = table.getBytes(UTF_8);
    boolean ended = random.nextBoolean();
    int limit = ended ? bytes.length : random.nextInt(bytes.length);
    ScanRequest request =
        new ScanRequest(
            Bytes.padded(bytes),
            0,
            random.nextInt(3) == 0 ? random.nextInt(bytes.length) : Integer.MAX_VALUE,
            limit,
            ended);
    Frames expected = new Frames();
    Frames actual = new Frames();
    scanner.scanCarefully(request, expected);
    scanner.scan(request, actual);
    assertThat(describe(actual)).as("%s", table).isEqualTo(describe(expected));
  }

  private static List<Object> describe(Frames frames) {
    List<Object> all = new ArrayList<>(List.of(frames.end()));
    for (Frames.Rejection rejection : frames.rejections) {
      all.add(rejection.index() + rejection.problem().worded(OptionSyntax.PLAIN));
    }
    for (int row = 0; row < frames.count; row++) {
      all.add(List.of(frames.starts[row], frames.ends[row], frames.line(row)));
      for (int cell = 0; cell < CsvDialect.cellCount(frames, row); cell++) {
        all.add(CsvDialect.cellEnd(frames, row, cell));
      }
    }
    return all;
  }
}
