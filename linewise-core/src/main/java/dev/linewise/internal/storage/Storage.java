package dev.linewise.internal.storage;

import dev.linewise.internal.source.Codec;
import dev.linewise.internal.source.Codecs;
import dev.linewise.internal.source.DataFile;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A file system, as far as reading and indexing need one. Locations put {@code /} between names.
 */
public interface Storage {
  /**
   * The files that a path names, sorted: itself, those in its folder and below, or those that fit
   * it as a glob. Names found that start with {@code .} or {@code _} are left out.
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

  /** Writes a small file, and its folders, so that readers see all of it or none. */
  void replace(String location, byte[] content) throws IOException;
}
