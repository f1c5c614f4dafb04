package dev.linewise.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ValuesTest extends InFolder {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          $1,200.50       | 1200.5  | --unit=$
          -$5             | -5      | --unit=$
          US$ -5          | -5      | --unit=US$
          1.200,50\u00a0€ | 1200.5  | --unit=€
          12.5%           | 12.5    | --unit=%
          3 kg            | 3       | --unit=kg
          (12.50)         | -12.5   | --accounting=true
          12.50-          | -12.5   | --accounting=true
          $ (1,200.50)    | -1200.5 | --unit=$ --accounting=true
          (£7)            | -7      | --unit=£ --accounting=true
          12,34,567.5     | 1234567.5 | --decimal=.
          12k             |         | --on-error=skip
          (-5)            |         | --on-error=skip
          1,2,345         |         | --on-error=skip
          """)
  void theErrorNamesTheOptionsThatReadANumber(String cell, String sum, String flags)
      throws IOException {
    Path file = write("a.tsv", "k\tn\na\t" + cell + "\n");
    String error = Result.of("stats", "--value=n", file).error(1);
    List<String> advised =
        Pattern.compile("--[a-z-]+=\\S+")
            .matcher(error)
            .results()
            .map(flag -> flag.group().replace("'", ""))
            .toList();
    assertThat(String.join(" ", advised)).isEqualTo(flags);
    List<Object> args = new ArrayList<>(List.of("stats", "--value=n", file));
    args.addAll(advised);
    assertThat(Result.of(args.toArray()).ok())
        .contains(sum == null ? "\n0\t" : "\n1\t" + sum + "\t");
  }

  @Test
  void aBareWordThatNamesAFieldMustBeQuoted() throws IOException {
    for (Path file :
        List.of(
            write("a.csv", "from,to\nOslo,Oslo\nto,TO\n"),
            write(
                "a.jsonl",
                "{\"from\":\"Oslo\",\"to\":\"Oslo\"}\n{\"from\":\"to\",\"to\":\"TO\"}\n"))) {
      assertThat(Result.of("count", "--where=from = to", file).error(1)).contains("single quotes");
      assertThat(
              Result.of("cat", "--fields=to", "--where=from = 'to' and to = TO", file).quietOut())
          .isEqualTo("to\nTO\n");
    }
  }

  @Test
  void aCodeThatEqualsACellOnlyAsANumberIsAnError() throws IOException {
    Path file = write("a.csv", "city,zip\nOslo,150\nDresden,1067\n");
    assertThat(Result.of("count", "--where=zip = 01067", "--on-error=skip", file).error(1))
        .contains("a.csv:3: in 'zip', '1067' equals 01067 only as a number");
    assertThat(
            Result.of("cat", "--fields=city", "--where=zip != 0999 and zip > 0200", file)
                .quietOut())
        .isEqualTo("city\nDresden\n");
  }

  @ParameterizedTest
  @CsvSource({
    "app.jsonl.1, jsonl,",
    "app.csv-20270102, csv,",
    "app.jsonl.2027-01-02.3, jsonl,",
    "app.log.1, lines,",
    "app.jsonl1, lines,",
    "app.jsonl.1, lines, --pattern=(?<a>.)",
    "app.csv.1, multiline, --start=x"
  })
  void aRotatedFileKeepsItsFormatUnlessAnOptionSaysOtherwise(
      String name, String format, String flag) throws IOException {
    assertThat(
            Result.of("schema", flag == null ? "--threads=1" : flag, write(name, "{\"a\":1}\n"))
                .err())
        .contains("format: " + format + ";");
  }

  @Test
  void aGroupsNameMayHoldAnUnderscore() throws IOException {
    Path file = write("a.log", "a_b a_b (?<x_y> 7\n");
    String pattern = "--pattern=(?<remote_addr>[a-z_]+) \\k<remote_addr> \\(\\?<x_y> (?<_n>\\d)";
    assertThat(
            Result.of("cat", pattern, "--grep=(?<a_b>a_b)", "--where=remote_addr ~ (?<c_d>_)", file)
                .quietOut())
        .isEqualTo("_line\tremote_addr\t_n\n1\ta_b\t7\n");
  }
}
