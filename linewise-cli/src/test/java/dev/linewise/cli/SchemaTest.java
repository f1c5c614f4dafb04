package dev.linewise.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.linewise.cli.print.Console.Device;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.DeflaterOutputStream;
import org.junit.jupiter.api.Test;

class SchemaTest extends InFolder {
  @Test
  void showsHowATableIsReadAndItsTypes() throws IOException {
    Path file = write("a.csv", "Sales\n\nday;price;zip\n2027-01-31;1,5;01067\n2027-02-01;;10115\n");
    assertThat(relative(Result.on(Device.TERMINAL, "schema", file).out()))
        .isEqualTo(
            """
            a.csv
              format: csv
              compression: none
              charset: UTF-8
              delimiter: ';'
              header: true
              title lines: 2
              decimal comma: price
              splits: yes

            field  type    example
            day    DATE    2027-01-31
            price  DOUBLE  1,5
            zip    STRING  01067
            """);
  }

  @Test
  void everyNestedFieldIsListedByAPathThatSelectsIt() throws IOException {
    Path json =
        write("a.jsonl", "{\"id\":1,\"u\":{\"a\":\"x\"},\"items\":[{\"n\":2},{\"n\":3}]}\n");
    Path xml = write("a.xml", "<r id='1'><u><a>x</a></u><i n='2'/><i n='3'/></r>");
    for (Path file : List.of(json, xml)) {
      List<String> tag = file.equals(xml) ? List.of("--tag=r") : List.of();
      List<String[]> rows =
          run("schema", file, tag).lines().skip(1).map(row -> row.split("\t")).toList();
      assertThat(rows)
          .map(row -> row[1] + " " + row[2])
          .containsExactly("BIGINT 1", "STRING x", "BIGINT 2");
      for (String[] row : rows) {
        List<String> flags = new ArrayList<>(tag);
        flags.add("--fields=" + row[0]);
        assertThat(run("cat", file, flags).lines().toList().get(1)).contains(row[2]);
      }
    }
  }

  private static String run(String command, Path file, List<String> flags) {
    List<Object> args = new ArrayList<>(List.of(command, file));
    args.addAll(flags);
    return Result.of(args.toArray()).out();
  }

  @Test
  void namesACompressionThatOnlyTheSuffixShows() throws IOException {
    Path file = write("a.csv.deflate", "");
    try (OutputStream out = new DeflaterOutputStream(Files.newOutputStream(file))) {
      out.write("k,n\na,1\n".getBytes(StandardCharsets.UTF_8));
    }
    assertThat(Result.of("schema", file).err()).contains("; compression: deflate;");
  }

  @Test
  void saysWhenItSawOnlyASample() throws IOException {
    Path file = write("a.txt", "1\n2\nx\n");
    Result sampled = Result.of("schema", "--sample=2", file);
    assertThat(sampled.out()).contains("BIGINT");
    assertThat(sampled.err()).contains("--sample all");
    Result whole = Result.of("schema", "--sample=all", "--split-size=2", file);
    assertThat(whole.out()).isEqualTo("field\ttype\texample\n_text\tSTRING\t1\n");
    assertThat(whole.err()).hasLineCount(2).contains("'x' makes it a STRING");
  }

  @Test
  void badRecordsAreCountedAndTheFirstIsShown() throws IOException {
    Result result = Result.of("schema", write("a.csv", "k,n\na,1\nshort\nb,2\nc,3\nTotal,6\n"));
    assertThat(result.exit()).isZero();
    assertThat(result.out()).contains("n\tBIGINT\t1");
    assertThat(result.err()).contains("bad records: 2", "a.csv:3: ");
  }

  @Test
  void aTagThatNoRecordHasIsAnError() throws IOException {
    assertThat(Result.of("schema", "--tag=o", write("a.xml", "<r/>")).error(1)).contains("'o'");
  }

  @Test
  void filesThatAreReadAlikeAreShownTogether() throws IOException {
    write("a.csv", "x,y\na,1\n");
    write("b.csv", "x,y\nb,1.5\n");
    write("c.jsonl", "{\"z\":true}\n");
    Result result = Result.of("schema", folder);
    assertThat(relative(result.out()).lines().skip(1))
        .containsExactly("a.csv\tx\tSTRING\ta", "a.csv\ty\tDOUBLE\t1", "c.jsonl\tz\tBOOLEAN\ttrue");
    assertThat(result.err()).contains("a.csv and 1 more file; format: csv");
  }

  @Test
  void aFilterMayNameTheRowNumber() throws IOException {
    Path file = write("a.jsonl", "{\"a\":\"x\"}\n{\"a\":1}\n");

    assertThat(Result.of("schema", "--where=_row > 1", file).out()).contains("a\tBIGINT\t1");
  }
}
