package dev.linewise.internal.storage;

import dev.linewise.DataException;
import dev.linewise.internal.source.DataFile;
import dev.linewise.internal.source.Pipe;
import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.UUID;
import java.util.regex.Pattern;

/** The machine's own files, and standard input as {@code -}. */
public final class LocalStorage implements Storage {
  @Override
  public List<DataFile> list(String path) {
    if (path.equals("-")) {
      return List.of(new Pipe(path, () -> System.in));
    }
    try {
      String slashed = path.replace(File.separatorChar, '/');
      int wildcard = new File(path).exists() ? -1 : Glob.firstWildcard(slashed);
      if (wildcard < 0 && !new File(path).isDirectory()) {
        return List.of(file(path, path));
      }
      int root = wildcard < 0 ? slashed.length() : slashed.lastIndexOf('/', wildcard) + 1;
      String below = slashed.substring(root);
      Pattern glob = wildcard < 0 ? null : Glob.withContents(below);
      List<DataFile> files = FolderWalk.files(Path.of(path.substring(0, root)), glob);
      if (files.isEmpty()) {
        String what = wildcard < 0 ? "the folder has no files" : "no file fits this path";
        throw new DataException(
            path, 0, what + "; check the path (names that start with . or _ are left out)");
      }
      return files;
    } catch (FileSystemException e) {
      throw new DataException(e.getFile() == null ? path : e.getFile(), e);
    } catch (IOException e) {
      throw new DataException(path, e);
    } catch (InvalidPathException e) {
      throw new DataException(path, 0, "this is no valid path: " + e.getReason());
    }
  }

  @Override
  public DataFile file(String location, String name) throws IOException {
    if (location.isEmpty()) {
      throw new NoSuchFileException(location);
    }
    Path path = Path.of(location);
    DataFile file = LocalFile.ifRegular(path, name, LocalFile.locate(path));
    // A file under /proc has text although its length is 0.
    return file != null && (file.length() > 0 || isEmpty(path))
        ? file
        : new Pipe(name, () -> new FileInputStream(location));
  }

  @Override
  public void replace(String location, byte[] content) throws IOException {
    Path target = Path.of(location).toAbsolutePath();
    Files.createDirectories(target.getParent());
    Path unfinished = target.resolveSibling("." + UUID.randomUUID() + ".tmp");
    try {
      Files.write(unfinished, content);
      Files.move(unfinished, target, StandardCopyOption.ATOMIC_MOVE);
    } finally {
      Files.deleteIfExists(unfinished);
    }
  }

  private static boolean isEmpty(Path file) throws IOException {
    try (InputStream in = Files.newInputStream(file)) {
      return in.read() < 0;
    }
  }
}
