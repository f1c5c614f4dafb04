package dev.linewise.cluster;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.hadoop.mapreduce.InputFormat;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.input.TextInputFormat;
import org.apache.hadoop.util.RunJar;
import org.junit.jupiter.api.Test;

/** The example jobs, run as {@code hadoop jar} runs them, with only the bundle jar added. */
class ExampleJobsIT extends OnCluster {
  private static final String VERSION = System.getProperty("linewise.version");
  static final Path BUNDLE =
      HOME.resolve("linewise-hadoop/target/linewise-hadoop-" + VERSION + "-bundle.jar");
  private static final Path EXAMPLES =
      HOME.resolve("examples/target/linewise-examples-" + VERSION + ".jar");

  @Test
  void oddEvenPlansWithAJobAndListsEachBadLineOnceThoughTasksDie() throws Exception {
    // Line N holds N, but for 20 even ones that are not UTF-8.
    Path input = folder.resolve("numbers.txt");
    Files.write(
        input,
        IntStream.rangeClosed(1, 40_000).mapToObj(n -> n % 2000 == 1000 ? "é" : "" + n).toList(),
        ISO_8859_1);
    Path notes = Files.createDirectory(folder.resolve("notes"));
    String rejects = cluster.uri(folder + "/rejects");

    Path out =
        run(
            "OddEven",
            "-Dlinewise.plan=job",
            "-Dlinewise.split-size=120k",
            "-Dlinewise.charset=utf-8",
            "-Dlinewise.on-error=skip",
            "-Dlinewise.rejects=" + rejects,
            "-D" + FaultyFileSystem.NOTES + "=" + notes,
            "-D" + FaultyFileSystem.DIE + "=1_0",
            cluster.upload(input));

    assertThat(linesBelow(out)).containsExactly("even\t20001.001001001001001", "odd\t20000");
    assertThat(jobNames()).containsExactly("linewise plan", "odd and even lines");
    assertThat(notes.toFile().list())
        .as("once in planning, once in the job")
        .contains("1_0 died with 1 files", "1_0 died with 0 files");
    assertThat(linesBelow(cluster.download(rejects, folder.resolve("rejects"))))
        .map(row -> row.split("\t")[1])
        .filteredOn(line -> !line.equals("line"))
        .isEqualTo(IntStream.range(0, 20).mapToObj(i -> "" + (2000 * i + 1000)).toList());
  }

  @Test
  void joinReadsTwoFormats() throws Exception {
    Path data = HOME.resolve("examples/data/join");
    String[] keys = {"-Dtext_prefix=customers", "-Dxml_prefix=orders"};

    Path out =
        run(
            "Join",
            keys[0],
            keys[1],
            "-Dlinewise.pack=true",
            "-Dlinewise.split-size=1m",
            cluster.upload(data));

    assertThat(linesBelow(out))
        .containsExactly(
            "1\tCorner Cafe\tCoffee, 5 kg\tmarch.txt:6",
            "1\tCorner Cafe\tclosed on Mondays\tnotes.txt:1",
            "2\tHarbour Inn\tPotatoes < 60 mm\tmarch.txt:7",
            "2\tHarbour Inn\tSalt & vinegar\tmarch.txt:2",
            "3\tHill Bakery\t-\t-",
            "4\t-\tFlour\tmarch.txt:11");
  }

  @Test
  void fanOutWritesSeveralFolders() throws Exception {
    String data = cluster.upload(HOME.resolve("examples/data/fan-out"));

    Path out = run("FanOut", data + "/logs", data + "/stock");

    assertThat(linesBelow(out.resolve("errors")))
        .containsExactly("shop.log:2-4\tcard reader timed out");
    assertThat(linesBelow(out.resolve("notices"))).hasSize(3);
    assertThat(linesBelow(out.resolve("in-stock"))).containsExactly("coffee\t12", "vinegar\t7");
    assertThat(linesBelow(out.resolve("sold-out"))).containsExactly("flour\t0");
  }

  @Test
  void splitsLieWhereThoseOfTextInputFormatDo() throws Exception {
    Path input = lines("a.txt", 40 * TestCluster.BLOCK_SIZE / 8, n -> "1234567");
    org.apache.hadoop.fs.Path path = new org.apache.hadoop.fs.Path(cluster.uri(input.toString()));
    try (var out = cluster.fs().create(path, (short) 1)) {
      Files.copy(input, out);
    }
    Job job = Job.getInstance(cluster.fs().getConf());
    FileInputFormat.addInputPath(job, path);

    try (URLClassLoader bundle = new URLClassLoader(new URL[] {BUNDLE.toUri().toURL()})) {
      Class<?> type = bundle.loadClass("dev.linewise.hadoop.LineNumInputFormat");
      List<List<String>> hosts =
          hosts((InputFormat<?, ?>) type.getConstructor().newInstance(), job);

      assertThat(hosts).hasSize(40).isEqualTo(hosts(new TextInputFormat(), job));
      assertThat(hosts).contains(List.of("localhost"), List.of("127.0.0.1"));
    }
  }

  private static List<List<String>> hosts(InputFormat<?, ?> format, Job job)
      throws IOException, InterruptedException {
    List<List<String>> hosts = new ArrayList<>();
    for (InputSplit split : format.getSplits(job)) {
      hosts.add(List.of(split.getLocations()));
    }
    return hosts;
  }

  /** Runs an example with an output folder as its last argument, and fetches that. */
  private Path run(String example, String... arguments) throws IOException, InterruptedException {
    String out = cluster.uri(folder + "/out");
    List<String> command =
        new ArrayList<>(
            List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-cp",
                String.join(
                    File.pathSeparator,
                    cluster.confDir().toString(),
                    TestCluster.hadoopClassPath(),
                    BUNDLE.toString()),
                RunJar.class.getName(),
                EXAMPLES.toString(),
                "dev.linewise.examples." + example,
                "-libjars",
                BUNDLE.toString()));
    command.addAll(List.of(arguments));
    command.add(out);
    start(Map.of(), command).output();
    return cluster.download(out, folder.resolve("out"));
  }
}
