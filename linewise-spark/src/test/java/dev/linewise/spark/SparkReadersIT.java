package dev.linewise.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.BinaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.sql.DataFrameReader;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.junit.jupiter.api.Test;

/** On clean data of every type, Spark's own readers are the oracle. */
class SparkReadersIT extends SparkTestBase {
  private static final int RECORDS = 2000;
  private static final String SCHEMA =
      "a TINYINT, b SMALLINT, c INT, d BIGINT, e FLOAT, f DOUBLE, g DOUBLE, h DECIMAL(9,2),"
          + " i DECIMAL(38,12), j BOOLEAN, k DATE, l TIMESTAMP, m TIMESTAMP, n TIMESTAMP_NTZ,"
          + " o STRING";

  private final Random random = new Random(6);

  @Test
  void csv() {
    String path =
        write(
            "a.csv",
            "a,b,c,d,e,f,g,h,i,j,k,l,m,n,o\n"
                + records(
                    "", ",", "\n", (name, value) -> name.equals("o") ? '"' + value + '"' : value));
    assertSame(spark.read().format("csv").option("header", true).option("multiLine", true), path);
  }

  @Test
  void jsonLines() {
    BinaryOperator<String> member =
        (name, value) ->
            "\""
                + name
                + "\":"
                + (name.charAt(0) < 'k' ? value : '"' + value.replace("\n", "\\n") + '"');
    assertSame(spark.read().format("json"), write("a.jsonl", records("{", ",", "}\n", member)));
  }

  @Test
  void xml() {
    assumeFalse(isSpark3(), "Spark 3 reads no XML");
    String records =
        records("<r>", "", "</r>\n", (name, value) -> "<" + name + ">" + value + "</" + name + ">");
    assertSame(
        spark.read().format("xml").option("rowTag", "r"),
        write("a.xml", "<all>" + records + "</all>"));
  }

  @Test
  void linesAgreeWithZipWithIndex() {
    String path = write("a.txt", records("", " ", "\r\n", (name, value) -> value));
    List<String> expected =
        JavaSparkContext.fromSparkContext(spark.sparkContext())
            .textFile(path, 3)
            .zipWithIndex()
            .map(line -> (line._2() + 1) + "|" + line._1())
            .collect();
    assertThat(texts(linewise("split-size=50k").load(path), "_line", "_text")).isEqualTo(expected);
  }

  private static void assertSame(DataFrameReader own, String path) {
    Dataset<Row> ours =
        linewise("split-size=150k")
            .options(path.endsWith(".xml") ? Map.of("tag", "r") : Map.of())
            .schema(SCHEMA)
            .load(path);
    List<Row> expected = own.option("mode", "FAILFAST").schema(SCHEMA).load(path).collectAsList();
    assertThat(ours.collectAsList()).hasSize(RECORDS).containsExactlyElementsOf(expected);
  }

  private String records(String start, String between, String end, BinaryOperator<String> field) {
    StringBuilder text = new StringBuilder();
    for (int record = 0; record < RECORDS; record++) {
      List<Object> values = randomValues();
      text.append(
          IntStream.range(0, values.size())
              .mapToObj(i -> field.apply(Character.toString('a' + i), values.get(i).toString()))
              .collect(Collectors.joining(between, start, end)));
    }
    return text.toString();
  }

  private List<Object> randomValues() {
    LocalDateTime time =
        LocalDateTime.ofEpochSecond(
            random.nextInt(), 1000 * random.nextInt(1_000_000), ZoneOffset.UTC);
    return List.of(
        (byte) random.nextInt(),
        (short) random.nextInt(),
        random.nextInt(),
        random.nextLong() >> random.nextInt(64),
        (float) random.nextGaussian(),
        random.nextGaussian() * Math.pow(10, random.nextInt(-30, 30)),
        BigDecimal.valueOf(random.nextInt(), random.nextInt(9)).toPlainString(),
        BigDecimal.valueOf(random.nextInt(-999_999_999, 999_999_999), 2),
        new BigDecimal(new BigInteger(120, random), 12),
        random.nextBoolean(),
        time.toLocalDate(),
        DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(time),
        DateTimeFormatter.ISO_OFFSET_DATE_TIME.format(
            time.atOffset(ZoneOffset.ofHours(random.nextInt(-3, 4)))),
        DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(time),
        random.nextBoolean() ? "上海,\n" + random.nextInt() : "plain");
  }
}
