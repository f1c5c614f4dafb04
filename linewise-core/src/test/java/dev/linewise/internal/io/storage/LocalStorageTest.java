package dev.linewise.internal.io.storage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.linewise.Linewise;
import dev.linewise.LinewiseException;
import dev.linewise.ReadOptions;
import dev.linewise.internal.io.DataFile;
import dev.linewise.internal.problem.OptionSyntax;
import dev.linewise.internal.query.input.Inputs;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.RandomAccessFile;
import java.net.URI;
import java.nio.channels.FileChannel;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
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

  @Test
  void looksForTheMarkOfACompleteFolderAgainAfterEachListing() throws IOException {
    LocalStorage storage = new LocalStorage();
    assertThat(storage.isComplete(folder + "/")).isTrue();
    assertThat(storage.isComplete(folder + "/26/")).isFalse();
    Files.createFile(folder.resolve("26/_SUCCESS"));
    assertThat(storage.isComplete(folder + "/26/")).isFalse();
    storage.list(folder);
    assertThat(storage.isComplete(folder + "/26/")).isTrue();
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
  void aFileComesOnceAndUnderItsOwnNameWhateverLinksLeadToIt() throws IOException {
    Files.createSymbolicLink(folder.resolve("0-latest"), folder.resolve("27"));
    Files.createSymbolicLink(folder.resolve("27/0.csv"), folder.resolve("27/a.csv"));
    Files.createLink(folder.resolve("27/copy.csv"), folder.resolve("27/a.csv"));
    assertThat(list("*/*.csv")).containsExactly("26/a.csv", "27/a.csv", "27/copy.csv");
    assertThat(list("**/0-latest/deep")).containsExactly("0-latest/deep/b.csv");
    assertThat(
            new Inputs(OptionSyntax.PLAIN)
                .resolve(List.of(folder + "/27", folder + "/0-latest"), new LocalStorage()))
        .hasSize(3);
  }

  @ParameterizedTest
  @ValueSource(strings = {"nest0", "nest0/**/*.txt"})
  @Timeout(10)
  void nestedLinksTakeLinearTime(String path) throws IOException {
    for (int depth = 0; depth < 30; depth++) {
      Path nest = Files.createDirectory(folder.resolve("nest" + depth));
      for (String link : List.of("a", "b")) {
        Files.createSymbolicLink(nest.resolve(link), folder.resolve("nest" + (depth + 1)));
      }
    }
    Files.writeString(Files.createDirectory(folder.resolve("nest30")).resolve("f.txt"), "");
    assertThat(list(path)).containsExactly("nest0/" + "a/".repeat(30) + "f.txt");
  }

  @Test
  void runsOfDigitsAreOrderedAsNumbers() {
    List<String> ordered =
        List.of(
            "",
            "1",
            "a",
            "a-2",
            "a01",
            "a1",
            "a1b",
            "a2",
            "a09/z",
            "a10/a",
            "a" + "9".repeat(30),
            "a1" + "0".repeat(30),
            "ab");
    for (int i = 0; i < ordered.size(); i++) {
      for (int j = 0; j < ordered.size(); j++) {
        assertThat(Integer.signum(Storage.PATH_ORDER.compare(ordered.get(i), ordered.get(j))))
            .isEqualTo(Integer.compare(i, j));
      }
    }
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void namesThatDoNotDecodeStayApartAndAreFoundAgain() throws IOException {
    Path names = Files.createDirectory(folder.resolve("names"));
    for (String name : List.of("m%E4rz", "m%F6rz", "%E5%8C%97%E4%BA%AC", "%E4%B8%8A%E6%B5%B7")) {
      Files.writeString(Path.of(URI.create(names.toUri() + name)), name);
    }
    List<DataFile> files = new LocalStorage().list(names);
    assertThat(files)
        .extracting(file -> file.name().substring(names.toString().length() + 1))
        .containsExactly("m\\xE4rz", "m\\xF6rz", "上海", "北京");
    for (DataFile file : files) {
      assertThat(new LocalStorage().file(file.location(), file.name()).realLocation())
          .isEqualTo(file.realLocation());
    }
    assertThat(files).extracting(DataFile::realLocation).doesNotHaveDuplicates();
  }

  @Test
  void theLibraryReadsAnyPathAsItIs() throws IOException {
    Files.writeString(folder.resolve("g1.txt"), "other");
    assertThatThrownBy(() -> Linewise.read(folder.resolve("g[1].txt")).open())
        .hasMessageContaining("no such file");
    try (java.nio.file.FileSystem zip =
        FileSystems.newFileSystem(folder.resolve("a.zip"), Map.of("create", "true"))) {
      Files.writeString(zip.getPath("pom.xml"), "<r><a>zipped</a></r>");
      Files.writeString(
          Files.createDirectory(zip.getPath("in")).resolve("b.xml"), "<r>\n<a>below</a></r>");
      List<String> records = new ArrayList<>();
      for (String path : List.of("pom.xml", "/in")) {
        Linewise.read(zip.getPath(path))
            .options(ReadOptions.xml("a"))
            .threads(1)
            .forEach(
                record -> records.add(record.file() + ":" + record.line() + ":" + record.text()));
      }
      assertThat(records).containsExactly("pom.xml:1:<a>zipped</a>", "/in/b.xml:2:<a>below</a>");
    }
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

  @Test
  void aFileThatIsKeptOpenGivesRangesInAnyOrderUntilItShrinks() throws IOException {
    byte[] bytes = new byte[20 << 20];
    Random random = new Random(1);
    random.nextBytes(bytes);
    Path path = Files.write(folder.resolve("large"), bytes);
    DataFile file = new LocalStorage().list(path).get(0);
    Closeable keptOpen = file.keepOpen();
    for (int i = 0; i < 60; i++) {
      int from = i < 40 ? i * 500_000 : random.nextInt(19 << 20);
      try (InputStream in = file.open(from, from + 300_000)) {
        assertThat(
                Arrays.mismatch(in.readAllBytes(), Arrays.copyOfRange(bytes, from, from + 300_000)))
            .isEqualTo(-1);
      }
    }
    try (InputStream in = file.open(0, 300_000)) {
      assertThat(in.readAllBytes()).hasSize(300_000);
    }
    try (FileChannel writer = FileChannel.open(path, StandardOpenOption.WRITE);
        InputStream in = file.open(1 << 20, 2 << 20)) {
      writer.truncate(1_500_000);
      assertThatThrownBy(in::readAllBytes)
          .isInstanceOf(IOException.class)
          .hasMessageContaining("changed while it was read");
    }
    keptOpen.close();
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
