package dev.linewise.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.linewise.cli.print.Console;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.StringJoiner;

/** Reads Parquet with DuckDB. */
final class Parquet {
  private Parquet() {}

  /** What a command printed, as a file. */
  static Path printedBy(Path folder, Object... args) throws IOException {
    Path file = Files.createTempFile(folder, ".printed", ".parquet");
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    try (OutputStream out = Files.newOutputStream(file)) {
      assertThat(
              Main.run(
                  Arrays.stream(args).map(Object::toString).toList(),
                  new Console(out, Console.Device.PIPE, err, Console.Device.FILE)))
          .as(err.toString(UTF_8))
          .isZero();
    }
    return file;
  }

  /** Each column's name and type. */
  static List<String> columns(Path files) throws SQLException {
    return query("SELECT column_name || ' ' || column_type FROM (DESCRIBE FROM '%s')", files);
  }

  static List<String> rows(Path files) throws SQLException {
    return query("SELECT COLUMNS(*)::VARCHAR FROM '%s'", files);
  }

  /** Each row, with a bar between its values. */
  static List<String> query(String query, Path files) throws SQLException {
    try (Connection duckDb = DriverManager.getConnection("jdbc:duckdb:");
        Statement sql = duckDb.createStatement()) {
      sql.execute("SET TimeZone = 'UTC'");
      ResultSet result = sql.executeQuery(query.formatted(files));
      List<String> rows = new ArrayList<>();
      while (result.next()) {
        StringJoiner row = new StringJoiner("|");
        for (int i = 1; i <= result.getMetaData().getColumnCount(); i++) {
          row.add(result.getString(i));
        }
        rows.add(row.toString());
      }
      return rows;
    }
  }
}
