package dev.linewise.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.spark.sql.DataFrameReader;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.io.TempDir;

/** One local session for all tests of a JVM, and a folder for each. */
public abstract class SparkTestBase {
  protected static final SparkSession spark = start();

  @TempDir Path folder;

  private static SparkSession start() {
    SparkSession session =
        SparkSession.builder()
            .master("local[2]")
            .config("spark.ui.enabled", false)
            .config("spark.driver.host", "127.0.0.1")
            .config("spark.sql.legacy.timeParserPolicy", "CORRECTED")
            .config("spark.sql.shuffle.partitions", 2)
            .config("spark.sql.session.timeZone", "Europe/Berlin")
            .config("spark.sql.warehouse.dir", Path.of("target/warehouse").toUri().toString())
            .config("spark.sql.artifact.isolation.enabled", false)
            .getOrCreate();
    assertThat(session.version()).isEqualTo(System.getProperty("linewise.spark.version"));
    return session;
  }

  protected static boolean isSpark3() {
    return spark.version().startsWith("3.");
  }

  /** A reader with options written as {@code key=value}. */
  static DataFrameReader linewise(String... options) {
    return reader("linewise", options);
  }

  static DataFrameReader reader(String format, String... options) {
    DataFrameReader reader = spark.read().format(format);
    for (String option : options) {
      reader = reader.option(option.split("=", 2)[0], option.split("=", 2)[1]);
    }
    return reader;
  }

  protected String write(String name, CharSequence content) {
    try {
      Path file = folder.resolve(name);
      Files.createDirectories(file.getParent());
      return Files.writeString(file, content).toString();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static List<List<Object>> values(Dataset<Row> rows) {
    return rows.collectAsList().stream()
        .map(row -> IntStream.range(0, row.size()).mapToObj(row::get).toList())
        .toList();
  }

  /** Each row with bars between its values. */
  static List<String> texts(Dataset<Row> rows, String... columns) {
    Dataset<Row> selected = columns.length == 0 ? rows : rows.selectExpr(columns);
    return selected.collectAsList().stream().map(row -> row.mkString("|")).toList();
  }

  static void assertFails(Dataset<Row> rows, String message) {
    assertThatThrownBy(rows::collectAsList).hasMessageContaining(message);
  }
}
