package dev.linewise.internal.storage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.linewise.LinewiseException;
import dev.linewise.internal.source.DataFile;
import java.io.IOException;
import java.io.InputStream;
import java.io.RandomAccessFile;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class LocalStorageTest {
  @TempDir private Path folder;

  @BeforeEach
  void writeFiles() throws IOException {
    for (String name :
        "b.csv a.txt x[1].txt _SUCCESS .hidden 26/a.csv 27/a.csv 27/deep/b.csv _logs/a.csv bare/.keep"
            .split(" ")) {
      Files.createDirectories(folder.resolve(name).getParent());
      Files.writeString(folder.resolve(name), "text");
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          ''            | 26/a.csv 27/a.csv 27/deep/b.csv a.txt b.csv x[1].txt
          27            | 27/a.csv 27/deep/b.csv
          *.csv         | b.csv
          */a.csv       | 26/a.csv 27/a.csv
          **/b.csv      | 27/deep/b.csv b.csv
          2?            | 26/a.csv 27/a.csv 27/deep/b.csv
          */            | 26/a.csv 27/a.csv 27/deep/b.csv
          {26,27}/*.csv | 26/a.csv 27/a.csv
          {26/a,b}.csv  | 26/a.csv b.csv
          2[!6]/[a-c].* | 27/a.csv
          x[1].txt      | x[1].txt
          x\\[1].*      | x[1].txt
          x[[]1[]].*    | x[1].txt
          {26[!x]a,b}.* | b.csv
          _SUCCESS      | _SUCCESS
          _logs         | _logs/a.csv
          """)
  void listsSortedAndWithoutHiddenNames(String path, String expected) {
    assertThat(list(path)).containsExactly(expected.split(" "));
  }

  @ParameterizedTest
  @CsvSource({
    "absent.txt, no such file",
    "absent/*.txt, no such file",
    "*.xml, no file fits",
    "bare, the folder has no files",
    "{a, is no glob"
  })
  void aPathWithoutFilesIsAnError(String path, String reason) {
    assertThatThrownBy(() -> list(path))
        .isInstanceOf(LinewiseException.class)
        .hasMessageContaining(reason);
  }

  @Test
  void followsLinksButNotInCircles() throws IOException {
    Files.createSymbolicLink(folder.resolve("26/other"), folder.resolve("27/deep"));
    Files.createSymbolicLink(folder.resolve("26/circle"), folder.resolve("26"));
    assertThat(list("26")).containsExactly("26/a.csv", "26/other/b.csv");
    assertThat(new LocalStorage().list(folder + "/26/other/../a.*"))
        .extracting(DataFile::location)
        .containsExactly(folder.toRealPath() + "/27/a.csv");
  }

  @Test
  void aFileThatShrinksIsAnErrorAndNotAShorterFile() throws IOException {
    DataFile file = new LocalStorage().list(folder + "/a.txt").get(0);
    Files.writeString(folder.resolve("a.txt"), "te");
    try (InputStream in = file.open(0, file.length())) {
      assertThatThrownBy(in::readAllBytes).hasMessageContaining("changed while it was read");
    }
  }

  /** Long ranges are mapped, a window at a time. */
  @Test
  void anyRangeOfALargeFileGivesItsBytes() throws IOException {
    byte[] bytes = new byte[9 << 20];
    new Random(1).nextBytes(bytes);
    DataFile file =
        new LocalStorage().list(Files.write(folder.resolve("large"), bytes).toString()).get(0);
    for (int from : List.of(0, 1, 4097, 4 << 20)) {
      for (int to : List.of(from, from + 100, from + 200_000, from + (4 << 20) + 1, bytes.length)) {
        try (InputStream in = file.open(from, to)) {
          assertThat(Arrays.mismatch(in.readAllBytes(), Arrays.copyOfRange(bytes, from, to)))
              .isEqualTo(-1);
        }
      }
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 500_000, 999_990})
  void aLargeFileThatShrinksWhileItIsReadIsAnError(int length) throws IOException {
    Path path = Files.writeString(folder.resolve("large"), "x".repeat(1_000_000));
    DataFile file = new LocalStorage().list(path.toString()).get(0);
    try (InputStream in = file.open(0, file.length());
        FileChannel writer = FileChannel.open(path, StandardOpenOption.WRITE)) {
      assertThat(in.read()).isEqualTo('x');
      writer.truncate(length);
      assertThatThrownBy(in::readAllBytes)
          .isInstanceOf(IOException.class)
          .hasMessageContaining("changed while it was read");
    }
  }

  /** Compiled code meets a lost page in another way than the interpreter does. */
  @Test
  void aFileThatIsRewrittenAgainAndAgainFailsOnlyWithTheClearError() throws Exception {
    Path path = Files.write(folder.resolve("large"), new byte[1 << 20]);
    byte[] piece = new byte[64];
    try (RandomAccessFile writer = new RandomAccessFile(path.toFile(), "rw")) {
      for (int round = 0; round < 200; round++) {
        writer.setLength(1 << 20);
        DataFile file = new LocalStorage().list(path).get(0);
        try (InputStream in = file.open(0, file.length())) {
          for (int i = 0; i < 500; i++) {
            assertThat(in.read(piece)).isEqualTo(piece.length);
          }
          writer.setLength(0);
          assertThatThrownBy(() -> in.read(piece))
              .isInstanceOf(IOException.class)
              .hasMessageContaining("changed while it was read");
        }
      }
    }
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void aFileWithTextButNoLengthIsReadAsAPipe() throws IOException {
    DataFile file = new LocalStorage().list("/proc/version").get(0);

    try (InputStream in = file.open(0, file.length())) {
      assertThat(in).hasContent(Files.readString(Path.of("/proc/version")));
    }
    assertThat(
            new LocalStorage()
                .list(Files.createFile(folder.resolve("empty")).toString())
                .get(0)
                .length())
        .isZero();
  }

  @Test
  void aListOfPathsIsCutAtCommasOutsideBraces() {
    assertThat(Glob.splitList("a,{b,c}/d,e\\,f")).containsExactly("a", "{b,c}/d", "e,f");
  }

  private List<String> list(String path) {
    return new LocalStorage()
        .list(folder + "/" + path).stream()
            .map(file -> folder.relativize(Path.of(file.name())).toString())
            .toList();
  }
}
