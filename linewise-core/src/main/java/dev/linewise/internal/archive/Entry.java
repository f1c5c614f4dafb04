package dev.linewise.internal.archive;

import dev.linewise.internal.bytes.Wire;
import java.util.Arrays;
import java.util.stream.Collectors;

/**
 * Where a member lies in its archive.
 *
 * @param path below the archive
 * @param length of its content
 * @param from the start of its content in a tar's data, or of its header in a zip file
 * @param to a place at or past the end of its stored bytes
 */
record Entry(String path, long length, long from, long to, Storing storing) {
  /** How the content is stored. */
  sealed interface Storing {}

  /**
   * @param compression the suffix of the whole archive's compression; empty if it has none
   */
  record InTar(String compression) implements Storing {}

  record InZip(int method, long compressedSize, long crc) implements Storing {}

  /** A name as archivers store it, without the steps that lead nowhere. */
  static String pathOf(String name) {
    return Arrays.stream(name.split("/"))
        .filter(step -> !step.isEmpty() && !step.equals("."))
        .collect(Collectors.joining("/"));
  }

  void write(Wire.Writer out) {
    out.text(path).number(length).number(from).number(to);
    if (storing instanceof InZip zip) {
      out.flag(true).number(zip.method).number(zip.compressedSize).number(zip.crc);
    } else {
      out.flag(false).text(((InTar) storing).compression);
    }
  }

  static Entry read(Wire.Reader in) {
    return new Entry(
        in.text(),
        in.number(),
        in.number(),
        in.number(),
        in.flag() ? new InZip(in.count(), in.number(), in.number()) : new InTar(in.text()));
  }
}
