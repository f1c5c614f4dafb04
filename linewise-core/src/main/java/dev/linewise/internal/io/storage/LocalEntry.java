package dev.linewise.internal.io.storage;

import static java.util.Objects.requireNonNull;

import dev.linewise.internal.io.DataFile;
import dev.linewise.internal.io.Pipe;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A name in a file system of {@code java.nio}: this machine's, or another such as a zip file. */
final class LocalEntry implements Walker.Entry {
  private final Path path;
  private final String text;
  private final String name;
  private final @Nullable LocalEntry parent;
  private final Consumer<String> notes;
  private @Nullable BasicFileAttributes attributes;
  private boolean looked;
  private boolean isLink;

  /** Both are set for a folder, once its children are asked for. */
  private String locationPrefix = "";

  private String realPrefix = "";

  /** {@code text} is how the path was written. */
  LocalEntry(Path path, String text, @Nullable LocalEntry parent, Consumer<String> notes) {
    this.path = path;
    this.text = text;
    this.name = text.substring(text.lastIndexOf('/') + 1);
    this.parent = parent;
    this.notes = notes;
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public boolean isLink() throws IOException {
    attributes();
    return isLink;
  }

  /** A pipe or a device is a file only where the user has named it. */
  @Override
  public @Nullable DataFile file() throws IOException {
    BasicFileAttributes found = attributes();
    if (found != null && found.isSymbolicLink()) {
      throw new NoSuchFileException(text);
    }
    if (found == null || (parent == null ? found.isDirectory() : !found.isRegularFile())) {
      return null;
    }
    String shown = LocalPaths.shown(text);
    boolean regular = found.isRegularFile();
    // Other file systems may take as long to reach a place as to read up to it, and a file under
    // /proc has text although its length is 0.
    if (!regular
        || !LocalPaths.isDefault(path)
        || (parent == null && found.size() == 0 && hasText())) {
      return new Pipe(
          shown, () -> regular ? Files.newInputStream(path) : new FileInputStream(path.toFile()));
    }
    String location = location();
    boolean direct = parent != null && !isLink && parent.realPrefix.equals(parent.locationPrefix);
    return new LocalFile(
        path,
        shown,
        location,
        direct ? location : realLocation(),
        LocalFile.versionOf(path, found),
        notes);
  }

  @Override
  public @Nullable String folder() throws IOException {
    BasicFileAttributes found = attributes();
    return found != null && found.isDirectory() ? realLocation() : null;
  }

  @Override
  public List<LocalEntry> children(boolean deep) throws IOException {
    locationPrefix = withSlash(location());
    realPrefix = withSlash(realLocation());
    List<LocalEntry> children = new ArrayList<>();
    try (DirectoryStream<Path> entries = Files.newDirectoryStream(path)) {
      for (Path entry : entries) {
        children.add(new LocalEntry(entry, LocalPaths.text(entry), this, notes));
      }
    } catch (DirectoryIteratorException e) {
      throw requireNonNull(e.getCause());
    }
    return children;
  }

  private String location() throws IOException {
    if (parent != null) {
      return parent.locationPrefix.concat(name);
    }
    // Normalizing would be wrong across a link, which only .. can cross.
    Path absolute = text.contains("..") ? path.toRealPath() : path.toAbsolutePath();
    return LocalPaths.text(absolute.normalize());
  }

  private String realLocation() throws IOException {
    if (parent != null && !isLink) {
      return parent.realPrefix.concat(name);
    }
    try {
      return LocalPaths.text(path.toRealPath());
    } catch (NoSuchFileException nameless) {
      // As /dev/stdin is when the shell has made it a temporary file.
      return location();
    }
  }

  /**
   * The attributes of the file, or of a link's target. Null if it has gone since its folder was
   * listed.
   */
  private @Nullable BasicFileAttributes attributes() throws IOException {
    if (!looked) {
      looked = true;
      try {
        attributes =
            Files.readAttributes(path, BasicFileAttributes.class, LinkOption.NOFOLLOW_LINKS);
      } catch (NoSuchFileException e) {
        if (parent == null) {
          throw e;
        }
      }
      isLink = attributes != null && attributes.isSymbolicLink();
      // A link to nothing is an error only once it is taken for a file.
      if (isLink && Files.exists(path)) {
        attributes = Files.readAttributes(path, BasicFileAttributes.class);
      }
    }
    return attributes;
  }

  private boolean hasText() throws IOException {
    try (InputStream in = Files.newInputStream(path)) {
      return in.read() >= 0 && Files.size(path) == 0;
    }
  }

  private static String withSlash(String folder) {
    return folder.endsWith("/") ? folder : folder + "/";
  }
}
