package dev.linewise.benchmarks;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Array;
import java.sql.Connection;
import java.sql.Date;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Struct;
import java.sql.Timestamp;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import scala.collection.Seq;
import scala.jdk.javaapi.CollectionConverters;

/**
 * Seeded dumps go through the command line to Parquet, and must come back value for value from
 * DuckDB and from Spark.
 */
@DisabledOnOs(OS.WINDOWS)
class ParquetReadersIT {
  private static final int RECORDS = 400;
  private static SparkSession spark;
  @TempDir Path folder;

  /** Makes the random values of one field: text, numbers and times, or lists and maps of those. */
  private interface Kind {
    Object next(Random random);
  }

  private static final List<Kind> SCALARS =
      List.of(
          random -> BigDecimal.valueOf(random.nextLong() >> random.nextInt(64)),
          random -> new BigDecimal(new BigInteger(70, random)).negate(),
          random -> BigDecimal.valueOf(random.nextInt(), random.nextInt(4)),
          random -> new BigDecimal(new BigInteger(90, random), 20),
          Random::nextBoolean,
          random -> LocalDate.ofEpochDay(random.nextInt(40_000) - 10_000),
          random ->
              LocalDateTime.ofEpochSecond(
                  random.nextInt(), 1000 * random.nextInt(1_000_000), ZoneOffset.UTC),
          random ->
              Instant.ofEpochSecond(random.nextInt())
                  .atOffset(ZoneOffset.ofHours(random.nextInt(-9, 9))),
          random -> "0" + random.nextInt(1000, 9999),
          random ->
              List.of("上海", "a \"b\" & <c>", "two\nlines", "x;y", " z").get(random.nextInt(5)));

  @BeforeAll
  static void start() {
    spark =
        SparkSession.builder()
            .master("local[1]")
            .config("spark.ui.enabled", false)
            .config("spark.driver.host", "127.0.0.1")
            .config("spark.log.level", "ERROR")
            .config("spark.sql.datetime.java8API.enabled", true)
            .getOrCreate();
  }

  @AfterAll
  static void stop() {
    spark.stop();
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3})
  void nestedJson(int seed) throws Exception {
    List<Object> records = records(new Random(seed), false);
    verify(
        "a.jsonl", records.stream().map(record -> json(record) + "\n").collect(joining()), records);
  }

  @ParameterizedTest
  @ValueSource(ints = {4, 5})
  void nestedXml(int seed) throws Exception {
    List<Object> records = records(new Random(seed), true);
    verify(
        "a.xml",
        records.stream().map(record -> xml("r", record)).collect(joining("\n", "<all>", "</all>")),
        records,
        "--tag=r");
  }

  @Test
  void aTableWithDecimalCommas() throws Exception {
    Random random = new Random(6);
    List<Object> records = new ArrayList<>();
    StringBuilder text =
        new StringBuilder(
            IntStream.range(0, SCALARS.size())
                .mapToObj(i -> "f" + i)
                .collect(joining(";", "", "\n")));
    while (records.size() < RECORDS) {
      List<Object> row = SCALARS.stream().map(kind -> kind.next(random)).toList();
      records.add(row);
      text.append(
          row.stream()
              .map(
                  value ->
                      value instanceof BigDecimal
                          ? spelled(value).replace('.', ',')
                          : '"' + spelled(value).replace("\"", "\"\"") + '"')
              .collect(joining(";", "", "\n")));
    }
    verify("a.csv", text.toString(), records, "--compress=gzip");
  }

  /** The first record has every member, so that they are found in their order. */
  private static List<Object> records(Random random, boolean xml) {
    Kind record = struct(random, 3, 8, xml);
    List<Object> records =
        new ArrayList<>(
            List.of(
                record.next(
                    new Random(0) {
                      @Override
                      public int nextInt(int bound) {
                        return bound - 1;
                      }
                    })));
    while (records.size() < RECORDS) {
      records.add(record.next(random));
    }
    return records;
  }

  private static Kind struct(Random shapes, int depth, int width, boolean xml) {
    List<Kind> members =
        Stream.generate(() -> kind(shapes, depth - 1, xml, true)).limit(width).toList();
    return random -> {
      Map<String, Object> values = new LinkedHashMap<>();
      for (Kind member : members) {
        values.put("m" + values.size(), random.nextInt(5) == 0 ? null : member.next(random));
      }
      return values;
    };
  }

  /** XML has no empty lists, no lists of lists and no nulls in lists. */
  private static Kind kind(Random shapes, int depth, boolean xml, boolean mayRepeat) {
    int choice = depth == 0 ? 0 : shapes.nextInt(mayRepeat ? 3 : 2);
    if (choice < 2) {
      return choice == 0
          ? SCALARS.get(shapes.nextInt(SCALARS.size()))
          : struct(shapes, depth, 1 + shapes.nextInt(3), xml);
    }
    Kind element = kind(shapes, depth - 1, xml, !xml);
    return random ->
        Stream.generate(() -> !xml && random.nextInt(6) == 0 ? null : element.next(random))
            .limit(random.nextInt(3) + (xml ? 1 : 0))
            .toList();
  }

  private static String json(Object value) {
    if (value instanceof Map<?, ?> members) {
      return members.entrySet().stream()
          .map(member -> "\"" + member.getKey() + "\":" + json(member.getValue()))
          .collect(joining(",", "{", "}"));
    }
    if (value instanceof List<?> elements) {
      return elements.stream().map(ParquetReadersIT::json).collect(joining(",", "[", "]"));
    }
    return value == null || value instanceof Boolean || value instanceof BigDecimal
        ? spelled(value)
        : '"' + spelled(value).replace("\"", "\\\"").replace("\n", "\\n") + '"';
  }

  private static String xml(String name, Object value) {
    if (value == null || value instanceof List) {
      return value == null
          ? ""
          : ((List<?>) value).stream().map(element -> xml(name, element)).collect(joining());
    }
    String inside =
        value instanceof Map<?, ?> members
            ? members.entrySet().stream()
                .map(member -> xml((String) member.getKey(), member.getValue()))
                .collect(joining())
            : spelled(value).replace("&", "&amp;").replace("<", "&lt;");
    return "<" + name + ">" + inside + "</" + name + ">";
  }

  private static String spelled(Object value) {
    return value instanceof BigDecimal number ? number.toPlainString() : String.valueOf(value);
  }

  private void verify(String name, String text, List<Object> records, String... options)
      throws Exception {
    Path parquet = folder.resolve("out.parquet");
    List<String> command =
        new ArrayList<>(
            List.of(
                System.getProperty("linewise.home") + "/bin/linewise",
                "cat",
                "--fields=*",
                "--output=parquet",
                "--split-size=4k"));
    command.addAll(List.of(options));
    command.add(Files.writeString(folder.resolve(name), text).toString());
    Process process = new ProcessBuilder(command).redirectOutput(parquet.toFile()).start();
    assertThat(process.getErrorStream()).isEmpty();
    assertThat(process.waitFor()).isZero();

    List<Object> fromDuckDb = new ArrayList<>();
    try (Connection duckDb = DriverManager.getConnection("jdbc:duckdb:");
        Statement sql = duckDb.createStatement();
        ResultSet rows = sql.executeQuery("SELECT whole FROM '" + parquet + "' AS whole")) {
      while (rows.next()) {
        fromDuckDb.add(plain(rows.getObject(1)));
      }
    }
    assertThat(fromDuckDb).isEqualTo(plain(records));
    assertThat(plain(spark.read().parquet(parquet.toString()).collectAsList()))
        .isEqualTo(plain(records));
  }

  /** A value as lists of values that are equal if they mean the same. */
  private static Object plain(Object value) throws SQLException {
    Object parts =
        value instanceof Map<?, ?> map
            ? map.values()
            : value instanceof Struct struct
                ? Arrays.asList(struct.getAttributes())
                : value instanceof Array array
                    ? Arrays.asList((Object[]) array.getArray())
                    : value instanceof Row row
                        ? CollectionConverters.asJava(row.toSeq())
                        : value instanceof Seq<?> seq ? CollectionConverters.asJava(seq) : value;
    if (parts instanceof Collection<?> all) {
      List<Object> list = new ArrayList<>();
      for (Object part : all) {
        list.add(plain(part));
      }
      return list;
    }
    return value instanceof Number
        ? new BigDecimal(value.toString()).stripTrailingZeros()
        : value instanceof OffsetDateTime time
            ? time.toInstant()
            : value instanceof Timestamp clock
                ? clock.toLocalDateTime()
                : value instanceof Date day ? day.toLocalDate() : value;
  }
}
