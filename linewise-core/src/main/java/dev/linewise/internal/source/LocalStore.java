package dev.linewise.internal.source;

import dev.linewise.DataException;
import java.io.File;
import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.FileSystemLoopException;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The machine's own files, and standard input as {@code -}. */
public final class LocalStore implements FileStore {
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
      Pattern glob =
          wildcard < 0 ? null : Glob.compile("", below, below.endsWith("/") ? ".*" : "(?:/.*)?");
      List<DataFile> files = new ArrayList<>();
      for (Path found : walk(Path.of(path.substring(0, root)), glob)) {
        files.add(file(found.toString(), found.toString()));
      }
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
    return LocalFile.at(Path.of(location), name);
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

  private static List<Path> walk(Path root, @Nullable Pattern glob) throws IOException {
    List<Path> found = new ArrayList<>();
    Files.walkFileTree(
        root,
        Set.of(FileVisitOption.FOLLOW_LINKS),
        Integer.MAX_VALUE,
        new SimpleFileVisitor<Path>() {
          @Override
          public FileVisitResult preVisitDirectory(Path folder, BasicFileAttributes attributes) {
            return wanted(folder, true) ? FileVisitResult.CONTINUE : FileVisitResult.SKIP_SUBTREE;
          }

          @Override
          public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
            if (!attributes.isOther() && wanted(file, false)) {
              found.add(file);
            }
            return FileVisitResult.CONTINUE;
          }

          @Override
          public FileVisitResult visitFileFailed(Path file, IOException e) throws IOException {
            if (wanted(file, true) && !(e instanceof FileSystemLoopException)) {
              throw e;
            }
            return FileVisitResult.CONTINUE;
          }

          private boolean wanted(Path path, boolean folder) {
            if (path.equals(root)) {
              return true;
            }
            String name = path.getFileName().toString();
            if (name.startsWith(".") || name.startsWith("_")) {
              return false;
            }
            if (glob == null) {
              return true;
            }
            String below = root.relativize(path).toString().replace(File.separatorChar, '/');
            Matcher matcher = glob.matcher(folder ? below + "/" : below);
            return matcher.matches() || (folder && matcher.hitEnd());
          }
        });
    Collections.sort(found);
    return found;
  }
}
