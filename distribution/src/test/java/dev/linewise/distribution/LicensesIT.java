package dev.linewise.distribution;

import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Every library that the release archive or a bundle holds comes with its licence. */
class LicensesIT {
  private static final String VERSION = System.getProperty("linewise.version");

  private static FileSystem archive;
  private static Path release;

  /** The classes of each library in the archive, by its name. */
  private static final Map<String, Set<String>> LIBRARIES = new TreeMap<>();

  @BeforeAll
  static void open() throws IOException {
    archive = FileSystems.newFileSystem(Path.of("target/linewise-" + VERSION + ".zip"));
    release = archive.getPath("linewise-" + VERSION);
    for (Path file : files(release.resolve("lib"))) {
      String name = file.getFileName().toString().replaceFirst("-\\d.*", "");
      if (!name.startsWith("linewise")) {
        try (FileSystem jar = FileSystems.newFileSystem(file)) {
          LIBRARIES.put(name, classes(jar));
        }
      }
    }
  }

  @AfterAll
  static void close() throws IOException {
    archive.close();
  }

  @Test
  void theArchiveHasTheLicenceOfEachLibrary() throws IOException {
    assertThat(LIBRARIES).containsKeys("jline-terminal", "progressbar", "zstd-jni");
    assertLicenses(release, List.copyOf(LIBRARIES.keySet()));
  }

  @ParameterizedTest
  @ValueSource(strings = {"hadoop", "spark"})
  void aBundleHasTheLicenceOfEachLibraryInIt(String engine) throws IOException {
    Path file = release.resolve("bundles/linewise-" + engine + "-" + VERSION + "-bundle.jar");
    try (FileSystem bundle = FileSystems.newFileSystem(file)) {
      Set<String> classes = classes(bundle);
      List<String> held =
          LIBRARIES.keySet().stream()
              .filter(name -> !Collections.disjoint(classes, LIBRARIES.get(name)))
              .toList();
      assertThat(held).contains("jackson-core", "zstd-jni");
      assertLicenses(bundle.getPath("META-INF"), held);
      assertThat(bundle.getPath("META-INF/licenses/commons-io/META-INF/NOTICE.txt"))
          .content()
          .startsWith("Apache Commons IO");
    }
  }

  private static void assertLicenses(Path top, List<String> libraries) throws IOException {
    assertThat(top.resolve("LICENSE")).hasSameTextualContentAs(Path.of("../LICENSE"));
    assertThat(top.resolve("NOTICE"))
        .content()
        .contains("The Linewise authors")
        .doesNotContain("Apache Software Foundation");
    List<String> licensed =
        files(top.resolve("licenses")).stream()
            .filter(file -> file.getFileName().toString().matches("LICENSE(\\.txt)?"))
            .map(file -> file.getName(top.getNameCount() + 1).toString())
            .toList();
    assertThat(licensed).hasSameElementsAs(libraries);
  }

  /** Under the names that they had before they were relocated. */
  private static Set<String> classes(FileSystem jar) throws IOException {
    return files(jar.getPath("/")).stream()
        .map(file -> file.toString().replace("/dev/linewise/shaded", ""))
        .filter(name -> name.endsWith(".class") && !name.endsWith("module-info.class"))
        .collect(toSet());
  }

  private static List<Path> files(Path folder) throws IOException {
    try (Stream<Path> all = Files.walk(folder)) {
      return all.filter(Files::isRegularFile).toList();
    }
  }
}
