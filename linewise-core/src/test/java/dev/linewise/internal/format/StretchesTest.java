package dev.linewise.internal.format;

import static org.assertj.core.api.Assertions.assertThat;

import dev.linewise.Linewise;
import dev.linewise.RecordReader;
import dev.linewise.internal.bytes.ByteFinder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Scanners search a stretch at a time, and what belongs together may lie across two. */
class StretchesTest {
  @TempDir Path folder;

  @Test
  void aStretchMayEndAnywhereInLinesOfEveryEnding() throws IOException {
    for (int before = ByteFinder.STRETCH - 16; before <= ByteFinder.STRETCH; before++) {
      String first = "x".repeat(before);
      assertThat(read("a.txt", first + "\na\r\n\r\nb\rc\f\nd", "_text"))
          .containsExactly("1 " + first, "2 a", "3 ", "4 b", "5 c\f", "6 d");
    }
  }

  @Test
  void aStretchMayEndAnywhereInQuotedRows() throws IOException {
    for (int before = ByteFinder.STRETCH - 48; before <= ByteFinder.STRETCH; before++) {
      String rows = ",1\r\n\"a\",\"b\"\r\n\"\",\"\"\r\n\"c\",\"d\"\"\r\ne\"\r\nf,g\r\n";
      assertThat(read("a.csv", "k,v\r\n" + "x".repeat(before) + rows, "v"))
          .containsExactly("2 1", "3 b", "4 ", "5 d\"\r\ne", "7 g");
    }
  }

  private List<String> read(String name, String text, String field) throws IOException {
    List<String> values = new ArrayList<>();
    Path file = Files.writeString(folder.resolve(name), text);
    // A fresh file that ends on a page would be watched for growth.
    Files.setLastModifiedTime(file, FileTime.fromMillis(0));
    try (RecordReader records = Linewise.read(file).open()) {
      while (records.next()) {
        values.add(records.line() + " " + records.field(field));
      }
    }
    return values;
  }
}
