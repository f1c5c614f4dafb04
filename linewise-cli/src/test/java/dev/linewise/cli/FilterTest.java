package dev.linewise.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Random;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FilterTest extends InFolder {
  private static final String ORDERS = "id,city,amount\n1,Oslo,9\n2,Rome,many\n3\n4,Oslo,12.5\n";

  private record Row(int number, String city, String amount) {
    String text() {
      return number + "," + city + "," + amount;
    }
  }

  @Test
  void filtersAndContextAgreeWithAPlainLoopAtAnySplitSize() throws IOException {
    Random random = new Random(1);
    for (int round = 0; round < 60; round++) {
      List<String> amounts =
          List.of("", "7", "12.5", "-3", "1e3", "12.500000001", "99999999999999999999", " 13 ");
      List<Row> rows =
          IntStream.rangeClosed(1, round % 20 == 0 ? 9000 : 1 + random.nextInt(60))
              .mapToObj(
                  i ->
                      new Row(
                          i,
                          List.of("Oslo", "Rome", "", "\"a\nb\"", "Bern").get(random.nextInt(5)),
                          amounts.get(random.nextInt(amounts.size()))))
              .toList();
      Path file =
          write(
              "a.csv",
              "id,city,amount\n" + String.join("\n", rows.stream().map(Row::text).toList()));
      String grep = List.of("1", "Oslo,1|b\"", "^\\d\\d?,", "(?i)ROME").get(random.nextInt(4));
      Pattern pattern = Pattern.compile(grep);
      BitSet fit = new BitSet();
      for (Row row : rows) {
        boolean large =
            !row.amount.isEmpty()
                && new BigDecimal(row.amount.strip()).compareTo(new BigDecimal("12.5")) > 0;
        boolean other = !row.city.isEmpty() && !row.city.equals("Bern");
        fit.set(
            row.number,
            pattern.matcher(row.text()).find()
                && ((large && other) || row.amount.isEmpty())
                && row.number != 3);
      }
      int context = random.nextInt(4);
      List<String> near =
          IntStream.rangeClosed(1, rows.size())
              .filter(i -> !fit.get(Math.max(0, i - context), i + context + 1).isEmpty())
              .mapToObj(i -> i + "\t" + i)
              .toList();
      List<Object> options =
          List.of(
              "--grep",
              grep,
              "--where",
              "amount > 12.5 and city != Bern or amount is missing",
              "--where",
              "_record != 3",
              "--split-size",
              rows.size() > 100 ? 1 << 20 : 1 + random.nextInt(200),
              file);

      assertThat(
              run(options, "cat", "--fields", "_record,id", "--context", context).lines().skip(1))
          .isEqualTo(near);
      assertThat(run(options, "count")).endsWith("\t" + fit.cardinality() + "\n");
      assertThat(run(options, "stats", "--value", "id"))
          .contains("\n" + fit.cardinality() + "\t" + (fit.isEmpty() ? "" : fit.stream().sum()));
    }
  }

  @Test
  void contextHasItsFieldsWherePatternFitsAndStaysInItsFile() throws IOException {
    write("a.log", "1 ok\nnoise\n3 boom\n");
    write("b.log", "1 ok\n2 ok\n3 ok\n4 boom\n");

    assertThat(
            Result.of(
                    "cat",
                    "--grep",
                    "boom",
                    "--context",
                    2,
                    "--pattern",
                    "(?<n>\\d) ",
                    "--fields",
                    "_line,n",
                    "--output",
                    "table",
                    folder)
                .quietOut())
        .isEqualTo("_line  n\n    1  1\n    2  NULL\n    3  3\n    2  2\n    3  3\n    4  4\n");
    assertThat(Result.of("cat", "--context", 1, folder).error(2)).contains("add --grep or --where");
  }

  @Test
  void aMalformedRecordIsBadThoughItWouldNotMatch() throws IOException {
    Path file = write("a.jsonl", "{\"a\":1}\n{\"a\":tru}\n");

    assertThat(Result.of("cat", "--grep", "1", file).error(1)).contains("a.jsonl:2: ");
  }

  @Test
  void filtersChooseAmongExplodedRowsAndABadValueTakesItsWholeRecord() throws IOException {
    Path file =
        write(
            "a.jsonl",
            "{'id':1,'t':[5,20,30]}\n{'id':2,'t':[40,'x',1]}\n{'id':3,'t':[50]}\n"
                .replace('\'', '"'));
    List<Object> options =
        List.of(
            "--explode",
            "t",
            "--where",
            "t > 10",
            "--output",
            "jsonl",
            "--fields",
            "_record,t",
            file);
    Result skipping =
        Result.of("stats", "--explode", "t", "--value", "t", "--on-error", "skip", file);

    assertThat(run(options, "cat", "--on-error", "keep").replace("\"", ""))
        .isEqualTo("{_record:1,t:20}\n{_record:1,t:30}\n{_record:2,t:null}\n{_record:3,t:50}\n");
    assertThat(run(options, "cat", "--grep", "50")).isEqualTo("{\"_record\":3,\"t\":50}\n");
    assertThat(skipping.out()).contains("\n4\t105\t");
    assertThat(skipping.err()).contains("skipped 1 bad record;");
  }

  @Test
  void keepGivesABadRecordARowWithItsTextAndReason() throws IOException {
    Path file = write("a.csv", ORDERS);

    assertThat(
            Result.of("cat", "--on-error", "keep", "--where", "amount > 10", file)
                .quietOut()
                .lines())
        .satisfiesExactly(
            line -> assertThat(line).isEqualTo("_line\tid\tcity\tamount\t_text\t_error"),
            line ->
                assertThat(line)
                    .startsWith("3\t\t\t\t2,Rome,many\tin 'amount', 'many' is not a number"),
            line -> assertThat(line).startsWith("4\t\t\t\t3\tthe row has only 1 of 3 cells"),
            line -> assertThat(line).isEqualTo("5\t4\tOslo\t12.5\t4,Oslo,12.5\t"));
    assertThat(
            run(
                List.of("--on-error", "keep", file),
                "cat",
                "--where",
                "_error is missing",
                "--fields",
                "id"))
        .isEqualTo("id\n1\n2\n4\n");
    assertThat(run(List.of("--on-error", "keep", file), "count")).endsWith("\t5\t4\n");
    assertThat(
            Result.of("stats", "--on-error", "keep", "--by", "_error", "--value", "amount", file)
                .out())
        .contains("'many' is not a number", "\n\t2\t21.5\t");
  }

  @Test
  void aKeptRecordWhoseBytesDoNotDecodeIsPrintedAsUtf8() throws IOException {
    Path file = Files.write(folder.resolve("a.txt"), new byte[] {'a', (byte) 0xe9, '\n'});
    Path out = folder.resolve("out");

    Result.of("cat", "--on-error", "keep", "--output", "raw", "--out", out, file).quietOut();

    assertThat(Files.readString(out.resolve("part-00000.txt"))).isEqualTo("a\ufffd\n");
  }

  @Test
  void aFieldThatNoRecordHasIsAnErrorButOneThatNoMatchHasIsNot() throws IOException {
    Path json = write("a.jsonl", "{\"a\":1}\n{\"a\":2,\"b\":3}\n");

    assertThat(Result.of("cat", "--where", "c is missing", json).error(1)).contains("field 'c'");
    assertThat(Result.of("count", "--where", "c = 1", json).error(1)).contains("field 'c'");
    assertThat(Result.of("cat", "--where", "c = 1", "--lines", 1, json).error(1))
        .contains("field 'c'");
    assertThat(Result.of("cat", "--where", "town = 1", write("a.csv", ORDERS)).error(1))
        .contains("no field 'town'");
    assertThat(run(List.of(json), "cat", "--where", "a = 1", "--fields", "a,b"))
        .isEqualTo("a\tb\n1\t\n");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "a > 1 or b > 2",
        "a > 1 or t < 2027-01-31",
        "b > 0 and a > 1 or b > 0 and t < 2027-01-31",
        "t/5m < 2027-01-31T10:00",
        "b > 5 or t/5m < 2027-01-31T10:00"
      })
  void aValueThatEndsTheReadIsReportedThoughMoreConditionsFollow(String where) throws IOException {
    Path table = write("a.csv", "a,b,t\nx,1,2027-01-31T10:00+01:00\n2,3,2027-01-30\n");
    assertThat(Result.of("count", "--where", where, table).error(1)).contains("a.csv:2: ");
  }

  @Test
  void countFollowsPatternAndFiltersWithAnIndexToo() throws IOException {
    Path file = write("a.log", "E 1\nI 2\nnoise\n".repeat(10_000));
    for (int round = 0; round < 2; round++) {
      assertThat(Result.of("count", "--pattern", "(?<n>\\d)", file).error(1)).contains("a.log:3: ");
      assertThat(Result.of("count", "--pattern", "(?<n>\\d)", "--on-error", "skip", file).out())
          .endsWith("\t30000\t20000\n");
      assertThat(run(List.of(file), "count", "--grep", "^E")).endsWith("\t30000\t10000\n");
      assertThat(run(List.of(file), "count", "--where", "_line <= 7")).endsWith("\t30000\t7\n");
      Result.of("index", file).quietOut();
    }
  }

  @Test
  void theSummaryCountsLinesWhereTheyAreMoreThanTheRecords() throws IOException {
    Path file = write("a.csv", "id,note\n1,a\n\"2\n\n\"\n3,c\n4\n5,e\n");

    assertThat(Result.of("count", "--on-error", "skip", file).err())
        .contains("skipped 2 bad records (4 lines);");
  }

  private static String run(List<Object> options, Object... command) {
    List<Object> args = new ArrayList<>(List.of(command));
    args.addAll(options);
    return Result.of(args.toArray()).quietOut();
  }

  @Test
  void explodeShowsItsOwnPathUnlessFieldsAreNamed() throws IOException {
    Path file = write("a.jsonl", "{\"t\":[1,2]}\n");
    assertThat(Result.of("cat", "--explode=t", file).quietOut())
        .isEqualTo("_line\tt\n1\t1\n1\t2\n");
  }

  @Test
  void datesInAPatternCompareByTime() throws IOException {
    Path days = write("a.csv", "day,n\n31.01.2027,1\n01.02.2027,2\n,3\nsoon,4\n");
    assertThat(fitting(days, "day > 2027-01-31")).isEqualTo("n\n2\n");
    assertThat(fitting(days, "day < 01.02.2027")).isEqualTo("n\n1\n");
    assertThat(fitting(days, "day != 2027-01-31")).isEqualTo("n\n2\n");
    assertThat(fitting(days, "day = soon or day < '1'")).isEqualTo("n\n2\n4\n");
    assertThat(
            Result.of("count", "--date-format=dd.MM.yyyy", "--where=day > 2027-01-31", days)
                .error(1))
        .contains("a.csv:5: in 'day', 'soon' is no date of the pattern dd.MM.yyyy");

    Path log = write("b.csv", "at,n\n31/Jan/2027:23:30 +0100,1\n01/Feb/2027:00:30 +0100,2\n");
    assertThat(fitting(log, "at >= 2027-02-01")).isEqualTo("n\n2\n");
    assertThat(fitting(log, "at < 2027-02-01T00:00Z")).isEqualTo("n\n1\n2\n");
  }

  @Test
  @Timeout(10)
  void aValueThatExplodedRowsShareIsSearchedOnce() throws IOException {
    String items = "{\"v\":1},".repeat(100_000);
    Path file = write("a.jsonl", "{\"a\":[" + items + "{\"v\":2}]}\n{\"a\":[{\"v\":1}]}\n");

    assertThat(
            Result.of("stats", "--explode=a", "--where=_text ~ :[2] and _line ~ 1", file)
                .quietOut())
        .isEqualTo("count\n100001\n");
  }

  @Test
  void eachMistakeAboutAnArrayLeadsToExplode() throws IOException {
    Path file = write("a.jsonl", "{\"items\":[{\"price\":1},{\"price\":2}]}\n");

    assertThat(Result.of("stats", "--value=price", file).error(1))
        .endsWith("did you mean 'items.price'?");
    assertThat(Result.of("stats", "--value=items[*].price", file).error(1))
        .contains("is an array, not a number; in JSON or XML, set --explode");
    assertThat(Result.of("stats", "--where=items[*].price = 2", "--on-error=skip", file).error(1))
        .contains("set --explode=items to test each value");
    assertThat(Result.of("stats", "--where=items.price = 2", "--explode=items", file).quietOut())
        .isEqualTo("count\n1\n");
    assertThat(Result.of("stats", "--where=items[*].price = [1,2]", file).quietOut())
        .isEqualTo("count\n1\n");
  }

  private static String fitting(Path file, String where) {
    return Result.of(
            "cat",
            "--fields=n",
            "--on-error=skip",
            "--date-format=dd.MM.yyyy",
            "--timestamp-format=dd/MMM/yyyy:HH:mm Z",
            "--where",
            where,
            file)
        .out();
  }
}
