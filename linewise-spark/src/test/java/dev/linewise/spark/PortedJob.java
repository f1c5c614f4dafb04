package dev.linewise.spark;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.fail;

import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.spark.sql.DataFrameReader;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;

/**
 * A small job that is run with one of Spark's readers and with Linewise's of the same name.
 *
 * @param options each as {@code key=value}
 * @param schema null to infer one
 * @param files their content by their paths
 */
record PortedJob(
    String format,
    List<String> options,
    String schema,
    Map<String, byte[]> files,
    UnaryOperator<Dataset<Row>> query) {

  static PortedJob of(String format, String content, String... options) {
    return new PortedJob(
        format,
        List.of(options),
        null,
        Map.of("a." + format, content.getBytes(UTF_8)),
        rows -> rows);
  }

  /** A job over a folder, given as paths and contents in turn. */
  static PortedJob ofFolder(String format, String... pathsAndContents) {
    Map<String, byte[]> files = new TreeMap<>();
    for (int i = 0; i < pathsAndContents.length; i += 2) {
      files.put(pathsAndContents[i], pathsAndContents[i + 1].getBytes(UTF_8));
    }
    return new PortedJob(format, List.of(), null, files, rows -> rows);
  }

  PortedJob with(String... more) {
    return new PortedJob(
        format, Stream.concat(options.stream(), Stream.of(more)).toList(), schema, files, query);
  }

  PortedJob schema(String columns) {
    return new PortedJob(format, options, columns, files, query);
  }

  PortedJob then(UnaryOperator<Dataset<Row>> step) {
    return new PortedJob(format, options, schema, files, step);
  }

  PortedJob select(String... columns) {
    return then(rows -> rows.selectExpr(columns));
  }

  /** With its files in another charset, which the job names. */
  PortedJob in(String charset) {
    Map<String, byte[]> encoded = new TreeMap<>();
    files.forEach(
        (path, bytes) ->
            encoded.put(path, new String(bytes, UTF_8).getBytes(Charset.forName(charset))));
    return new PortedJob(format, options, schema, encoded, query).with("encoding=" + charset);
  }

  /** Linewise must give Spark's schema and rows, from files that it splits. */
  void verify(Path folder) throws IOException {
    int longest = 0;
    for (Map.Entry<String, byte[]> file : files.entrySet()) {
      Path path = folder.resolve(file.getKey());
      Files.createDirectories(path.getParent());
      Files.write(path, file.getValue());
      longest = Math.max(longest, file.getValue().length);
    }
    Dataset<Row> theirs = run(format, folder);

    Dataset<Row> ours =
        (options.stream().anyMatch(option -> option.startsWith("split-size"))
                ? this
                : with("split-size=" + (longest / 3 + 1)))
            .run("linewise-" + format, folder);
    assertSame(
        ours.schema().treeString().lines().toList(), theirs.schema().treeString().lines().toList());
    assertSame(sorted(ours), sorted(theirs));
  }

  /** Shows only what differs. */
  private void assertSame(List<String> ours, List<String> theirs) {
    List<String> onlyOurs = new ArrayList<>(ours);
    List<String> onlyTheirs = new ArrayList<>(theirs);
    if (!ours.equals(theirs)) {
      theirs.forEach(onlyOurs::remove);
      ours.forEach(onlyTheirs::remove);
      fail("%s%nonly Linewise: %s%nonly Spark: %s", this, onlyOurs, onlyTheirs);
    }
  }

  private Dataset<Row> run(String name, Path folder) {
    DataFrameReader reader = SparkTestBase.reader(name, options.toArray(String[]::new));
    return query.apply((schema == null ? reader : reader.schema(schema)).load(folder.toString()));
  }

  /** Spark reads the largest files first. */
  private static List<String> sorted(Dataset<Row> rows) {
    return rows.toJSON().collectAsList().stream().sorted().toList();
  }

  @Override
  public String toString() {
    String first =
        files.values().stream().findFirst().map(bytes -> new String(bytes, UTF_8)).orElse("");
    return format
        + " "
        + options
        + " "
        + StringUtils.abbreviate(schema, 60)
        + " "
        + first.substring(0, Math.min(40, first.length())).replaceAll("[\r\n]", "~");
  }
}
