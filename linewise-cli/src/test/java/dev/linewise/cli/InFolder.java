package dev.linewise.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;

/** Tests that make their own files. */
abstract class InFolder {
  @TempDir Path folder;

  Path write(String name, String text) throws IOException {
    Path file = folder.resolve(name);
    Files.createDirectories(file.getParent());
    return Files.writeString(file, text);
  }

  /** All files and empty folders below, hidden ones too, sorted. */
  static List<String> tree(Path root) throws IOException {
    try (Stream<Path> all = Files.walk(root)) {
      return all.filter(
              path ->
                  !path.equals(root)
                      && (Files.isRegularFile(path) || path.toFile().list().length == 0))
          .map(path -> root.relativize(path).toString())
          .sorted()
          .toList();
    }
  }

  /** The text without the folder's path. */
  String relative(String text) {
    return text.replace(folder + "/", "");
  }
}
