package dev.linewise.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import dev.linewise.DataException;
import dev.linewise.Linewise;
import dev.linewise.ReadOptions;
import dev.linewise.RecordReader;
import dev.linewise.internal.problem.Texts;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class OutputsTest extends InFolder {
  private static final List<String> PIECES =
      List.of(
          "a", "b", "x", "1", "2.5", "Total", " ", "\t", "\n", "\r", "\"", ",", ";", "|", "#", "\\",
          "\u001a", "\ufeff", "\u00a0", "\f", "é");

  /** A table does not tell a missing value from an empty one. */
  @ParameterizedTest
  @ValueSource(strings = {"tsv", "csv", "jsonl"})
  void whatIsWrittenIsReadBack(String output) throws IOException {
    Random random = new Random(1);
    for (int round = 0; round < 150; round++) {
      List<String> names = List.of("a", "b", "c").subList(0, 1 + random.nextInt(3));
      List<List<String>> rows = new ArrayList<>();
      StringBuilder json = new StringBuilder();
      for (int row = 0, count = 1 + random.nextInt(6); row < count; row++) {
        List<String> cells = new ArrayList<>();
        List<String> members = new ArrayList<>();
        boolean asHeader = random.nextInt(8) == 0;
        for (String name : names) {
          String cell =
              asHeader
                  ? name
                  : random
                      .ints(random.nextInt(3), 0, PIECES.size())
                      .mapToObj(PIECES::get)
                      .collect(Collectors.joining());
          boolean missing = cell.isEmpty() && row > 0 && random.nextBoolean();
          cells.add(cell);
          members.add(
              "\""
                  + name
                  + "\":"
                  + (missing
                      ? "null"
                      : "\""
                          + new String(JsonStringEncoder.getInstance().quoteAsString(cell))
                          + "\""));
        }
        rows.add(cells);
        json.append("{").append(String.join(",", members)).append("}\n");
      }
      String written =
          Result.of(
                  "cat",
                  "--fields",
                  String.join(",", names),
                  "--output",
                  output,
                  write("in.jsonl", json.toString()))
              .quietOut();

      Path out = write("out." + output, written);
      ReadOptions options =
          output.equals("jsonl")
              ? ReadOptions.defaults()
              : ReadOptions.of(Map.of("totals", "keep"));
      try {
        assertThat(read(out, options, names)).as(Texts.printable(written)).isEqualTo(rows);
      } catch (DataException e) {
        // A cell with tabs and line ends may look like rows that a stray quote took in.
        assertThat(e).as(Texts.printable(written)).hasMessageContainingAll("out.tsv", "quote=\"");
        assertThat(read(out, options.with("quote", "\""), names)).isEqualTo(rows);
      }
    }
  }

  private static List<List<String>> read(Path file, ReadOptions options, List<String> names) {
    List<List<String>> rows = new ArrayList<>();
    try (RecordReader records = Linewise.read(file).options(options).open()) {
      while (records.next()) {
        rows.add(names.stream().map(name -> Objects.toString(records.field(name), "")).toList());
      }
    }
    return rows;
  }

  @Test
  void aRowOfBlanksIsQuotedSoThatItStaysARecord() throws IOException {
    Path file = write("a.jsonl", "{\"a\":\"x\"}\n{\"a\":\"\"}\n{\"a\":null}\n{\"a\":\" \"}\n");

    assertThat(Result.of("cat", "--fields", "a", file).quietOut())
        .isEqualTo("a\nx\n\"\"\n\"\"\n\" \"\n");
  }

  @Test
  void originalKeepsTheHeaderQuotesFormulasAndLineEnds() throws IOException {
    String header = "id;\"note\"\r\n";
    Path file = write("a.csv", header + "1;=A1\r\n2;b\r\n3;\"c\nd\"\r\n");
    Path out = folder.resolve("out");
    String kept = header + "1;=A1\r\n3;\"c\nd\"\r\n";

    assertThat(Result.of("cat", "--where", "id != 2", "--output", "original", file).quietOut())
        .isEqualTo(kept);
    assertThat(Result.of("cat", "--where", "id = 9", "--output", "original", file).quietOut())
        .isEqualTo(header);
    Result.of("cat", "--where", "id != 2", "--output", "original", "--out", out, file).quietOut();
    assertThat(Files.readString(out.resolve("part-00000.csv"))).isEqualTo(kept);
    assertThat(
            Result.of("cat", "--output", "original", file, write("b.csv", "x,y\n1,2\n")).error(1))
        .contains("b.csv: its header is not");
  }

  @Test
  void jsonlKeepsTheTypesOfJsonOnOneLine() throws IOException {
    Path file =
        write(
            "a.json",
            "[{'n':1.50,'s':'1','b':true,'o':{\n  'k': [1,\n 'a b']},'i':[{'q':2},{}],'x':NaN}]"
                .replace('\'', '"'));

    assertThat(
            Result.of(
                    "cat",
                    "--non-finite=true",
                    "--output",
                    "jsonl",
                    "--fields",
                    "n,s,b,o,i[*].q,x",
                    file)
                .quietOut())
        .isEqualTo(
            "{'n':1.50,'s':'1','b':true,'o':{'k': [1,'a b']},'i[*].q':[2,null],'x':'NaN'}\n"
                .replace('\'', '"'));
  }

  @Test
  void theRecordAloneTurnsADocumentIntoJsonLines() throws IOException {
    Path file = write("a.json", "[{\n  \"a\": 1\n},\n{}, 7]");

    assertThat(Result.of("cat", "--output", "jsonl", "--fields", ".", file).quietOut())
        .isEqualTo("{\"a\": 1}\n{}\n{\".\":7}\n");
  }

  @Test
  void aNameMayHoldAComma() throws IOException {
    Path people = write("a.csv", "\"last, first\",age\n\"Doe, J\",7\n");
    Path both = write("b.csv", "\"last, first\",last,first\nx,y,z\n");

    assertThat(Result.of("cat", "--fields", "age,last, first,_line", people).quietOut())
        .isEqualTo("age\tlast, first\t_line\n7\tDoe, J\t2\n");
    assertThat(Result.of("cat", "--fields", "last, first", both).quietOut()).endsWith("\ny\tz\n");
    assertThat(Result.of("stats", "--by", "\"last, first\"", both).quietOut()).endsWith("\nx\t1\n");
  }

  @Test
  void aTableOfManyColumnsIsPrintedWhole() throws IOException {
    String names =
        IntStream.range(0, 30_000).mapToObj(i -> "c" + i).collect(Collectors.joining(","));
    String cells = names.replace("c", "");

    assertThat(Result.of("cat", "--output", "csv", write("a.csv", names + "\n" + cells)).quietOut())
        .isEqualTo("_line," + names + "\n2," + cells + "\n");
  }

  @Test
  void aFolderOfOriginalRecordsReadsBackInTheirFormat() throws IOException {
    Path file = write("a.jsonl", "{\"v\":1}\n{\"v\":2}\n");
    Path out = folder.resolve("out");
    Result.of("cat", "--output=original", "--where=v > 1", "--out", out, file).quietOut();

    assertThat(Result.of("cat", "--fields=v", out).quietOut()).isEqualTo("v\n2\n");
  }
}
