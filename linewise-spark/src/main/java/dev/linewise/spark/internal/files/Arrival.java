package dev.linewise.spark.internal.files;

import dev.linewise.internal.io.DataFile;
import dev.linewise.internal.io.archive.Member;
import org.apache.hadoop.fs.FileStatus;

/**
 * A stored file as it was when listed.
 *
 * @param location the same in every listing
 * @param modified in milliseconds since 1970
 */
public record Arrival(String location, long length, long modified) {
  static Arrival of(FileStatus status) {
    return new Arrival(status.getPath().toString(), status.getLen(), status.getModificationTime());
  }

  /** A member stands for the archive that it is in. */
  static Arrival of(DataFile file) {
    DataFile stored = Member.outer(file);
    return new Arrival(stored.realLocation(), stored.length(), stored.modifiedMillis());
  }
}
