package dev.linewise.hadoop;

import static dev.linewise.hadoop.Tasks.job;
import static dev.linewise.hadoop.Tasks.numbers;
import static dev.linewise.hadoop.Tasks.read;
import static dev.linewise.hadoop.Tasks.splits;
import static dev.linewise.hadoop.Tasks.write;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.List;
import org.apache.hadoop.mapred.JobConf;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FiltersTest {
  private final MultiInputFormat format = new MultiInputFormat();
  @TempDir Path folder;

  @Test
  void linesKeepTheirNumbers() throws Exception {
    JobConf job =
        job(
            write(folder, "a.txt", numbers(40)),
            16,
            "linewise.grep=7",
            "linewise.where=_text > 10");

    assertThat(read(new LineNumInputFormat(), job)).containsExactly("17:17", "27:27", "37:37");
  }

  @Test
  void aMistypedTagOrFilterFieldStopsTheJobBeforeItStarts() throws Exception {
    Path xml =
        write(folder, "a.xml", "<all>" + "<o><a>1</a></o>".repeat(20) + "<o><b>2</b></o></all>");

    assertThatThrownBy(() -> splits(format, job(xml, 50, "linewise.tag=O")))
        .hasMessageContaining("no record has the tag 'O'");
    assertThatThrownBy(() -> splits(format, job(xml, 50, "linewise.tag=o", "linewise.where=c = 2")))
        .hasMessageContaining("no record has the field 'c'");
    assertThat(read(format, job(xml, 50, "linewise.tag=o", "linewise.where=b = 2")))
        .containsExactly("1:<o><b>2</b></o>");
  }

  @Test
  void mappersReadRowNumbersOnceTheJobAsksForThem() throws Exception {
    write(folder, "p10.txt", "c\nd\n");
    write(folder, "p9.txt", "a\nb\n");

    assertThat(fields(job(folder, 2, "linewise.row-numbers=true"), "_row"))
        .containsExactlyInAnyOrder("a 1", "b 2", "c 3", "d 4");
    assertThatThrownBy(() -> fields(job(folder, 2), "_row"))
        .hasMessageContaining("linewise.row-numbers=true");
  }

  @Test
  void aKeptRecordReachesTheMapperWithItsReason() throws Exception {
    Path file = write(folder, "a.csv", "id,n\n1,2\n3\n");

    assertThat(fields(job(file, 3, "linewise.on-error=keep"), "_error"))
        .satisfiesExactly(
            row -> assertThat(row).isEqualTo("1,2 null"),
            row -> assertThat(row).startsWith("3 the row has only 1"));
  }

  private List<String> fields(JobConf job, String name) throws Exception {
    return read(
        format,
        job,
        splits(format, job),
        (line, record) -> record.text() + " " + record.field(name));
  }
}
