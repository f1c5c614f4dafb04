package dev.linewise.spark;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Compares the ported readers with Spark's on seeded dirty values, under odd options and settings.
 * {@code -Dlinewise.seeds=N} tries more.
 */
class DirtyValuesIT extends SparkTestBase {
  private static final int SEEDS = Integer.getInteger("linewise.seeds", 1);

  private static final Map<String, List<String>> VALUES =
      new TreeMap<>(
          Map.of(
              "STRING", List.of("a", "é b", "null", "NA", "1.50", "-0", "1e2"),
              "TINYINT", List.of("1", "-128", "128", "+5", "007"),
              "BIGINT",
                  List.of(
                      "12",
                      "-9223372036854775808",
                      "9223372036854775808",
                      "1'200",
                      "1,200",
                      "1.0",
                      "1L",
                      "0x1F",
                      "١٢"),
              "FLOAT", List.of("1.5", "1e39", "1e-50", "1.5f", "NaN", "-Inf"),
              "DOUBLE",
                  List.of(
                      "1.5",
                      "-0.0",
                      ".5",
                      "5.",
                      "1e400",
                      "1d",
                      "NaN",
                      "nan",
                      "Inf",
                      "INF",
                      "+INF",
                      "-Inf",
                      "Infinity",
                      "+Infinity",
                      "-infinity",
                      "1,200.5",
                      "1'200"),
              "DECIMAL(9,2)",
                  List.of(
                      "1.5",
                      "1.005",
                      "-0.001",
                      "9999999.995",
                      "1e2",
                      "1,200",
                      "1,2",
                      "1'200",
                      "1 200",
                      "+.5"),
              "BOOLEAN", List.of("true", "FALSE", "True", "1", "0", "yes"),
              "DATE",
                  List.of(
                      "2027-01-31",
                      "2027-1-5",
                      "2027-02-30",
                      "2027-01",
                      "2027",
                      "1500-03-01",
                      "0000-01-01",
                      "2027-01-31 10:00:00",
                      "31.01.2027",
                      "5.1.2027"),
              "TIMESTAMP",
                  List.of(
                      "2027-01-31 10:00:00",
                      "2027-01-31T10:00:00.123456789Z",
                      "2027-1-5 1:2:3",
                      "2027-01-31T10:00",
                      "2027-01-31",
                      "2027-03-28 02:30:00",
                      "2027-10-31 02:30:00",
                      "1850-01-01 00:00:00",
                      "2027-01-31T10:00:00+0100",
                      "2027-01-31 10:00:00 CET",
                      "2027-01-31 10:30",
                      "2027-01-31 10:30 pm",
                      "31.01.2027 10:30",
                      "10:00:00",
                      "1800000000"),
              "TIMESTAMP_NTZ",
                  List.of(
                      "2027-01-31 10:00:00",
                      "2027-01-31T10:00:00.5",
                      "2027-01-31T10:00:00Z",
                      "2027-1-5 10:00:00",
                      "2027-01-31")));

  private static final List<String> TYPES = List.copyOf(VALUES.keySet());

  /** Each is a reader's options, or the session's settings, with semicolons between. */
  private static final List<String> ODD =
      List.of(
          "mode=PERMISSIVE",
          "mode=DROPMALFORMED",
          "multiLine=true",
          "nullValue=NA;timeZone=Asia/Kolkata",
          "dateFormat=dd.MM.yyyy;timestampFormat=dd.MM.yyyy HH:mm",
          "timestampFormat=yyyy-MM-dd hh:mm[ a]",
          "dateFormat=yyyy-MM-dd;timestampFormat=yyyy-MM-dd HH:mm:ss",
          "spark.sql.legacy.timeParserPolicy=LEGACY",
          "spark.sql.caseSensitive=true");

  static Stream<Arguments> cases() {
    return Stream.of("csv", "json", "xml")
        .filter(format -> !(format.equals("xml") && isSpark3()))
        .flatMap(format -> ODD.stream().map(odd -> Arguments.of(format, odd)));
  }

  @ParameterizedTest
  @MethodSource("cases")
  void valuesAndInferredTypesAreSparks(String format, String odd) throws IOException {
    Map<String, String> before = new HashMap<>();
    List<String> options =
        new ArrayList<>(
            format.equals("xml")
                ? List.of("rowTag=r", "mode=PERMISSIVE")
                : List.of("mode=PERMISSIVE"));
    for (String option : odd.split(";")) {
      String[] pair = option.split("=");
      if (pair[0].startsWith("spark.")) {
        before.put(pair[0], spark.conf().get(pair[0]));
        spark.conf().set(pair[0], pair[1]);
      } else {
        options.add(option);
      }
    }
    try {
      for (int seed = 0; seed < SEEDS; seed++) {
        Random random = new Random(seed * 31L + (format + odd).hashCode());
        values(format, odd.startsWith("multiLine"), random)
            .with(options.toArray(String[]::new))
            .verify(folder.resolve("values"));
        // Spark's types can depend on the order of values, and so on where a file is split.
        types(format, odd.startsWith("multiLine"), random)
            .with(options.toArray(String[]::new))
            .with("inferSchema=true", "split-size=1m")
            .verify(folder.resolve("types"));
      }
    } finally {
      before.forEach(spark.conf()::set);
    }
  }

  @Test
  void everyOptionOfSparksReadersIsKnown() throws Exception {
    String path = write("a.txt", "");
    List<String> unknown = new ArrayList<>();
    for (String owner :
        List.of(
            "catalyst.csv.CSVOptions",
            "catalyst.json.JSONOptions",
            "catalyst.xml.XmlOptions",
            "execution.datasources.text.TextOptions",
            "execution.datasources.FileIndexOptions")) {
      Class<?> type =
          owner.contains("xml") && isSpark3()
              ? null
              : Class.forName("org.apache.spark.sql." + owner);
      for (var names =
              type == null
                  ? null
                  : ((scala.collection.Iterable<?>) type.getMethod("getAllOptions").invoke(null))
                      .iterator();
          names != null && names.hasNext(); ) {
        String name = names.next().toString();
        Throwable refusal =
            catchThrowable(
                () -> reader("linewise-csv", name + "=false").schema("a INT").load(path));
        if (refusal != null
            && String.valueOf(refusal.getMessage()).contains("does not follow the option")) {
          unknown.add(name);
        }
      }
    }
    assertThat(List.of("singleVariantColumn", "rowValidationXSDPath")).containsAll(unknown);
  }

  /** Rows that are blank, short, long, commented, or the header again. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "header=true",
        "header=false",
        "comment=#",
        "multiLine=true",
        "ignoreLeadingWhiteSpace=true",
        "enforceSchema=false",
        "mode=DROPMALFORMED"
      })
  void oddRowsAreSparks(String option) throws IOException {
    List<String> odd =
        new ArrayList<>(
            List.of("", "a,b", ",", "3", "4,5,6", "# c", "\"\"", "\" \",7", "8, ", " 9,1"));
    // The manual lists what multiLine makes of these.
    odd.addAll(option.startsWith("multiLine") ? List.of() : List.of(" ", "\t", "1,2\r3,4"));
    for (int seed = 0; seed < 2 * SEEDS; seed++) {
      Random random = new Random(seed * 31L + option.hashCode());
      String rows =
          random
              .ints(6, 0, odd.size())
              .mapToObj(odd::get)
              .collect(joining("\n1,2\n", "a,b\n", "\n"));
      PortedJob job = PortedJob.of("csv", rows, "header=true", "mode=PERMISSIVE", option);
      job.with("inferSchema=true", "split-size=1m").verify(folder);
      job.schema("a INT, b STRING").verify(folder);
    }
  }

  @Test
  void jsonKeysThatDifferOnlyInCaseAreJoinedOrRefusedAsInSpark() throws IOException {
    PortedJob.of("json", "{\"id\":1}\n{\"ID\":2}\n", "split-size=1m").verify(folder);
    assertThatThrownBy(() -> reader("linewise-json").load(write("a.json", "{\"id\":1,\"ID\":2}")))
        .hasMessageContaining("differ only in case");
  }

  /** Each record has one value, so that it is Linewise that converts it if it can. */
  private static PortedJob values(String format, boolean asArray, Random random) {
    List<String> records = new ArrayList<>();
    for (int column = 0; column < TYPES.size(); column++) {
      for (String value : VALUES.get(TYPES.get(column))) {
        for (int round = 0; round < 6; round++) {
          String text = round < 2 ? value : dirty(value, random);
          String name = (random.nextInt(12) == 0 ? "C" : "c") + column;
          int depth = round == 0 ? 0 : random.nextInt(3);
          records.add(
              switch (format) {
                case "csv" ->
                    records.size()
                        + ",".repeat(column + 1)
                        + (text.contains(",") || round == 1 ? '"' + text + '"' : text)
                        + ",".repeat(TYPES.size() - column - 1);
                case "json" ->
                    "{\"id\":"
                        + records.size()
                        + ","
                        + List.of("%s", "\"s\":{%s}", "\"l\":[{%s},null]")
                            .get(depth)
                            .formatted(member(name, text, round == 1 || random.nextInt(4) == 0))
                        + "}";
                default ->
                    "<r><id>"
                        + records.size()
                        + "</id>"
                        + List.of("%s", "<s>%s</s>", "<l>%s</l><l/>")
                            .get(depth)
                            .formatted("<" + name + ">" + text + "</" + name + ">")
                        + "</r>";
              });
        }
      }
    }
    String flat =
        IntStream.range(0, TYPES.size())
            .mapToObj(i -> "c" + i + " " + TYPES.get(i))
            .collect(joining(", "));
    String nested =
        format.equals("csv") ? "" : ", s STRUCT<" + flat + ">, l ARRAY<STRUCT<" + flat + ">>";
    // A bad element spoils a whole array in Spark.
    return PortedJob.of(format, document(format, records))
        .schema("id INT, " + flat + nested)
        .then(rows -> asArray && format.equals("json") ? rows.where("id = 0") : rows);
  }

  /** Each column has three values of one type or, now and then, of two. */
  private static PortedJob types(String format, boolean oneRecord, Random random) {
    List<List<String>> columns = new ArrayList<>();
    while (columns.size() < 30) {
      List<String> own = VALUES.get(TYPES.get(random.nextInt(TYPES.size())));
      List<String> other =
          random.nextInt(4) == 0 ? VALUES.get(TYPES.get(random.nextInt(TYPES.size()))) : own;
      String last = other.get(random.nextInt(other.size()));
      // Below timestamps, Spark's XML readers do not agree on a number that could be a year.
      if (!(format.equals("xml") && last.matches("[0-9]{4}"))) {
        columns.add(
            List.of(own.get(random.nextInt(2)), random.nextBoolean() ? "" : own.get(0), last));
      }
    }
    List<String> records = new ArrayList<>();
    for (int row = oneRecord && format.equals("json") ? 2 : 0; row < 3; row++) {
      StringJoiner record =
          switch (format) {
            case "csv" -> new StringJoiner(",");
            case "json" -> new StringJoiner(",", "{", "}");
            default -> new StringJoiner("", "<r>", "</r>");
          };
      for (int i = 0; i < columns.size(); i++) {
        String text = columns.get(i).get(row);
        record.add(
            switch (format) {
              case "csv" -> text.contains(",") ? '"' + text + '"' : text;
              case "json" -> member("c" + i, text, false);
              default -> (i % 2 == 0 ? "<c%d>%s</c%1$d>" : "<c%d a=\"%s\"/>").formatted(i, text);
            });
      }
      records.add(record.toString());
    }
    return PortedJob.of(format, document(format, records));
  }

  private static String dirty(String value, Random random) {
    int at = random.nextInt(value.length() + 1);
    return switch (random.nextInt(6)) {
      case 0 -> " " + value;
      case 1 -> value + " ";
      case 2 -> value.substring(0, at);
      case 3 -> value.toLowerCase(Locale.ROOT);
      case 4 -> value.substring(0, at) + value.substring(Math.min(at + 1, value.length()));
      default -> value.substring(0, at) + "0-+.: T".charAt(random.nextInt(7)) + value.substring(at);
    };
  }

  private static String member(String name, String text, boolean quoted) {
    boolean isLiteral =
        text.matches("-?(0|[1-9][0-9]*)(\\.[0-9]+)?(e-?[0-9]+)?|true|null|NaN|Infinity");
    return "\"" + name + "\":" + (isLiteral && !quoted ? text : '"' + text + '"');
  }

  private static String document(String format, List<String> records) {
    String text = String.join("\n", records);
    return format.equals("xml") ? "<all>" + text + "</all>" : text + "\n";
  }
}
