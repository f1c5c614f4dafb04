package dev.linewise.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.linewise.cluster.Program.Outcome;
import java.io.IOException;
import java.io.OutputStream;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.GZIPOutputStream;
import org.apache.commons.compress.compressors.lz4.FramedLZ4CompressorOutputStream;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.junit.jupiter.api.Test;

/** The command line gives on a cluster what it gives in one process. */
class CommandsIT extends OnCluster {
  private static final String ON_CLUSTER = "--engine=mapreduce";

  @Test
  void statsOverSeveralFormatsAgreeOnBothEngines() throws Exception {
    orders("in/a.csv", 6000);
    lines("in/b.jsonl", 500, i -> "{\"city\":\"c" + i % 5 + "\",\"amount\":" + i + "}");
    lines(
        "in/c.xml",
        502,
        i ->
            i == 1
                ? "<all>"
                : i == 502 ? "</all>" : "<o><city>&uuml;</city><amount>" + i + "</amount></o>");
    try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(in("d.csv.gz")))) {
      out.write("city;amount\nc1;0.5\n".getBytes(UTF_8));
    }
    try (OutputStream out =
        new FramedLZ4CompressorOutputStream(Files.newOutputStream(in("e.csv.lz4")))) {
      out.write("city;amount\nc1;2.5\n".getBytes(UTF_8));
    }
    String uri = cluster.upload(in(""));
    String stats = "stats --by city,_line%2 --value amount --tag o --split-size 128k";
    Outcome expected = alone(stats, in("")).outcome();

    assertThat(expected.out()).as("a header; 8 cities on even lines, 6 on odd").hasLineCount(15);
    assertThat(linewise(stats, uri).outcome()).isEqualTo(expected);
    assertThat(alone(stats, uri, ON_CLUSTER).outcome()).isEqualTo(expected);
    assertThat(jobNames()).isEmpty();
    assertThat(linewise(stats, uri, ON_CLUSTER, "--plan=job").outcome()).isEqualTo(expected);
    assertThat(jobNames()).startsWith("linewise plan").endsWith("linewise stats");
  }

  @Test
  void aFileIsCountedOnlyOnce() throws Exception {
    Path input = orders("a.csv", 6000);
    String uri = cluster.upload(input);

    assertThat(linewise("index --split-size 1m", ON_CLUSTER, uri).output())
        .contains(uri + "\t12001\t" + cluster.uri(folder + "/.a.csv.lwi"));
    assertThat(linewise("count", ON_CLUSTER, uri).output()).contains(uri + "\t12001\t6000");
    assertThat(linewise("cat --lines 9000:9003", uri).output())
        .isEqualTo(alone("cat --lines 9000:9003", input).output());
    assertThat(jobNames()).containsExactly("linewise plan");
  }

  @Test
  void overAGibibytePerThreadIsPlannedByAJobAndOutputComesBackToThisMachine() throws Exception {
    // Lines of 64 KiB, most of which is holes. The tasks run on this machine, so they can read it.
    Path input = folder.resolve("a.txt");
    try (RandomAccessFile sparse = new RandomAccessFile(input.toFile(), "rw")) {
      for (long line = 1; line <= 17_000; line++) {
        sparse.seek((line << 16) - 1);
        sparse.write('\n');
      }
    }
    String cat =
        "cat --threads 1 --split-size 600m --lines 16999: --fields _line,_offset --by _line%2 --out";
    Path expected = folder.resolve("expected");
    Path actual = folder.resolve("actual");

    alone(cat, expected, input).output();
    linewise(cat, actual, ON_CLUSTER, input).output();

    assertThat(actual.toFile().list()).containsExactlyInAnyOrder(expected.toFile().list());
    assertThat(linesBelow(actual))
        .contains("17000\t" + (16_999L << 16))
        .isEqualTo(linesBelow(expected));
    assertThat(jobNames()).containsExactly("linewise plan", "linewise write");
  }

  @Test
  void checkListsBadRecordsInFileOrderOnAClusterNamedByKeys() throws Exception {
    Path input = lines("a.csv", 20_000, i -> i % 700 == 0 ? "short" : "north,east");
    String uri = cluster.upload(input);
    Object[] words = cluster.keys(ON_CLUSTER, "--split-size=128k", uri);

    Outcome outcome = alone("check", words).outcome();

    assertThat(outcome.out()).startsWith(uri + ":700: ").hasLineCount(28);
    assertThat(outcome.without(cluster.uri(""))).isEqualTo(alone("check", input).outcome());
    assertThat(jobNames()).containsExactly("linewise check");
  }

  @Test
  void tasksGetTheLibrariesOfParquetAndKeysGoThroughTheShuffle() throws Exception {
    Path in = lines("a.csv", 2500, i -> i == 1 ? "id,code" : i % 2490 + ",a" + i);
    String uri = cluster.upload(in);
    String contract =
        "--contract={\"fields\":[{\"name\":\"id\",\"type\":\"integer\"},{\"name\":\"code\",\"constraints\":{\"pattern\":\"a[0-9]+\"}}],\"primaryKey\":\"id\"}";
    Path expected = folder.resolve("expected.parquet");
    Path actual = folder.resolve("actual.parquet");

    alone("cat --out", expected, contract, in).outcome();
    linewise("cat --split-size 1m --out", actual, ON_CLUSTER, contract, uri).outcome();
    Outcome repeats = linewise("check", ON_CLUSTER, contract, uri).outcome();

    assertThat(actual.resolve("part-00000-00000.parquet"))
        .hasSameBinaryContentAs(expected.resolve("part-00000.parquet"));
    assertThat(repeats.out()).startsWith(uri + ":2492: primaryKey").hasLineCount(9);
  }

  private Path in(String name) {
    return folder.resolve("in").resolve(name);
  }

  /** Every row takes two lines. */
  private Path orders(String name, int rows) throws IOException {
    return lines(
        name,
        rows + 1,
        i -> i == 1 ? "id,city,amount,note" : i + ",c" + i % 7 + "," + i + ".25,\"two\nlines\"");
  }

  /** HDFS lists an open file as it was at the first flush of its last block. */
  @Test
  void aFileThatIsStillOpenIsReadUpToItsLastWholeLine() throws Exception {
    String uri = cluster.uri(folder + "/open.txt");
    try (FSDataOutputStream writer = cluster.fs().create(new org.apache.hadoop.fs.Path(uri))) {
      int lines = 8000;
      for (String piece : List.of("1234\n".repeat(lines) + "1", "234\n")) {
        writer.writeBytes(piece);
        writer.hflush();
      }
      Program.Outcome outcome = linewise("stats --engine mapreduce", uri).outcome();
      assertThat(outcome.out())
          .as(outcome.err())
          .endsWith(lines + "\t" + 1234 * lines + "\t1234\t1234\t1234\n");
      assertThat(outcome.err()).contains("left out the last line");
    }
  }
}
