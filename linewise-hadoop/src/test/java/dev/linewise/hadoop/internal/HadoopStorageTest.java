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
import dev.linewise.internal.source.DataFile;
import dev.linewise.internal.storage.LocalStorage;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.List;
import org.apache.hadoop.mapred.JobConf;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Hadoop's ViewFs, mounted on a local folder, is the file system that is not the local one. */
class HadoopStorageTest {
  private static final String MOUNT = "viewfs://test/data";

  @TempDir Path folder;
  private JobConf conf;
  private HadoopStorage store;

  @BeforeEach
  void mount() throws Exception {
    conf =
        job(
            MOUNT + "/a.txt",
            20,
            "fs.viewfs.mounttable.test.link./data=" + folder.toUri(),
            "fs.viewfs.impl.disable.cache=true");
    store = new HadoopStorage(conf);
    for (String name :
        List.of("b.log", "_SUCCESS", "sub/c.txt", "sub/deep/d.txt", "[x].txt", ".tmp/e.txt")) {
      write(folder, name, name);
    }
    write(folder, "a.txt", numbers(30));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"", "/", "/*.txt", "/**/*.txt", "/{sub,b}*", "/s?b/deep", "/[x].txt", "/_SUCCESS"})
  void listsByTheRulesOfLocalPaths(String path) {
    assertThat(store.list(MOUNT + path).stream().map(DataFile::name))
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
    assertThat(store.list(scheme + file))
        .extracting(DataFile::name, DataFile::location, DataFile::version)
        .containsExactly(
            tuple(
                file.toString(), file.toString(), new LocalStorage().list(file).get(0).version()));
    assertThat(HadoopStorage.pathOf(store.list(scheme + file).get(0))).hasToString("file:" + file);
  }

  @Test
  void aPathWithoutSchemeIsOnTheDefaultFileSystemButALocationIsLocal() throws Exception {
    conf.set("fs.defaultFS", "viewfs://test/");
    conf.set("linewise.index-dir", "/data/indexes");
    assertThat(store.list("/data/b.log").get(0).location()).isEqualTo(MOUNT + "/b.log");
    assertThat(HadoopSettings.read(conf)).containsEntry("index-dir", MOUNT + "/indexes");
    assertThat(HadoopStorage.isLocal(store.file(folder + "/b.log", "b").location())).isTrue();
  }

  @Test
  void readsRangesAndReplacesFiles() throws Exception {
    store.replace(MOUNT + "/new/f", "old".getBytes(UTF_8));
    store.replace(MOUNT + "/new/f", "0123456789".getBytes(UTF_8));
    try (InputStream in = store.file(MOUNT + "/new/f", "f").open(3, 7)) {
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
  void saysWhatIsMissing() {
    assertThatThrownBy(() -> store.list(MOUNT + "/none"))
        .hasMessageStartingWith(MOUNT + "/none: no such file");
    assertThatThrownBy(() -> store.list(MOUNT + "/*.none"))
        .hasMessageStartingWith(MOUNT + "/*.none: no file");
    // Hadoop's defaults name a class for s3a, and none for this scheme.
    for (String path : List.of("s3a://bucket/a", "unheard-of://host/a")) {
      assertThatThrownBy(() -> new HadoopStorage(new JobConf()).list(path))
          .hasMessageStartingWith(path + ": no connector")
          .hasMessageContaining("LINEWISE_CLASSPATH");
    }
  }
}
