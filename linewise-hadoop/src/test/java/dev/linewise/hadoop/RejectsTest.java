package dev.linewise.hadoop;

import static dev.linewise.hadoop.Tasks.job;
import static dev.linewise.hadoop.Tasks.read;
import static dev.linewise.hadoop.Tasks.splits;
import static dev.linewise.hadoop.Tasks.write;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.linewise.DataException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.RecordReader;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RejectsTest {
  private static final String ROWS = "a,b\n1,2\nshort\n3,4\n5,6,7\n8,9\nlast\n";

  private final MultiInputFormat format = new MultiInputFormat();
  @TempDir Path folder;

  @Test
  void areListedOnceAndInOrderHoweverOftenASplitIsRead() throws Exception {
    JobConf job = skipping(ROWS, 7);
    List<InputSplit> planned = splits(format, job);
    for (int attempt = 0; attempt < 2; attempt++) {
      assertThat(read(format, job, planned)).containsExactly("2:1,2", "4:3,4", "6:8,9");
    }
    assertThat(listed()).containsExactly("3:short", "5:5,6,7", "7:last");
  }

  @Test
  void ofAnAttemptThatDiesOrIsOvertakenAreNotDoubled() throws Exception {
    JobConf job = skipping("a,b\nbad\n" + "1,2\n".repeat(100_000) + "last\n", 1 << 20);
    List<InputSplit> planned = splits(format, job);
    try (RecordReader<?, ?> slow = Tasks.open(format, job, planned.get(0))) {
      for (int i = 0; i < 90_000; i++) {
        slow.nextKeyValue();
      }
      assertThat(listed()).isEmpty();
      read(format, job, planned);
    }
    assertThat(listed()).containsExactly("2:bad", "100003:last");
    assertThat(folder.resolve("rejects").toFile().list()).hasSize(1);
  }

  @Test
  void areNotLostWhenTheMapperStopsEarly() throws Exception {
    JobConf job = skipping(ROWS, 1000);
    try (RecordReader<?, ?> reader = Tasks.open(format, job, splits(format, job).get(0))) {
      reader.nextKeyValue();
      reader.nextKeyValue();
    }
    assertThat(listed()).containsExactly("3:short", "5:5,6,7", "7:last");
  }

  @Test
  void ofAnEarlierRunAreNeitherMixedInNorDeleted() throws Exception {
    JobConf job = skipping(ROWS, 7);
    read(format, job);
    assertThatThrownBy(() -> splits(format, job)).hasMessageContaining("rejects exists");
    assertThat(listed()).hasSize(3);
  }

  @Test
  void includeThoseThatTheMapperRejects() throws Exception {
    JobConf job = skipping("a,b\n1,2\n3,x\nshort\n4,5\n6,y\n", 9);
    List<Long> values =
        read(
            format,
            job,
            splits(format, job),
            (line, record) -> {
              try {
                return record.longField("b");
              } catch (DataException e) {
                record.reject(e.reason());
                return 0L;
              }
            });
    assertThat(values).containsExactly(2L, 0L, 5L, 0L);
    assertThat(listed()).containsExactly("3:3,x", "4:short", "6:6,y");
  }

  private JobConf skipping(String rows, long splitSize) throws Exception {
    Files.createDirectory(folder.resolve("rejects"));
    return job(
        write(folder, "a.csv", rows),
        splitSize,
        "linewise.on-error=skip",
        "linewise.rejects=" + folder + "/rejects");
  }

  /** The line and text of each row of the visible lists. */
  private List<String> listed() throws Exception {
    List<String> rows = new ArrayList<>();
    try (Stream<Path> lists = Files.list(folder.resolve("rejects"))) {
      for (Path list : lists.filter(path -> path.toString().endsWith(".tsv")).sorted().toList()) {
        List<String> lines = Files.readAllLines(list);
        assertThat(lines.get(0)).isEqualTo("file\tline\treason\ttext\tfield\trule");
        for (String row : lines.subList(1, lines.size())) {
          assertThat(row).startsWith(folder + "/a.csv\t");
          rows.add(row.replaceAll(".*\t(\\d+)\t[^\t]+\t([^\t]*)\t\tformat", "$1:$2"));
        }
      }
    }
    return rows;
  }
}
