package dev.linewise.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Documents that are one object, and whose size must not be squared. */
class LargeJsonTest extends InFolder {
  @ParameterizedTest
  @ValueSource(strings = {"count", "schema"})
  void oneObjectAroundAnArrayGetsANoteThatNamesRecords(String command) throws IOException {
    for (int more : new int[] {1, 20_000}) {
      Path file = write("a.json", "{\"d\":{\"rows\":[" + "{\"v\":1},".repeat(more) + "{}]}}");

      assertThat(Result.of(command, file).err()).contains("set --records to 'd.rows'");
      assertThat(Result.of(command, "--records", "d.rows", file).err())
          .doesNotContain("set records");
    }
    assertThat(Result.of(command, write("b.json", "{\"v\":1}")).err())
        .doesNotContain("set records");
    assertThat(Result.of(command, write("c.json", "{\"v\":[1]}{}")).err())
        .doesNotContain("set records");
  }

  @Test
  @Timeout(value = 20, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
  void aLongKeyIsNotReadAgainForEachExplodedRow() throws IOException {
    String text = "[" + "1,2,".repeat(300_000) + "2]";
    Path file = write("a.jsonl", (text + "\n").repeat(2) + "[3]\n");

    assertThat(
            Result.of("stats", "--explode", ".", "--by", "_text", "--value", ".", file)
                .quietOut()
                .replace(text, "T"))
        .contains("T\t1200002\t1800004\t", "[3]\t1\t3\t");
    assertThat(
            Result.of("stats", "--explode", ".", "--by", "_text,.,_end_line", file)
                .quietOut()
                .replace(text, "T"))
        .endsWith(
            "T\t1\t1\t300000\nT\t1\t2\t300000\nT\t2\t1\t300001\nT\t2\t2\t300001\n[3]\t3\t3\t1\n");
  }

  @Test
  @Timeout(value = 20, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
  void schemaLooksAtAnExplodedRecordOnce() throws IOException {
    Path file = write("a.jsonl", "{\"a\":[" + "1,".repeat(200_000) + "2]}");

    assertThat(Result.of("schema", "--sample", "all", "--explode", "a", file).out())
        .endsWith("a\tBIGINT\t1\n");
  }

  @Test
  @Timeout(10)
  void schemaIsQuickOnManyKeysThatDifferOnlyInTheMiddle() throws IOException {
    String record =
        IntStream.range(0, 9000)
            .mapToObj("\"customer_%05d_turnover\":1"::formatted)
            .collect(Collectors.joining(",", "{", "}\n"));

    assertThat(Result.of("schema", write("a.jsonl", record.repeat(100))).out())
        .hasLineCount(9001)
        .endsWith("customer_08999_turnover\tBIGINT\t1\n");
  }
}
