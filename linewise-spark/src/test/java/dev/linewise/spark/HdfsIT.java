package dev.linewise.spark;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import java.io.IOException;
import java.io.OutputStream;
import java.util.zip.GZIPOutputStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hdfs.MiniDFSCluster;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Files on a real HDFS, also through WebHDFS, whose listings have no file ids. */
class HdfsIT extends SparkTestBase {
  private static MiniDFSCluster hdfs;

  @BeforeAll
  static void startHdfs(@TempDir java.nio.file.Path storage) throws IOException {
    hdfs = new MiniDFSCluster.Builder(new Configuration(), storage.toFile()).build();
  }

  @AfterAll
  static void stopHdfs() {
    hdfs.shutdown();
  }

  @ParameterizedTest
  @ValueSource(strings = {"linewise", "linewise-text"})
  void webHdfsIsRead(String format) throws IOException {
    put("a.txt", "a\nb\nc\n");
    put("b.txt.gz", "d\n");
    assertThat(texts(load("webhdfs", format, "split-size=4"), "_line", "_text"))
        .containsExactly("1|a", "2|b", "3|c", "1|d");
  }

  @ParameterizedTest
  @CsvSource({"hdfs,b.txt", "hdfs,b.txt.gz", "webhdfs,b.txt"})
  void aChangedFileIsNeitherCorruptNorMissing(String scheme, String name) throws IOException {
    put(name, "a\n");
    Dataset<Row> rows =
        load(scheme, "linewise-text", "ignoreCorruptFiles=true", "ignoreMissingFiles=true");
    put(name, "b\n");
    assertFails(rows, "the file changed");
  }

  @ParameterizedTest
  @CsvSource({"hdfs,b.txt", "hdfs,b.txt.gz", "webhdfs,b.txt"})
  void aMissingFileIsIgnoredOnlyAsSuch(String scheme, String name) throws IOException {
    put("a.txt", "a\n");
    Path gone = put(name, "b\n");
    Dataset<Row> lenient = load(scheme, "linewise-text", "ignoreMissingFiles=true");
    Dataset<Row> strict = load(scheme, "linewise-text", "ignoreCorruptFiles=true");
    hdfs.getFileSystem().delete(gone, false);
    assertThat(texts(lenient)).containsExactly("a");
    assertFails(strict, name);
  }

  private Dataset<Row> load(String scheme, String format, String... options) {
    assumeFalse(
        scheme.equals("webhdfs") && isSpark3(), "its Hadoop's test cluster serves no WebHDFS");
    int port =
        scheme.equals("hdfs")
            ? hdfs.getNameNodePort()
            : hdfs.getNameNode().getHttpAddress().getPort();
    return reader(format, options).load(scheme + "://127.0.0.1:" + port + folder);
  }

  private Path put(String name, String text) throws IOException {
    Path path = new Path(folder + "/" + name);
    try (OutputStream file = hdfs.getFileSystem().create(path);
        OutputStream out = name.endsWith(".gz") ? new GZIPOutputStream(file) : file) {
      out.write(text.getBytes(UTF_8));
    }
    return path;
  }
}
