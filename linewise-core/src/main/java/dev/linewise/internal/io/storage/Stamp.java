package dev.linewise.internal.io.storage;

import dev.linewise.internal.bytes.Wire;

/**
 * What a file system says of a file, without reading it. What it does not know is 0 or empty.
 *
 * @param modified when its bytes were last written, in nanoseconds since 1970
 * @param changed when anything about it last changed, which no program can set back
 * @param id its inode or etag, which another file at the same location does not have
 */
public record Stamp(long length, long modified, long changed, String id) {
  boolean isSame(Stamp other) {
    return hasSameWrite(other) && changed == other.changed && !hasOtherId(other);
  }

  boolean hasSameId(Stamp other) {
    return !id.isEmpty() && id.equals(other.id);
  }

  /** Many listings leave the id out, so one that is absent is unknown and not different. */
  boolean hasOtherId(Stamp other) {
    return !id.isEmpty() && !other.id.isEmpty() && !id.equals(other.id);
  }

  boolean hasSameWrite(Stamp other) {
    return length == other.length && modified == other.modified;
  }

  void write(Wire.Writer out) {
    out.number(length).number(modified).number(changed).text(id);
  }

  static Stamp read(Wire.Reader in) {
    return new Stamp(in.number(), in.number(), in.number(), in.text());
  }
}
