package dev.linewise.benchmarks.contenders;

import static java.util.stream.Collectors.joining;

import dev.linewise.benchmarks.contenders.Contender.Query;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** DuckDB on all cores, told the dialect and the types so that it has nothing to detect. */
public final class DuckDb {
  private static final String LABEL = "DuckDB";
  private static final String AGGREGATES = "count(v) AS n, sum(v) AS total, min(v), max(v), avg(v)";

  private DuckDb() {}

  public static Query stats(Work work) {
    return new Query(
        LABEL,
        Output.GROUPS,
        (input, output, stopwatch) -> {
          try (Connection connection = connect();
              Statement sql = connection.createStatement()) {
            stopwatch.time(() -> sql.execute("CREATE TABLE result AS " + groups(work, input)));
            String key = work.isOddEven() ? "if(k = 1, 'odd', 'even')" : "k";
            sql.execute(
                copy(
                    "SELECT " + key + ", n, total FROM result",
                    output,
                    "FORMAT csv, DELIMITER '\t', HEADER false"));
          }
        });
  }

  /**
   * The five keys with the greatest sums, in {@link Work#NESTED} or a table whose keys are numbers.
   */
  public static Query top(Work work, String key) {
    String query =
        "SELECT %s AS k, count(%s), sum(%2$s) AS total, min(%2$s), max(%2$s), avg(%2$s) FROM %s GROUP BY k ORDER BY total DESC, k::VARCHAR LIMIT 5";
    return selecting(
        Output.GROUPS,
        input ->
            query.formatted(
                key,
                work.value(),
                work.equals(Work.NESTED)
                    ? readEvents(
                        input, "actor: 'STRUCT(id BIGINT)', total: 'STRUCT(amount DOUBLE)'")
                    : readCsv(work, input, "DOUBLE")
                        .replace("'" + key + "': 'VARCHAR'", "'" + key + "': 'BIGINT'")));
  }

  /** Prints five fields of {@link Work#NESTED} as CSV, in order. */
  public static Query eventsAsCsv() {
    String columns =
        "id: 'VARCHAR', time: 'VARCHAR', actor: 'STRUCT(login VARCHAR, city VARCHAR)', total: 'STRUCT(amount DECIMAL(9, 2))'";
    return copying(
        new Output.Words(1),
        input ->
            "SELECT id, time, actor.login, actor.city, total.amount FROM "
                + readEvents(input, columns),
        output -> output,
        "FORMAT csv");
  }

  /** Counts the trips that start at a time or later. */
  public static Query tripsFrom(String time) {
    return selecting(
        new Output.Counts(0, 0),
        input ->
            "SELECT count(*) FROM %s WHERE start >= %s::TIMESTAMP"
                .formatted(
                    readCsv(Work.TRIPS, input, "VARCHAR")
                        .replace("'start': 'VARCHAR'", "'start': 'TIMESTAMP'"),
                    literal(time)));
  }

  /** Counts the lines of an access log in UTC that have a status from 500, by minute. */
  public static Query errorsPerMinute(String since) {
    String query =
        """
        SELECT strftime(date_trunc('minute', t), '%%Y-%%m-%%dT%%H:%%M:%%SZ') AS minute, count(*)
        FROM (SELECT strptime(m.time, '%%d/%%b/%%Y:%%H:%%M:%%S') AS t
              FROM (SELECT regexp_extract(v, %s, ['time', 'status']) AS m FROM %s)
              WHERE m.status::INTEGER >= 500)
        WHERE t >= %s::TIMESTAMP GROUP BY minute ORDER BY minute
        """;
    String regex = "\\[(\\S+) \\S+\\] \"[^\"]*\" (\\d+)";
    return selecting(
        Output.WORDS,
        input -> query.formatted(literal(regex), readLines(input, "VARCHAR"), literal(since)));
  }

  /** One number, worked out from a table whose columns have these types. */
  static Query count(String expression, Work table, UnaryOperator<String> typeOf) {
    return selecting(
        new Output.Counts(0, 0),
        input -> "SELECT " + expression + " FROM " + readTyped(table, input, typeOf));
  }

  /** Times a query with a small result, and then prints that. */
  private static Query selecting(Output kind, Function<Path, String> query) {
    return new Query(
        LABEL,
        kind,
        (input, output, stopwatch) -> {
          try (Connection connection = connect();
              Statement sql = connection.createStatement()) {
            stopwatch.time(() -> sql.execute("CREATE TABLE result AS " + query.apply(input)));
            sql.execute(copy("FROM result", output, "FORMAT csv, DELIMITER '\t', HEADER false"));
          }
        });
  }

  /** Prints the id, city and amount of a table's rows, in order, with these options of COPY. */
  public static Query convert(Work table, String options) {
    return copying(Output.WORDS, columnsOf(table, "id, city, amount"), output -> output, options);
  }

  public static Query foldersByCity(Work table) {
    return copying(
        new Output.Folders(),
        columnsOf(table, "id, amount, city"),
        output -> Output.Folders.ROOT,
        "FORMAT csv, PARTITION_BY (city), OVERWRITE true");
  }

  /** Writes a table as Parquet. Without {@code typeOf}, it infers the types. */
  static Query toParquet(Work table, @Nullable UnaryOperator<String> typeOf) {
    return copying(
        new Output.Parquet(table.key(), table.value()),
        input ->
            "FROM "
                + (typeOf == null
                    ? "read_csv(" + source(input) + ")"
                    : readTyped(table, input, typeOf)),
        output -> output,
        "FORMAT parquet, COMPRESSION zstd");
  }

  static Answer groupsOfParquet(Path files, String key, String value) throws IOException {
    try (Connection connection = connect();
        Statement sql = connection.createStatement();
        ResultSet rows =
            sql.executeQuery(
                "SELECT %s::VARCHAR, count(*), sum(%s) FROM read_parquet(%s) GROUP BY 1"
                    .formatted(key, value, literal(files.toString())))) {
      Answer answer = Answer.NOTHING;
      while (rows.next()) {
        answer = answer.withGroup(rows.getString(1), rows.getLong(2), rows.getDouble(3));
      }
      return answer;
    } catch (SQLException e) {
      throw new IOException(e);
    }
  }

  private static Function<Path, String> columnsOf(Work table, String columns) {
    return input -> "SELECT " + columns + " FROM " + readCsv(table, input, "VARCHAR");
  }

  private static Query copying(
      Output kind, Function<Path, String> query, UnaryOperator<Path> target, String options) {
    return new Query(
        LABEL,
        kind,
        (input, output, stopwatch) -> {
          try (Connection connection = connect();
              Statement sql = connection.createStatement()) {
            String rows = query.apply(input);
            stopwatch.time(() -> sql.execute(copy(rows, target.apply(output), options)));
          }
        });
  }

  private static Connection connect() throws SQLException {
    return DriverManager.getConnection("jdbc:duckdb:;autoinstall_known_extensions=false");
  }

  private static String copy(String query, Path output, String options) {
    // Left to itself, COPY may replace a file that exists, and our output is a device.
    String inPlace = output.equals(Output.Folders.ROOT) ? "" : "USE_TMP_FILE false, ";
    return "COPY (" + query + ") TO " + literal(output.toString()) + " (" + inPlace + options + ")";
  }

  private static String groups(Work work, Path input) {
    return "SELECT k, " + AGGREGATES + " FROM (" + pairs(work, input) + ") GROUP BY k ORDER BY k";
  }

  /** A query that gives each record's key as k and its value as v. */
  private static String pairs(Work work, Path input) {
    if (work.isOddEven()) {
      return "SELECT row_number() OVER () % 2 AS k, v FROM " + readLines(input, work.valueType());
    }
    return switch (work.shape()) {
      case LOG ->
          "SELECT m.k AS k, m.v::DOUBLE AS v FROM (SELECT regexp_extract(v, %s, ['k', 'v']) AS m FROM %s)"
              .formatted(literal(Work.LOG_PATTERN), readLines(input, "VARCHAR"));
      case NESTED ->
          "SELECT actor.city AS k, total.amount AS v FROM read_json(%s, format = '%s', columns = {actor: 'STRUCT(city VARCHAR)', total: 'STRUCT(amount DOUBLE)'})"
              .formatted(source(input), work.equals(Work.DOCUMENT) ? "array" : "newline_delimited");
      case ORDERS ->
          "SELECT city AS k, unnest(items).amount AS v FROM read_ndjson(%s, columns = {city: 'VARCHAR', items: 'STRUCT(amount DOUBLE)[]'})"
              .formatted(source(input));
      case SALES ->
          "SELECT city AS k, amount AS v FROM %s WHERE %s"
              .formatted(readCsv(work, input, work.valueType()), work.options().get("where"));
      case JSONL, IRREGULAR, FLAT ->
          "SELECT city AS k, amount AS v FROM read_ndjson(%s, columns = {city: 'VARCHAR', amount: 'DOUBLE'})"
              .formatted(source(input));
      default ->
          "SELECT \"%s\" AS k, \"%s\" AS v FROM %s"
              .formatted(work.key(), work.value(), readCsv(work, input, work.valueType()));
    };
  }

  private static String readLines(Path input, String type) {
    return "read_csv(%s, auto_detect = false, header = false, delim = '\t', quote = '', columns = {v: '%s'})"
        .formatted(source(input), type);
  }

  private static String readEvents(Path input, String columns) {
    return "read_ndjson(%s, columns = {%s})".formatted(source(input), columns);
  }

  private static String readCsv(Work work, Path input, String valueType) {
    return readTyped(
        work,
        input,
        name ->
            name.equals(work.value())
                ? valueType
                : name.equals("quantity") ? "INTEGER" : "VARCHAR");
  }

  private static String readTyped(Work work, Path input, UnaryOperator<String> typeOf) {
    String columns =
        work.columns().stream()
            .map(name -> literal(name) + ": " + literal(typeOf.apply(name)))
            .collect(joining(", "));
    return "read_csv(%s, auto_detect = false, header = %s, delim = '%s', quote = '\"', escape = '\"', columns = {%s})"
        .formatted(source(input), work.hasHeader(), work.delimiter(), columns);
  }

  private static String source(Path input) {
    if (input.equals(Contender.STDIN)) {
      return literal("/dev/stdin");
    }
    return literal(Files.isDirectory(input) ? input + "/*" : input.toString());
  }

  private static String literal(String text) {
    return "'" + text.replace("'", "''") + "'";
  }
}
