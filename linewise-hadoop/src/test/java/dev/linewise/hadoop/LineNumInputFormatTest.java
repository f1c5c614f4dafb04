package dev.linewise.hadoop;

import static dev.linewise.hadoop.Tasks.job;
import static dev.linewise.hadoop.Tasks.numbered;
import static dev.linewise.hadoop.Tasks.numbers;
import static dev.linewise.hadoop.Tasks.read;
import static dev.linewise.hadoop.Tasks.splits;
import static dev.linewise.hadoop.Tasks.write;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import org.apache.hadoop.fs.PathFilter;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.InputFormat;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.JobContext;
import org.apache.hadoop.mapreduce.RecordReader;
import org.apache.hadoop.mapreduce.lib.input.CombineFileSplit;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.input.FileSplit;
import org.apache.hadoop.mapreduce.lib.input.InvalidInputException;
import org.apache.hadoop.mapreduce.lib.input.TextInputFormat;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LineNumInputFormatTest {
  private final LineNumInputFormat format = new LineNumInputFormat();
  @TempDir Path folder;

  @Test
  void givesTextInputFormatsLinesOnRandomBytes() throws Exception {
    Random random = new Random(7);
    byte[] alphabet = {'a', 'b', ' ', '\n', '\n', '\r', 0, (byte) 0xff, (byte) 0xc3};
    for (int round = 0; round < 60; round++) {
      byte[] content = new byte[random.nextInt(60)];
      for (int i = 0; i < content.length; i++) {
        content[i] = alphabet[random.nextInt(alphabet.length)];
      }
      Path file = Files.write(folder.resolve(round + ".csv"), content);
      List<String> expected = new ArrayList<>();
      for (String line : values(new TextInputFormat(), job(file, 1000))) {
        expected.add((expected.size() + 1) + ":" + line);
      }
      JobConf job = job(file, 1 + random.nextInt(20));
      assertThat(read(format, job, splits(format, job), (key, value) -> key + ":" + hex(value)))
          .isEqualTo(expected);
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "mapreduce.input.fileinputformat.split.maxsize=100",
        "mapreduce.input.fileinputformat.split.maxsize=3700",
        "mapreduce.input.fileinputformat.split.minsize=1500"
      })
  void cutsWhereTextInputFormatCutsAndEachSplitHasItsLines(String setting) throws Exception {
    JobConf job = job(write(folder, "a.txt", "\ufeff" + numbers(1000)), 700, setting);
    List<InputSplit> ours = splits(format, job);
    List<InputSplit> stock = splits(new TextInputFormat(), job);
    assertThat(ours).allMatch(FileSplit.class::isInstance).hasToString(stock.toString());
    for (int i = 0; i < ours.size(); i++) {
      assertThat(read(format, job, List.of(ours.get(i)), (key, value) -> key.toString()))
          .isEqualTo(
              read(
                  new TextInputFormat(),
                  job,
                  List.of(stock.get(i)),
                  (key, value) -> value.toString()));
    }
  }

  public static final class NoLogs implements PathFilter {
    @Override
    public boolean accept(org.apache.hadoop.fs.Path path) {
      return !path.getName().endsWith(".log");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "/*", "/{a,sub}*", "/sub/deep/d.txt"})
  void findsTheFilesThatTextInputFormatFinds(String glob) throws Exception {
    for (String name :
        List.of(
            "a.txt", "b.log", "_SUCCESS", ".hidden", "sub/c.txt", "sub/deep/d.txt", "_tmp/e.txt")) {
      write(folder, name, name);
    }
    write(folder, "empty.txt", "");
    for (String setting :
        List.of(
            FileInputFormat.INPUT_DIR_RECURSIVE,
            FileInputFormat.INPUT_DIR_NONRECURSIVE_IGNORE_SUBDIRS)) {
      JobConf job = job((folder + glob).replace(",", "\\,"), 100, setting + "=true");
      job.setClass(FileInputFormat.PATHFILTER_CLASS, NoLogs.class, PathFilter.class);
      assertThat(splits(format, job).stream().map(Object::toString))
          .isNotEmpty()
          .containsExactlyInAnyOrderElementsOf(
              splits(new TextInputFormat(), job).stream().map(Object::toString).toList());
    }
  }

  @Test
  void namesWhatIsWrongWithAPath() throws Exception {
    write(folder, "sub/a.txt", "a");
    assertThatThrownBy(() -> splits(format, job(folder, 100)))
        .isInstanceOf(IOException.class)
        .hasMessageContainingAll(folder + "/sub: ", "recursive=true");
    assertThatThrownBy(() -> splits(format, job(folder + "/none", 100)))
        .isInstanceOf(InvalidInputException.class)
        .hasMessageContaining("does not exist");
    assertThatThrownBy(() -> splits(format, job("s3a://bucket/a", 100)))
        .hasMessageContainingAll("s3a://bucket/a: no connector", "hadoop-aws");
  }

  @Test
  void readsAFileOnceAndTakesAnyName() throws Exception {
    write(folder, "12:30 100% é.txt", numbers(9));
    assertThat(read(format, job(folder + "," + folder, 5))).isEqualTo(numbered(9));
  }

  @Test
  void aSubclassCanTurnSplittingOff() throws Exception {
    LineNumInputFormat whole =
        new LineNumInputFormat() {
          @Override
          protected boolean isSplitable(JobContext context, org.apache.hadoop.fs.Path file) {
            return false;
          }
        };
    assertThat(splits(whole, job(write(folder, "a.txt", numbers(99)), 5))).hasSize(1);
  }

  @Test
  void honoursTheRecordDelimiterAtEverySplitSize() throws Exception {
    Path file = write(folder, "a.txt", "a\nb\n\n\n\nc\n\n\nd\\n");
    for (int size = 1; size < 16; size++) {
      assertThat(read(format, job(file, size, "textinputformat.record.delimiter=\n\n")))
          .containsExactly("1:a\nb", "4:", "6:c", "8:\nd\\n");
    }
    assertThat(read(format, job(file, 3, "textinputformat.record.delimiter=\\n")))
        .containsExactly("1:a\nb\n\n\n\nc\n\n\nd");
  }

  @Test
  void leavesOutTheLongLinesThatTextInputFormatLeavesOut() throws Exception {
    Path file = write(folder, "a.txt", "1\n123\n1234\n12345\n12\n");
    JobConf job = job(file, 100, "mapreduce.input.linerecordreader.line.maxlength=5");
    assertThat(values(format, job)).isEqualTo(values(new TextInputFormat(), job));
    assertThat(read(format, job)).containsExactly("1:1", "2:123", "5:12");
  }

  @Test
  void linesOfEveryLengthFollowEachOtherIntact() throws Exception {
    Random random = new Random(3);
    List<String> lines =
        random.ints(2000, 0, 27).mapToObj("abcdefghijklmnopqrstuvwxyz"::substring).toList();
    JobConf job = job(write(folder, "a.txt", String.join("\n", lines) + "\n"), 999);
    assertThat(read(format, job, splits(format, job), (line, text) -> text.toString()))
        .isEqualTo(lines);
  }

  @Test
  void linesOfOneWidthFillTheirArray() throws Exception {
    JobConf job = job(write(folder, "a.txt", "abc\ndef\nghi\n"), 99);
    assertThat(read(format, job, splits(format, job), (line, text) -> text.getBytes().length))
        .containsExactly(3, 3, 3);
  }

  @Test
  void leavesOutSkippedRecordsWhereverTheyAre() throws Exception {
    Path file = write(folder, "a.txt", "a,b\nx\n1,2\nx\nx\n3,4\n5,6\nx\n");
    for (int size : new int[] {1, 5, 99}) {
      assertThat(read(format, job(file, size, "linewise.format=csv", "linewise.on-error=skip")))
          .containsExactly("3:1,2", "6:3,4", "7:5,6");
    }
  }

  @Test
  void decodesOnlyWhenACharsetIsSet() throws Exception {
    Path file = Files.writeString(folder.resolve("a.txt"), "a\né\n", ISO_8859_1);
    assertThat(values(format, job(file, 2))).containsExactly("61", "e9");
    assertThat(read(format, job(file, 2, "linewise.charset=latin1"))).containsExactly("1:a", "2:é");
    assertThatThrownBy(() -> read(format, job(file, 2, "linewise.charset=UTF-8")))
        .hasMessageStartingWith(file + ":2: ");
  }

  @Test
  void refusesKeysThatItCannotHonour() throws Exception {
    Path file = write(folder, "a.txt", "a");
    assertThatThrownBy(() -> splits(format, job(file, 9, "linewise.skip-line=1")))
        .hasMessageContaining("did you mean skip-lines");
    assertThatThrownBy(() -> splits(format, job(file, 9, "linewise.input.a.path=x")))
        .hasMessageContaining("use MultiInputFormat");
    assertThatThrownBy(() -> splits(format, job(file, 9, "linewise.pack=yes")))
        .hasMessageContaining("linewise.pack cannot be 'yes'");
    assertThatThrownBy(
            () ->
                splits(
                    format,
                    job(file, 9, "linewise.format=csv", "textinputformat.record.delimiter=;")))
        .hasMessageContaining("remove one");
  }

  @Test
  void aSplitNeedsNothingFromTheConfiguration() throws Exception {
    Path file = write(folder, "a.txt", "h\n\"a\nb\"\nc\n");
    List<InputSplit> planned = splits(format, job(file, 3, "linewise.format=csv"));
    assertThat(read(format, new JobConf(false), planned)).containsExactly("2:\"a\nb\"", "4:c");
  }

  @Test
  void failsIfTheFileChangedAfterPlanning() throws Exception {
    JobConf job = job(write(folder, "a.txt", numbers(50)), 20);
    List<InputSplit> planned = splits(format, job);
    write(folder, "a.txt", "\n" + numbers(50));
    assertThatThrownBy(() -> read(format, job, planned))
        .hasMessageContaining("a.txt: the file changed");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void progressIsTheShareOfBytesRead(boolean packed) throws Exception {
    write(folder, "a.txt", "123456789\n".repeat(40_000));
    write(folder, "b.txt", "123456789\n".repeat(packed ? 60_000 : 0));
    JobConf job = job(folder, 1 << 20, "linewise.pack=" + packed);
    try (RecordReader<LongWritable, Text> reader =
        Tasks.open(format, job, splits(format, job).get(0))) {
      assertThat(reader.getProgress()).isZero();
      for (int done = 0; reader.nextKeyValue(); done++) {
        if (done % 999 == 0) {
          assertThat(reader.getProgress()).isCloseTo(done / (packed ? 1e5f : 4e4f), within(0.001f));
        }
      }
      assertThat(reader.getProgress()).isOne();
      assertThat(reader.nextKeyValue()).isFalse();
    }
  }

  @Test
  void smallFilesShareTasksOnlyWhenAsked() throws Exception {
    for (int i = 0; i < 40; i++) {
      write(folder, i + ".txt", numbers(i));
    }
    JobConf packed = job(folder, 1000, "linewise.pack=true");
    assertThat(splits(format, job(folder, 1000))).hasSize(40);
    assertThat(splits(format, packed))
        .hasSizeBetween(3, 5)
        .allMatch(CombineFileSplit.class::isInstance);
    assertThat(read(format, packed)).isEqualTo(read(format, job(folder, 1000)));
    assertThat(
            read(
                format,
                packed,
                splits(format, packed),
                (line, text) -> packed.get("mapreduce.map.input.file")))
        .filteredOn(("file:" + folder + "/17.txt")::equals)
        .hasSize(17);
  }

  private static List<String> values(InputFormat<LongWritable, Text> format, JobConf job)
      throws Exception {
    return read(format, job, splits(format, job), (key, value) -> hex(value));
  }

  private static String hex(Text text) {
    return HexFormat.of().formatHex(text.copyBytes());
  }
}
