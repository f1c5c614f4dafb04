package dev.linewise.internal.io.storage;

import dev.linewise.DataException;
import dev.linewise.internal.io.DataFile;
import dev.linewise.internal.io.Pipe;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.CopyOption;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.function.Consumer;
import org.apache.commons.io.file.PathUtils;
import org.jspecify.annotations.Nullable;

/** The machine's own files, and standard input as {@code -}. */
public final class LocalStorage implements Storage {
  private final Consumer<String> notes;
  private final CompleteFolders completeFolders = new CompleteFolders();

  public LocalStorage() {
    this(note -> {});
  }

  /** {@code notes} gets a line for what is left out of a read, although nothing is wrong. */
  public LocalStorage(Consumer<String> notes) {
    this.notes = notes;
  }

  @Override
  public List<DataFile> list(String path) {
    if (path.equals("-")) {
      return List.of(new Pipe(path, () -> System.in));
    }
    String plain = LocalPaths.withoutScheme(path).replace(File.separatorChar, '/');
    // The empty path is the working folder only as the start of a glob.
    return list(plain, root -> plain.isEmpty() ? null : entry(LocalPaths.of(root), root));
  }

  /** A file, or those in a folder and below, of any file system. The path is no glob. */
  public List<DataFile> list(Path path) {
    String text = LocalPaths.text(path);
    return list(text, root -> new LocalEntry(path, text, null, notes));
  }

  private List<DataFile> list(String path, Walker.Roots roots) {
    completeFolders.forget();
    try {
      return Walker.list(path, roots, notes);
    } catch (FileSystemException e) {
      throw new DataException(e.getFile() == null ? path : e.getFile(), e);
    } catch (IOException e) {
      throw new DataException(path, e);
    } catch (InvalidPathException e) {
      throw new DataException(path, 0, "this is no valid path: " + e.getReason());
    }
  }

  /** A plain path is always looked at, so that the error says why it cannot be read. */
  private @Nullable LocalEntry entry(Path path, String text) {
    boolean isGlob = Glob.firstWildcard(text) >= 0 && !Files.exists(path);
    return isGlob ? null : new LocalEntry(path, text, null, notes);
  }

  /** What is at a location, for a walk that starts there. */
  public Walker.Entry entry(String location) {
    return new LocalEntry(LocalPaths.of(location), LocalPaths.withoutScheme(location), null, notes);
  }

  @Override
  public DataFile file(String location, String name) throws IOException {
    DataFile file = new LocalEntry(LocalPaths.of(location), name, null, notes).file();
    if (file == null) {
      throw new FileSystemException(location, null, "this is a folder; give the path of a file");
    }
    return file;
  }

  @Override
  public boolean exists(String location) {
    return Files.exists(LocalPaths.of(location), LinkOption.NOFOLLOW_LINKS);
  }

  @Override
  public boolean isComplete(String folder) throws IOException {
    return completeFolders.contains(folder, this);
  }

  @Override
  public String canonical(String location) throws IOException {
    return new File(LocalPaths.withoutScheme(location))
        .getCanonicalPath()
        .replace(File.separatorChar, '/');
  }

  @Override
  public OutputStream create(String location) throws IOException {
    Path file = withFolders(location);
    try {
      return Files.newOutputStream(file, StandardOpenOption.CREATE_NEW);
    } catch (FileAlreadyExistsException e) {
      throw new IOException(
          "this file system takes two groups' names for the same, as it ignores letter case; write"
              + " to another",
          e);
    }
  }

  @Override
  public OutputStream append(String location) throws IOException {
    return Files.newOutputStream(LocalPaths.of(location), StandardOpenOption.APPEND);
  }

  @Override
  public boolean rename(String from, String to, boolean replace) throws IOException {
    CopyOption[] options =
        replace ? new CopyOption[] {StandardCopyOption.ATOMIC_MOVE} : new CopyOption[0];
    try {
      Files.move(LocalPaths.of(from), withFolders(to), options);
      return true;
    } catch (FileAlreadyExistsException e) {
      return false;
    }
  }

  @Override
  public void delete(String location) throws IOException {
    if (exists(location)) {
      PathUtils.delete(LocalPaths.of(location));
    }
  }

  private static Path withFolders(String location) throws IOException {
    Path file = LocalPaths.of(location).toAbsolutePath();
    try {
      // Java 17 takes a link to a folder for a file that is in the way.
      Path folder = file.getParent();
      if (folder != null && !Files.isDirectory(folder)) {
        Files.createDirectories(folder);
      }
      return file;
    } catch (FileAlreadyExistsException e) {
      throw new IOException(e.getFile() + " is no folder; check the path", e);
    }
  }
}
