package dev.linewise.hadoop.internal;

import static dev.linewise.hadoop.Tasks.job;
import static dev.linewise.hadoop.Tasks.numbered;
import static dev.linewise.hadoop.Tasks.numbers;
import static dev.linewise.hadoop.Tasks.write;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.linewise.hadoop.LineNumInputFormat;
import dev.linewise.hadoop.Tasks;
import dev.linewise.internal.io.DataFile;
import dev.linewise.internal.io.storage.LocalStorage;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.security.PrivilegedExceptionAction;
import java.util.List;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.security.UserGroupInformation;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Hadoop's ViewFs, mounted on a local folder, is the file system that is not the local one. */
class HadoopStorageTest {
  private static final String MOUNT = "viewfs://test/data";

  @TempDir Path folder;
  private JobConf conf;
  private HadoopStorage storage;

  @BeforeEach
  void mount() throws Exception {
    conf =
        job(
            MOUNT + "/a.txt",
            20,
            "fs.viewfs.mounttable.test.link./data=" + folder.toUri(),
            "fs.viewfs.impl.disable.cache=true");
    storage = new HadoopStorage(conf);
    for (String name :
        List.of("b.log", "_SUCCESS", "sub/c.txt", "sub/deep/d.txt", "[x].txt", ".tmp/e.txt")) {
      write(folder, name, name);
    }
    write(folder, "a.txt", numbers(30));
  }

  @Test
  void looksForTheMarkOfACompleteFolderAgainAfterEachListing() throws IOException {
    assertThat(storage.isComplete(MOUNT + "/")).isTrue();
    assertThat(storage.isComplete(MOUNT + "/sub/")).isFalse();
    write(folder, "sub/_SUCCESS", "");
    assertThat(storage.isComplete(MOUNT + "/sub/")).isFalse();
    storage.list(MOUNT);
    assertThat(storage.isComplete(MOUNT + "/sub/")).isTrue();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"", "/", "/*.txt", "/**/*.txt", "/{sub,b}*", "/s?b/deep", "/[x].txt", "/_SUCCESS"})
  void listsByTheRulesOfLocalPaths(String path) {
    assertThat(storage.list(MOUNT + path).stream().map(DataFile::name))
        .isNotEmpty()
        .containsExactlyElementsOf(
            new LocalStorage()
                .list(folder + path).stream()
                    .map(file -> file.name().replace(folder.toString(), MOUNT))
                    .toList());
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "file:", "file://", "FILE://localhost"})
  void localFilesAreThoseOfTheLocalStore(String scheme) throws Exception {
    Path file = write(folder, "12:30 %20.txt", "");
    assertThat(storage.list(scheme + file))
        .extracting(DataFile::name, DataFile::location, DataFile::version)
        .containsExactly(
            tuple(
                file.toString(), file.toString(), new LocalStorage().list(file).get(0).version()));
    assertThat(HadoopStorage.pathOf(storage.list(scheme + file).get(0)))
        .hasToString("file:" + file);
  }

  @Test
  void aPathWithoutSchemeIsOnTheDefaultFileSystemButALocationIsLocal() throws Exception {
    conf.set("fs.defaultFS", "viewfs://test/");
    conf.set("linewise.index-dir", "/data/indexes");
    assertThat(storage.list("/data/b.log").get(0).location()).isEqualTo(MOUNT + "/b.log");
    assertThat(HadoopSettings.read(conf)).containsEntry("index-dir", MOUNT + "/indexes");
    assertThat(HadoopStorage.isLocal(storage.file(folder + "/b.log", "b").location())).isTrue();
  }

  @Test
  void readsRangesAndReplacesFiles() throws Exception {
    storage.replace(MOUNT + "/new/f", "old".getBytes(UTF_8));
    storage.replace(MOUNT + "/new/f", "0123456789".getBytes(UTF_8));
    try (InputStream in = storage.file(MOUNT + "/new/f", "f").open(3, 7)) {
      assertThat(in).hasContent("3456");
    }
    assertThat(folder.resolve("new").toFile().list()).noneMatch(name -> name.contains(".tmp"));
  }

  @Test
  void servesAnInputFormatAndItsIndex() throws Exception {
    conf.set("linewise.index-dir", MOUNT + "/_indexes");
    for (int run = 0; run < 2; run++) {
      assertThat(Tasks.read(new LineNumInputFormat(), conf)).isEqualTo(numbered(30));
      assertThat(folder.resolve("_indexes")).isDirectoryContaining("glob:**.lwi");
    }
    assertThat(Tasks.splits(new LineNumInputFormat(), conf).get(1).getLocations())
        .containsExactly("localhost");
  }

  @Test
  void actsAsTheUserWhoMadeItOnAnyThread() throws Exception {
    conf.setClass("fs.whose.impl", Whose.class, FileSystem.class);
    conf.setBoolean("fs.whose.impl.disable.cache", true);
    HadoopStorage made =
        UserGroupInformation.createRemoteUser("analyst")
            .doAs((PrivilegedExceptionAction<HadoopStorage>) () -> new HadoopStorage(conf));
    assertThat(((Whose) made.fileSystem(new org.apache.hadoop.fs.Path("whose:///"))).user)
        .isEqualTo("analyst");
  }

  /** Like HDFS, it belongs to the user who opens it. */
  static final class Whose extends RawLocalFileSystem {
    final String user;

    Whose() throws IOException {
      user = UserGroupInformation.getCurrentUser().getUserName();
    }
  }

  @Test
  void aGrowingFileIsReadAsListedByTasks() throws Exception {
    List<InputSplit> splits = Tasks.splits(new LineNumInputFormat(), conf);
    Files.writeString(folder.resolve("a.txt"), "31\n3", StandardOpenOption.APPEND);
    assertThat(Tasks.read(new LineNumInputFormat(), conf, splits)).isEqualTo(numbered(30));

    write(folder, "a.txt", numbers(40).replace('7', '8'));
    assertThatThrownBy(() -> Tasks.read(new LineNumInputFormat(), conf, splits))
        .hasMessageContaining("the file changed");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "/*.txt"})
  @EnabledOnOs(OS.LINUX)
  void anInputFormatReadsNamesThatDoNotDecodeAndNoUnfinishedCopy(String glob) throws Exception {
    Path names = Files.createDirectory(folder.resolve("names"));
    for (String name : List.of("m%E4rz.txt", "m%F6rz.txt", "x.txt._COPYING_")) {
      Files.writeString(Path.of(URI.create(names.toUri() + name)), name);
    }
    assertThat(Tasks.read(new LineNumInputFormat(), job(names + glob, 4)))
        .containsExactly("1:m%E4rz.txt", "1:m%F6rz.txt");
  }

  @Test
  void saysWhatIsMissing() {
    assertThatThrownBy(() -> storage.list(MOUNT + "/none"))
        .hasMessageStartingWith(MOUNT + "/none: no such file");
    assertThatThrownBy(() -> storage.list(MOUNT + "/*.none"))
        .hasMessageStartingWith(MOUNT + "/*.none: no file");
    // Hadoop's defaults name a class for s3a, and none for this scheme.
    for (String path : List.of("s3a://bucket/a", "unheard-of://host/a")) {
      assertThatThrownBy(() -> new HadoopStorage(new JobConf()).list(path))
          .hasMessageStartingWith(path + ": no connector")
          .hasMessageContaining("LINEWISE_CLASSPATH")
          .hasMessageContaining(
              path.startsWith("s3a")
                  ? "org.apache.hadoop.fs.s3a.S3AFileSystem"
                  : "fs.unheard-of.impl");
    }
  }
}
