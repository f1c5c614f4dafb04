package dev.linewise.spark.internal.stream;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.linewise.hadoop.internal.HadoopStorage;
import dev.linewise.spark.internal.files.Arrival;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FileLogIT {
  @TempDir Path folder;

  @Test
  void aLongLogStaysSmallAndRemembersEveryFile() throws IOException {
    FileLog log = open();
    for (int batch = 0; batch < 400; batch++) {
      int first = 250 * batch;
      log.add(
          IntStream.range(first, first + 250).mapToObj(FileLogIT::file).toList(), Long.MIN_VALUE);
      log.dropBefore(batch - 5);
    }

    FileLog again = open();
    assertThat(again.latest()).isEqualTo(399);
    assertThat(IntStream.range(0, 100_000).allMatch(i -> file(i).equals(again.seen("/in/" + i))))
        .isTrue();
    assertThat(again.filesOf(395)).hasSize(250);
    assertThat(folder.toFile().list()).hasSizeLessThan(110);
  }

  @Test
  void version1Opens() throws IOException {
    Files.writeString(
        folder.resolve("9.all.json"), "{\"version\":1,\"horizon\":0,\"files\":[[\"/in/1\",1,1]]}");
    Files.writeString(
        folder.resolve("10.json"), "{\"version\":1,\"horizon\":1,\"files\":[[\"/in/2\",2,2]]}");
    FileLog log = open();
    assertThat(List.of(log.seen("/in/1"), log.seen("/in/2"), log.latest(), log.horizon()))
        .containsExactly(file(1), file(2), 10L, 1L);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      0.json | {"version":2}                                    | a later Linewise
      0.json | {"version":1,"horizon":0,"files":[["/in/1",1,1]  | damaged
      1.json | {"version":1,"horizon":0,"files":[]}             | damaged
      0      | v1                                               | another source
      """)
  void anyOtherLogIsRefused(String name, String content, String complaint) throws IOException {
    Files.writeString(folder.resolve(name), content);
    assertThatThrownBy(this::open).hasMessageContaining(complaint);
  }

  @Test
  void twoQueriesCannotBothStoreABatch() {
    FileLog one = open();
    FileLog other = open();
    one.add(List.of(file(1)), 0);
    assertThatThrownBy(() -> other.add(List.of(file(2)), 0)).hasMessageContaining("another query");
  }

  private FileLog open() {
    return new FileLog(new HadoopStorage(new Configuration()), folder.toString());
  }

  private static Arrival file(int number) {
    return new Arrival("/in/" + number, number, number);
  }
}
