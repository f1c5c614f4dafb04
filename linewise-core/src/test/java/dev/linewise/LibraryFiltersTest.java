package dev.linewise;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LibraryFiltersTest {
  @TempDir Path folder;

  @Test
  void aFieldFirstAskedForLateBelongsToTheRowThatTheFilterKept() throws IOException {
    Path file =
        write("a.jsonl", "{'id':1,'t':[1,9]}\n{'id':2,'t':[2]}\n{'id':3,'t':[7,3,8],'late':'x'}\n");
    List<String> rows = new ArrayList<>();

    try (RecordReader records = read(file, "explode", "t", "where", "t > 5").open()) {
      while (records.next()) {
        rows.add(
            records.field("t")
                + " "
                + records.number()
                + (rows.size() == 2 ? records.field("late") : ""));
      }
    }

    assertThat(rows).containsExactly("9 1", "7 3", "8 3x");
  }

  @Test
  void aMistypedTagOrFilterFieldIsAnErrorButAnOptionalFieldIsNot() throws IOException {
    Path xml = write("a.xml", "<all><o><a>1</a></o></all>");

    assertThatThrownBy(() -> read(xml, "tag", "O").stream().count())
        .hasMessageContaining("tag 'O'");
    assertThatThrownBy(() -> read(xml, "tag", "O").forEach(record -> {}))
        .hasMessageContaining("tag 'O'");
    assertThatThrownBy(() -> read(xml, "tag", "o", "where", "b = 1").stream().count())
        .hasMessageContaining("field 'b'");
    assertThat(read(xml, "tag", "o").fields("b").stream().count()).isEqualTo(1);
  }

  @Test
  void rowNumbersAreCountedWhenFirstAskedFor() throws IOException {
    write("p10.txt", "c\n");
    write("p9.txt", "a\nb\n");
    Map<String, Long> rows = new ConcurrentHashMap<>();

    read(folder, "grep", "b|c")
        .forEach(record -> rows.put(record.text(), record.longField("_row")));

    assertThat(rows).isEqualTo(Map.of("b", 2L, "c", 3L));
  }

  private static Linewise read(Path path, String... keysAndValues) {
    ReadOptions options = ReadOptions.defaults();
    for (int i = 0; i < keysAndValues.length; i += 2) {
      options = options.with(keysAndValues[i], keysAndValues[i + 1]);
    }
    return Linewise.read(path).options(options);
  }

  private Path write(String name, String text) throws IOException {
    return Files.writeString(folder.resolve(name), text.replace('\'', '"'));
  }
}
