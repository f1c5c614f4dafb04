package dev.linewise.oracle;

import static org.assertj.core.api.Assertions.assertThat;

import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import dev.linewise.kit.Outcome;
import dev.linewise.kit.Outcome.Row;
import dev.linewise.kit.Sample;
import dev.linewise.kit.SplitKit;
import java.util.List;
import java.util.Random;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;

class FastCsvTest {
  /** No lone CR: after one in quotes, FastCSV 4.1.0 can miss the LF that ends the row. */
  private static final List<String> PIECES =
      List.of(
          "a", "17", " ", ",", ";", "\t", "|", "\"", "\"\"", "\n", "\r\n", "\\", "é", "上",
          "\n1,2\n");

  @Property(seed = "1", tries = 100, shrinking = ShrinkingMode.OFF)
  void cellsAndLinesAgreeWithNoOptionsGiven(@ForAll Random random) {
    char delimiter = ",;\t|".charAt(random.nextInt(4));
    String terminator = List.of("\n", "\r\n", "\r").get(random.nextInt(3));
    int columns = 2 + random.nextInt(4);
    StringJoiner rows = new StringJoiner(terminator, "", random.nextBoolean() ? terminator : "");
    for (int row = 0, count = 1 + random.nextInt(20); row < count; row++) {
      StringJoiner cells = new StringJoiner("" + delimiter);
      int filled = random.nextInt(columns); // A row of only empty cells would be no record.
      for (int i = 0; i < columns; i++) {
        String cell = row == 0 ? "name" + i : cell(random) + (i == filled ? "x" : "");
        boolean plain =
            !cell.matches("(?s)[ \t]*\".*|.*[\r\n" + delimiter + "].*") && random.nextBoolean();
        cells.add(plain ? cell : '"' + cell.replace("\"", "\"\"") + '"');
      }
      rows.add(cells.toString());
    }
    String text = rows.toString();
    List<CsvRecord> expected =
        CsvReader.builder().fieldSeparator(delimiter).ofCsvRecord(text).stream().skip(1).toList();

    Outcome outcome = SplitKit.spotCheck(Sample.of("a.csv", text), 2);
    assertThat(outcome.error()).isNull();
    assertThat(outcome.values()).isEqualTo(expected.stream().map(CsvRecord::getFields).toList());
    assertThat(outcome.records().stream().map(Row::line).toList())
        .isEqualTo(expected.stream().map(CsvRecord::getStartingLineNumber).toList());
  }

  private static String cell(Random random) {
    return random
        .ints(random.nextInt(4), 0, PIECES.size())
        .mapToObj(PIECES::get)
        .collect(Collectors.joining());
  }
}
