package dev.linewise.internal.io.storage;

import dev.linewise.internal.io.DataFile;
import dev.linewise.internal.io.codec.Codec;
import dev.linewise.internal.io.codec.Codecs;
import dev.linewise.internal.problem.Texts;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A file system. A <em>path</em> is what a user writes, and may be a glob. A <em>location</em>
 * names one place from any working folder. Both put {@code /} between names. Threads may share it.
 */
public interface Storage {
  /** The order of listed files: by path, with runs of digits compared as numbers. */
  Comparator<String> PATH_ORDER = new PathOrder();

  /**
   * The files that a path names, each once and in {@link #PATH_ORDER}: itself, those in its folder
   * and below, or those that fit it as a glob. {@link Walker#isHidden Hidden} ones are left out.
   *
   * @throws dev.linewise.DataException if it names no file
   */
  List<DataFile> list(String path);

  /** The file at a location as it is now, to be shown as {@code name}. */
  DataFile file(String location, String name) throws IOException;

  /** The codec that a file's name promises; null if it promises none. */
  default @Nullable Codec codec(String fileName) {
    return Codecs.forName(fileName);
  }

  boolean exists(String location) throws IOException;

  /**
   * Whether a folder, given with its last slash, is marked as a job's finished output. The answer
   * may be kept until the next listing.
   */
  boolean isComplete(String folder) throws IOException;

  /** Logs a warning where the users of this engine look. */
  default void warn(String message) {
    System.getLogger("dev.linewise").log(System.Logger.Level.WARNING, Texts.printable(message));
  }

  /** Warns that a file's first lines were taken for titles. */
  default void warnOfTitles(String message) {
    warn(message);
  }

  /** One spelling for all ways to name a place, which need not exist. */
  default String canonical(String location) throws IOException {
    return location;
  }

  /** Whether listing a path would find a file that is written at a location. */
  default boolean wouldList(String path, String location) throws IOException {
    String file = canonical(location);
    int glob = Glob.rootLength(path);
    return (glob == path.length() || exists(path))
        ? Walker.finds(canonical(path), "", file)
        : Walker.finds(canonical(path.substring(0, glob)), path.substring(glob), file);
  }

  /** Makes a new file, and its folders; fails if it exists. Output goes through {@link Staged}. */
  OutputStream create(String location) throws IOException;

  /** Opens a file at its end; null where a further file costs less. */
  default @Nullable OutputStream append(String location) throws IOException {
    return null;
  }

  /**
   * Renames a file or a folder, and makes the folders above {@code to}.
   *
   * @param replace whether a file at {@code to} gives way
   * @return false if something is at {@code to}
   */
  boolean rename(String from, String to, boolean replace) throws IOException;

  /** Whether renaming copies there, one file after another, as in an object store. */
  default boolean renamesByCopying(String location) {
    return false;
  }

  /** Deletes a file, or a folder and all in it, if it is there. */
  void delete(String location) throws IOException;

  /** Writes a small file, and its folders, so that readers see all of it or none. */
  default void replace(String location, byte[] content) throws IOException {
    try (Staged staged = new Staged(this, location)) {
      try (OutputStream out = staged.create("")) {
        out.write(content);
      }
      staged.publishFile(true);
    }
  }
}
