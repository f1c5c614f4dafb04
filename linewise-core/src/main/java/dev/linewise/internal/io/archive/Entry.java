package dev.linewise.internal.io.archive;

import dev.linewise.internal.bytes.RawText;
import dev.linewise.internal.bytes.Wire;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Where a member lies in its archive.
 *
 * @param path its path below the archive
 * @param length the length of its content
 * @param from the start of its content in a tar's data, or of its header in a zip file
 * @param to a place at or past the end of its stored bytes
 */
record Entry(String path, long length, long from, long to, Storing storing) {
  /** A byte that is no character, or a backslash that would pass for the spelling of one. */
  private static final Pattern SPELLED =
      Pattern.compile("[\\x{dc80}-\\x{dcff}]|\\\\(?=x([89A-F][0-9A-F]|5C))");

  /** How the content is stored. */
  sealed interface Storing {}

  /**
   * @param compression the suffix of the whole archive's compression; empty if it has none
   */
  record InTar(String compression) implements Storing {}

  record InZip(int method, long compressedSize, long crc) implements Storing {}

  /**
   * The path of a name that {@link RawText} has decoded, without the steps that lead nowhere. A
   * byte that is no character is spelled as in {@code \xE4}, so two names never share a path by
   * that.
   */
  static String pathOf(String name) {
    String spelled =
        SPELLED
            .matcher(name)
            .replaceAll(
                found ->
                    "\\\\x"
                        + HexFormat.of()
                            .withUpperCase()
                            .toHexDigits((byte) name.charAt(found.start())));
    return Arrays.stream(spelled.split("/"))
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
