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

  /** What decompresses this file; null if its name says that it is not compressed. */
  default @Nullable Codec codec(DataFile file) {
    return Codecs.forName(file.name());
  }

  /** Writes a small file, and its folders, so that readers see all of it or none. */
  void replace(String location, byte[] content) throws IOException;
}
