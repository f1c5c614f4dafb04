package dev.linewise.internal.output;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import org.apache.commons.io.file.PathUtils;

/** The machine's own files. */
public final class LocalOutputStore implements OutputStore {
  @Override
  public OutputStream create(String path) throws IOException {
    Path file = Path.of(path).toAbsolutePath();
    try {
      Files.createDirectories(file.getParent());
    } catch (FileAlreadyExistsException e) {
      throw new IOException(e.getFile() + " is no folder; check the path", e);
    }
    try {
      return Files.newOutputStream(file, StandardOpenOption.CREATE_NEW);
    } catch (FileAlreadyExistsException e) {
      throw new IOException(
          "this file system takes two groups' names for the same, as it ignores letter case; write to another",
          e);
    }
  }

  @Override
  public OutputStream append(String path) throws IOException {
    return Files.newOutputStream(Path.of(path), StandardOpenOption.APPEND);
  }

  @Override
  public boolean exists(String path) {
    return Files.exists(Path.of(path), NOFOLLOW_LINKS);
  }

  @Override
  public void rename(String from, String to) throws IOException {
    Files.move(Path.of(from), Path.of(to));
  }

  @Override
  public void delete(String path) throws IOException {
    if (exists(path)) {
      PathUtils.delete(Path.of(path));
    }
  }
}
