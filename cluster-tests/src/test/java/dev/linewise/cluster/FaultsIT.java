package dev.linewise.cluster;

import static dev.linewise.cluster.FaultyFileSystem.BREAK;
import static dev.linewise.cluster.FaultyFileSystem.DIE;
import static dev.linewise.cluster.FaultyFileSystem.GO_ON;
import static dev.linewise.cluster.FaultyFileSystem.NOTES;
import static dev.linewise.cluster.FaultyFileSystem.PAUSE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.linewise.cluster.Program.Outcome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.IntFunction;
import org.apache.hadoop.hdfs.MiniDFSCluster.DataNodeProperties;
import org.apache.hadoop.yarn.api.records.FinalApplicationStatus;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Whatever befalls a task, nothing is lost or doubled. */
class FaultsIT extends OnCluster {
  /** Lines are 8 bytes long, so this many make a task of 64 blocks. */
  private static final int LINES_PER_TASK = 1 << 17;

  private static final String ON_CLUSTER = " --engine mapreduce --split-size 1m";
  private static final String STATS = "stats --odd-even";
  private static final String CAT = "cat --output jsonl --by _line%3 --out";

  private Path notes;

  @BeforeEach
  void makeFolderForNotes() throws IOException {
    notes = Files.createDirectory(folder.resolve("notes"));
  }

  @Test
  void attemptsThatBreakOrDieAreRetried() throws Exception {
    Path input = input(2, FaultsIT::number);
    String out = cluster.uri(folder + "/out");

    withFaults(CAT, out, input, BREAK + "=0_0", DIE + "=1_0").output();

    assertThat(notes())
        .contains("0_0 broke", "0_1 committed", "1_0 died with 2 files", "1_1 committed")
        .doesNotContain("0_0 committed", "1_0 committed");
    Path expected = folder.resolve("expected");
    alone(CAT, expected, input).output();
    Path actual = cluster.download(out, folder.resolve("actual"));
    assertThat(actual.toFile().list()).containsExactlyInAnyOrder(expected.toFile().list());
    assertThat(linesBelow(actual)).hasSize(2 * LINES_PER_TASK).isEqualTo(linesBelow(expected));
    assertThat(cluster.namesIn(folder.toString())).containsExactly("in.txt", "out");
  }

  @Test
  void aSpeculativeAttemptOvertakesASlowOne() throws Exception {
    Path input = input(2, line -> line % 1000 == 0 ? "damaged" : number(line));
    String words = STATS + " --on-error skip --rejects";
    Path rejects = folder.resolve("rejects.tsv");

    String output =
        withFaults(words, rejects, input, PAUSE + "=0_0", "mapreduce.map.speculative=true")
            .output();

    assertThat(notes()).contains("0_0 paused", "0_1 committed").doesNotContain("0_0 committed");
    Path expected = folder.resolve("expected.tsv");
    assertThat(output).isEqualTo(alone(words, expected, input).output());
    assertThat(Files.readString(rejects).replace(cluster.uri(""), ""))
        .hasLineCount(1 + 2 * LINES_PER_TASK / 1000)
        .isEqualTo(Files.readString(expected));
  }

  @Test
  void aTaskReadsOnWhenADataNodeStops() throws Exception {
    Path input = input(1, FaultsIT::number);
    Program run = withFaults(STATS, "--value=_text", input, PAUSE + "=0_0");
    awaitNote(run, "0_0 paused");

    DataNodeProperties stopped = cluster.hdfs().stopDataNode(0);
    try {
      Files.createFile(notes.resolve(GO_ON));
      assertThat(run.output()).isEqualTo(alone(STATS, input).output());
    } finally {
      cluster.hdfs().restartDataNode(stopped, true);
      cluster.hdfs().waitActive();
    }
    assertThat(notes()).contains("0_0 lost a data node");
  }

  @Test
  void aBadRecordIsNotRetriedAndEndsTheJobWithoutWaitingForLaterTasks() throws Exception {
    Path input = input(2, line -> line == 100_000 ? "damaged" : number(line));

    // The second task would wait for ever.
    Outcome outcome = withFaults(STATS, "--value=_text", input, PAUSE + "=1_0").outcome();

    assertThat(outcome.err()).startsWith(cluster.uri(input + ":100000: ")).hasLineCount(1);
    assertThat(outcome.without(cluster.uri(""))).isEqualTo(alone(STATS, input).outcome());
    assertThat(notes()).contains("0_0 started").doesNotContain("0_1 started");
  }

  @Test
  void aTaskThatUsesUpItsAttemptsSaysWhy() throws Exception {
    Path input = input(1, FaultsIT::number);

    Outcome outcome =
        withFaults(STATS, "--value=_text", input, BREAK + "=0_0", "mapreduce.map.maxattempts=1")
            .outcome();

    assertThat(outcome)
        .isEqualTo(new Outcome(1, "", cluster.uri(input + ": the test broke this read\n")));
  }

  @Test
  void ctrlCKillsTheJobAndLeavesNoOutput() throws Exception {
    Path input = input(1, FaultsIT::number);
    Program run = withFaults(CAT, cluster.uri(folder + "/out"), input, PAUSE + "=0_0");
    awaitNote(run, "0_0 paused");
    String scratch = cluster.namesIn(folder.toString()).get(0);
    assertThat(scratch).startsWith(".linewise-");
    assertThat(cluster.fs().getFileStatus(new org.apache.hadoop.fs.Path(folder + "/" + scratch)))
        .extracting(status -> status.getPermission().toString())
        .isEqualTo("rwx------");

    assertThat(run.terminate()).isEqualTo(new Outcome(143, "", ""));

    assertThat(cluster.namesIn(folder.toString())).containsExactly("in.txt");
    TestCluster.await(
        "the job's end",
        () -> jobs().get(0).getFinalApplicationStatus() != FinalApplicationStatus.UNDEFINED);
    assertThat(jobs().get(0).getFinalApplicationStatus()).isEqualTo(FinalApplicationStatus.KILLED);
  }

  private static String number(int line) {
    return Integer.toString(1_000_000 + line * 7);
  }

  private Path input(int tasks, IntFunction<String> line) throws IOException {
    return lines("in.txt", tasks * LINES_PER_TASK, line);
  }

  private Program withFaults(String words, Object argument, Path input, String... keys)
      throws IOException {
    return linewise(
        words.replaceFirst(" ", ON_CLUSTER + " -D" + String.join(" -D", keys) + " "),
        argument,
        "-D" + NOTES + "=" + notes,
        cluster.upload(input));
  }

  private List<String> notes() {
    return List.of(notes.toFile().list());
  }

  private void awaitNote(Program run, String note) throws Exception {
    TestCluster.await(note, () -> notes().contains(note) || run.hasEnded());
    assertThat(run.hasEnded() ? run.outcome() : null).as("an early end").isNull();
  }
}
