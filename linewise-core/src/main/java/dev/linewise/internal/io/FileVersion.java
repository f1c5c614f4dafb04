package dev.linewise.internal.io;

import dev.linewise.internal.bytes.Wire;

/**
 * Which bytes a file has, as far as a file system tells without reading them. What it does not know
 * is 0 or empty.
 *
 * @param modified when its bytes were last written, in nanoseconds since 1970
 * @param changed when anything about it last changed, which no program can set back
 * @param id its inode or etag, which another file at the same location does not have
 */
public record FileVersion(long length, long modified, long changed, String id) {
  public boolean isSame(FileVersion other) {
    return hasSameWrite(other) && changed == other.changed && !hasOtherId(other);
  }

  public boolean hasSameId(FileVersion other) {
    return !id.isEmpty() && id.equals(other.id);
  }

  /** Many listings leave the id out, so one that is absent is unknown and not different. */
  public boolean hasOtherId(FileVersion other) {
    return !id.isEmpty() && !other.id.isEmpty() && !id.equals(other.id);
  }

  public boolean hasSameWrite(FileVersion other) {
    return length == other.length && modified == other.modified;
  }

  /**
   * What stays equal for as long as the bytes do, however the file is found: an object's etag, or
   * else the times.
   */
  public FileVersion lasting(boolean immutable) {
    return immutable && !id.isEmpty()
        ? new FileVersion(length, 0, 0, id)
        : new FileVersion(length, modified, changed, "");
  }

  public void write(Wire.Writer out) {
    out.number(length).number(modified).number(changed).text(id);
  }

  public static FileVersion read(Wire.Reader in) {
    return new FileVersion(in.number(), in.number(), in.number(), in.text());
  }
}
