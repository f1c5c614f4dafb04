package dev.linewise.hadoop.mapred;

import static dev.linewise.hadoop.Tasks.job;
import static dev.linewise.hadoop.Tasks.numbered;
import static dev.linewise.hadoop.Tasks.numbers;
import static dev.linewise.hadoop.Tasks.shipped;
import static dev.linewise.hadoop.Tasks.write;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.zip.GZIPOutputStream;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapred.FileSplit;
import org.apache.hadoop.mapred.InputSplit;
import org.apache.hadoop.mapred.InvalidInputException;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.RecordReader;
import org.apache.hadoop.mapred.Reporter;
import org.apache.hadoop.mapred.TextInputFormat;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LineNumInputFormatTest {
  private final LineNumInputFormat format = new LineNumInputFormat();
  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(ints = {0, 1, 2, 7})
  void cutsAsTheOldTextInputFormatAndNumbersItsSplitsToo(int wanted) throws Exception {
    JobConf job = job(write(folder, "a.txt", numbers(40)), 1000);
    TextInputFormat stock = new TextInputFormat();
    stock.configure(job);
    InputSplit[] ours = format.getSplits(job, wanted);
    InputSplit[] plain = stock.getSplits(job, wanted);
    assertThat(ours).allMatch(FileSplit.class::isInstance);
    assertThat(Arrays.toString(ours)).isEqualTo(Arrays.toString(plain));
    assertThat(read(job, ours)).isEqualTo(numbered(40));
    assertThat(read(job, plain)).isEqualTo(numbered(40));
  }

  /** Hive skips header lines whenever the position is 0. */
  @ParameterizedTest
  @ValueSource(strings = {"a.txt", "a.txt.gz"})
  void thePositionIsPastZeroFromTheFirstRecordOn(String name) throws Exception {
    try (OutputStream file = Files.newOutputStream(folder.resolve(name));
        OutputStream out = name.endsWith(".gz") ? new GZIPOutputStream(file) : file) {
      out.write(("\n" + numbers(50_000)).getBytes(UTF_8));
    }
    JobConf job = job(folder, 1 << 20);
    try (RecordReader<LongWritable, Text> reader =
        format.getRecordReader(format.getSplits(job, 1)[0], job, Reporter.NULL)) {
      assertThat(reader.getPos()).isZero();
      for (long last = 1;
          reader.next(reader.createKey(), reader.createValue());
          last = reader.getPos()) {
        assertThat(reader.getPos()).isGreaterThanOrEqualTo(last);
      }
    }
  }

  @Test
  void packsSmallFiles() throws Exception {
    write(folder, "a.txt", "a\nb\n");
    write(folder, "b.txt", "c\n");
    JobConf job = job(folder, 1000, "linewise.pack=true");
    InputSplit[] splits = format.getSplits(job, 1);
    assertThat(splits).hasSize(1);
    assertThat(read(job, splits)).containsExactly("1:a", "2:b", "1:c");
  }

  @Test
  void aMissingPathIsTheOldApisException() {
    assertThatThrownBy(() -> format.getSplits(job(folder + "/none", 9), 1))
        .isInstanceOf(InvalidInputException.class);
  }

  private List<String> read(JobConf job, InputSplit[] splits) throws Exception {
    List<String> records = new ArrayList<>();
    for (InputSplit split : splits) {
      try (RecordReader<LongWritable, Text> reader =
          format.getRecordReader(shipped(split, job), job, Reporter.NULL)) {
        LongWritable key = reader.createKey();
        Text value = reader.createValue();
        while (reader.next(key, value)) {
          records.add(key + ":" + value);
        }
        assertThat(reader.getProgress()).isOne();
      }
    }
    return records;
  }
}
