package dev.linewise.hadoop;

import static dev.linewise.hadoop.Tasks.job;
import static dev.linewise.hadoop.Tasks.numbered;
import static dev.linewise.hadoop.Tasks.numbers;
import static dev.linewise.hadoop.Tasks.read;
import static dev.linewise.hadoop.Tasks.splits;
import static dev.linewise.hadoop.Tasks.write;
import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.linewise.internal.exec.plan.Planner;
import dev.linewise.internal.exec.plan.ScanRunner;
import dev.linewise.internal.io.storage.LocalStorage;
import dev.linewise.internal.problem.OptionSyntax;
import dev.linewise.internal.query.input.Inputs;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.lib.input.FileSplit;
import org.apache.hadoop.mapreduce.lib.input.TextInputFormat;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Splits that someone else made, as CombineFileInputFormat and Hive do. */
class PlainSplitsIT {
  private final LineNumInputFormat format = new LineNumInputFormat();
  @TempDir Path folder;

  @Test
  void areNumberedAtEverySize() throws Exception {
    Path file = write(folder, "a.csv", "h\r\n\"a\r\nb\"\r\nc\r\n\r\nd");
    for (int size = 1; size < 20; size++) {
      assertThat(readStockSplits(job(file, size)))
          .containsExactly("1:h", "2:\"a", "3:b\"", "4:c", "5:", "6:d");
      assertThat(readStockSplits(job(file, size, "linewise.format=csv")))
          .containsExactly("2:\"a\r\nb\"", "4:c", "6:d");
    }
  }

  @Test
  void ofAFileThatDoesNotSplitGiveEachLineOnce() throws Exception {
    Path file = Files.writeString(folder.resolve("a.txt"), numbers(20), UTF_16);
    assertThat(readStockSplits(job(file, 9, "linewise.charset=UTF-16"))).isEqualTo(numbered(20));
  }

  @Test
  void farIntoAFileNeedAnIndex() throws Exception {
    Path file = folder.resolve("sparse.txt");
    long lineLength = 512 << 10;
    try (RandomAccessFile out = new RandomAccessFile(file.toFile(), "rw")) {
      for (int line = 1; line <= 2050; line++) {
        out.seek(line * lineLength);
        out.write('\n');
      }
      out.writeBytes("last");
    }
    org.apache.hadoop.fs.Path path = new org.apache.hadoop.fs.Path(file.toUri());
    List<FileSplit> tail = List.of(new FileSplit(path, Files.size(file) - 9, 9, null));
    assertThatThrownBy(() -> read(format, job(file, 9), tail))
        .hasMessageContainingAll("sparse.txt: ", "linewise index");

    new Planner(ScanRunner.onThreads(2), 2, any -> 64 << 20)
        .index(
            new Inputs(OptionSyntax.PLAIN).resolve(List.of(file.toString()), new LocalStorage()));
    assertThat(read(format, job(file, 9), tail)).containsExactly("2051:last");
  }

  private List<String> readStockSplits(JobConf job) throws Exception {
    return read(format, job, splits(new TextInputFormat(), job));
  }
}
