package dev.linewise.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.linewise.cli.S3Server.Request;
import dev.linewise.hadoop.LineNumInputFormat;
import dev.linewise.hadoop.MultiInputFormat;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.InputFormat;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.JobID;
import org.apache.hadoop.mapreduce.RecordReader;
import org.apache.hadoop.mapreduce.TaskAttemptID;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.task.JobContextImpl;
import org.apache.hadoop.mapreduce.task.TaskAttemptContextImpl;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What reading costs in bytes and requests. */
class TrafficIT extends OnS3 {
  private static final int LINES = 500_000;
  private static final String SUM = "\t" + (long) LINES * (LINES + 1) / 2 + "\t";
  private static final String COLUMNS = " --header=false --columns=n,noise ";
  private static final Map<String, Integer> SIZES = new HashMap<>();

  @BeforeAll
  static void upload() throws IOException {
    byte[] text = lines(LINES);
    for (String name :
        List.of("a.csv", "a.csv.gz", "a.csv.bgz", "a.csv.bz2", "a.csv.zst", "a.csv.lz4", "a.zip")) {
      byte[] object = Compressor.compress(name, text);
      put(Map.of(name + ".d/" + name, object));
      SIZES.put(name, object.length);
    }
  }

  @ParameterizedTest
  @CsvSource({
    "a.csv, --engine=local, 1",
    "a.csv.gz, --engine=local, 1",
    "a.csv.bgz, --engine=local, 1",
    "a.csv.bz2, --engine=local, 1",
    "a.csv.zst, --engine=local, 1",
    "a.csv.lz4, --engine=local, 1",
    "a.zip, --engine=local, 1",
    "a.csv.gz, --engine=mapreduce --split-size=4m, 2",
    "a.csv, --engine=mapreduce --split-size=8m --odd-even, 2",
    "a.csv.bgz, --engine=mapreduce --split-size=8m, 2",
    "a.csv.bz2, --engine=mapreduce --split-size=8m, 2",
    "a.csv.zst, --engine=mapreduce, 1"
  })
  void statsFetchesEachByteOncePerPass(String name, String options, int passes) {
    String stats = output("stats --value=n" + COLUMNS + options + " " + folderOf(name));
    assertThat(stats)
        .contains(options.contains("odd") ? "\t" + (long) LINES * LINES / 4 + "\t" : SUM);
    assertFetched(name, options, passes);
    assertThat(s3.requests(Request::isRead)).hasSizeLessThan(64 * passes);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "cat --fields=n",
        "cat",
        "check",
        "count",
        "count --engine=mapreduce",
        "stats --value=n --engine=mapreduce --split-size=8m --quote=none"
      })
  void soDoTheOtherCommands(String command) {
    output(command + COLUMNS + folderOf("a.csv"));
    assertFetched("a.csv", command, 1);
  }

  @ParameterizedTest
  @ValueSource(strings = {"a.csv", "a.csv.bgz", "a.csv.gz", "a.csv.bz2"})
  void anIndexSparesNearlyAll(String name) {
    String path = COLUMNS + "--index-dir=" + BUCKET + "/indexes " + folderOf(name);
    output("index" + path);
    assertFetched(name, "index", 1);

    s3.reset();
    assertThat(output("stats --value=n" + path)).contains(SUM);
    assertFetched(name, "indexed stats", 1);

    s3.reset();
    assertThat(output("count" + path)).endsWith(LINES + "\t" + LINES + "\n");
    report(name, "indexed count");
    assertThat(s3.bytesSent()).isLessThan(1 << 20);

    s3.reset();
    assertThat(output("cat --fields=n --lines=300000:300001" + path))
        .isEqualTo("n\n300000\n300001\n");
    report(name, "indexed lines");
    assertThat(s3.bytesSent()).isLessThan(name.equals("a.csv") ? 2 << 20 : 6 << 20);
  }

  @ParameterizedTest
  @ValueSource(classes = {LineNumInputFormat.class, MultiInputFormat.class})
  void theInputFormatsReadAFolderInTwoPasses(Class<? extends InputFormat<LongWritable, ?>> type)
      throws Exception {
    JobConf conf = conf();
    conf.set(FileInputFormat.INPUT_DIR, folderOf("a.csv"));
    conf.set("linewise.format", "lines");
    conf.setLong(FileInputFormat.SPLIT_MAXSIZE, 8 << 20);
    InputFormat<LongWritable, ?> format = type.getConstructor().newInstance();

    long line = 0;
    for (InputSplit split : format.getSplits(new JobContextImpl(conf, new JobID()))) {
      assertThat(split.getLocations()).isEmpty();
      TaskAttemptContextImpl task = new TaskAttemptContextImpl(conf, new TaskAttemptID());
      try (RecordReader<LongWritable, ?> reader = format.createRecordReader(split, task)) {
        for (reader.initialize(split, task); reader.nextKeyValue(); ) {
          if (reader.getCurrentKey().get() != ++line
              || !reader.getCurrentValue().toString().startsWith(line + ",")) {
            throw new AssertionError("line " + line + " is " + reader.getCurrentValue());
          }
        }
      }
    }
    assertThat(line).isEqualTo(LINES);
    assertFetched("a.csv", type.getSimpleName(), 2);
  }

  @Test
  void aDeepTreeTakesFewListingsAndASmallFileOneRead() throws Exception {
    Map<String, byte[]> tree = new HashMap<>();
    for (int i = 0; i < 60; i++) {
      String rows = "n\n" + "1\n".repeat(i == 0 ? 400_000 : 10);
      tree.put("tree/y=" + i % 3 + "/_m=" + i % 12 + "/d=" + i + "/part.csv", rows.getBytes(UTF_8));
    }
    tree.put("tree/y=1/_temporary/0/part.csv", "n\n7\n".getBytes(UTF_8));
    tree.put("tree/y=1/more.csv._COPYING_", "n\n7\n".getBytes(UTF_8));
    put(tree);

    for (String path : List.of("/tree", "/tree/*/*/*/*.csv", "/tree/**/part.csv")) {
      s3.reset();
      Result result = run("stats --value=n " + BUCKET + path);
      assertThat(result.out()).contains("\n400590\t400590\t");
      assertThat(result.err()).isEmpty();
      assertThat(s3.requests(Request::isRead)).hasSize(60);
      assertThat(s3.requests(request -> !request.isRead())).hasSizeLessThan(8);
    }

    s3.reset();
    JobConf conf = conf();
    conf.set(FileInputFormat.INPUT_DIR, BUCKET + "/tree");
    assertThat(new MultiInputFormat().getSplits(new JobContextImpl(conf, new JobID()))).hasSize(60);
    assertThat(s3.requests(request -> true)).hasSizeLessThan(8);
  }

  private static String folderOf(String name) {
    return BUCKET + "/" + name + ".d";
  }

  /** A second pass may find some of its bytes in memory, or not be needed. */
  private static void assertFetched(String name, String work, int passes) {
    report(name, work);
    assertThat(s3.bytesSent() / (double) SIZES.get(name)).isBetween(1.0, 1.2 * passes);
  }

  private static void report(String name, String work) {
    System.out.printf(
        "%-10s %-48s %.3f of %,d bytes, in %d reads%n",
        name,
        work,
        s3.bytesSent() / (double) SIZES.get(name),
        SIZES.get(name),
        s3.requests(Request::isRead).size());
  }
}
