package dev.linewise.hadoop;

import static dev.linewise.hadoop.Tasks.job;
import static dev.linewise.hadoop.Tasks.numbered;
import static dev.linewise.hadoop.Tasks.numbers;
import static dev.linewise.hadoop.Tasks.read;
import static dev.linewise.hadoop.Tasks.splits;
import static dev.linewise.hadoop.Tasks.write;
import static java.nio.file.StandardCopyOption.REPLACE_EXISTING;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.List;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.InputSplit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A task may find another file at a local path than the one that the client planned. */
class LocalCopiesTest {
  private static final Instant ORIGINAL = Instant.parse("2020-01-01T00:00:00Z");
  private static final Instant COPIED = ORIGINAL.plusSeconds(60);
  private static final String CHANGED = "a.txt: the file changed";

  private final LineNumInputFormat format = new LineNumInputFormat();
  private JobConf job;
  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(ints = {1, 7, 40, 1000})
  void aTrueCopyIsReadWhetherOrNotItKeptItsTime(int splitSize) throws Exception {
    List<InputSplit> planned = plan(numbers(50), splitSize);
    for (Instant time : List.of(ORIGINAL, COPIED)) {
      replace(numbers(50), time);
      assertThat(read(format, job, planned)).isEqualTo(numbered(50));
    }
  }

  @Test
  void aCopyWithOtherLinesFailsEvenInASplitThatIsTheSame() throws Exception {
    List<InputSplit> planned = plan(numbers(50), 40);
    replace(numbers(50).replaceFirst("1\n2", "1 2"), COPIED);
    assertThatThrownBy(() -> read(format, job, planned.subList(2, 3)))
        .hasMessageContaining(CHANGED);
  }

  @Test
  void aCopyWithAnotherHeaderFails() throws Exception {
    List<InputSplit> planned = plan("a,b\n" + "1,2\n".repeat(20), 40, "linewise.format=csv");
    replace("b,a\n" + "1,2\n".repeat(20), COPIED);
    assertThatThrownBy(() -> read(format, job, planned)).hasMessageContaining(CHANGED);
  }

  @Test
  void aFileWrittenSincePlanningFailsThoughItsLinesAreWhereTheyWere() throws Exception {
    List<InputSplit> planned = plan(numbers(50), 40);
    replace(numbers(50).replace('7', '8'), Instant.now());
    assertThatThrownBy(() -> read(format, job, planned)).hasMessageContaining(CHANGED);
  }

  private List<InputSplit> plan(String text, int splitSize, String... settings) throws Exception {
    job = job(replace(text, ORIGINAL), splitSize, settings);
    return splits(format, job);
  }

  private Path replace(String text, Instant time) throws Exception {
    Path copy = Files.setLastModifiedTime(write(folder, "copy", text), FileTime.from(time));
    return Files.move(copy, folder.resolve("a.txt"), REPLACE_EXISTING);
  }
}
