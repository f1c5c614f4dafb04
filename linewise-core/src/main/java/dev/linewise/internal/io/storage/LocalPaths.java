package dev.linewise.internal.io.storage;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.net.URI;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileSystems;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.StringJoiner;

/**
 * Paths of this machine as text, and back, with nothing lost. Java decodes names by the locale, and
 * gives all bytes that it cannot decode one and the same character. Such a name is taken as UTF-8
 * here, and if it is not that either, each of its high bytes stands as a private-use character.
 */
public final class LocalPaths {
  private static final char BYTE_ZERO = '\uf700';

  private LocalPaths() {}

  /** The path that a location means, which may start with {@code file:}. */
  public static Path of(String location) {
    String plain = withoutScheme(location);
    try {
      if (!hasBytes(plain)) {
        return Path.of(plain);
      }
    } catch (InvalidPathException beyondLocale) {
      if (File.separatorChar != '/' || plain.indexOf(0) >= 0) {
        throw beyondLocale;
      }
    }
    // Only a URI passes the bytes of a name by the locale.
    Path path = Path.of(plain.startsWith("/") ? "/" : "");
    for (String name : plain.split("/")) {
      StringBuilder uri = new StringBuilder("file:///");
      for (int c : name.codePoints().toArray()) {
        byte[] bytes = isByte(c) ? new byte[] {(byte) c} : Character.toString(c).getBytes(UTF_8);
        HexFormat.of().withPrefix("%").formatHex(uri, bytes);
      }
      path =
          name.isEmpty() ? path : path.resolve(Path.of(URI.create(uri.toString())).getFileName());
    }
    return path;
  }

  /** A location of this machine without {@code file:}. */
  public static String withoutScheme(String location) {
    if (!location.regionMatches(true, 0, "file:/", 0, "file:/".length())) {
      return location;
    }
    String plain = location.replaceFirst("(?i)^file:(//(localhost)?(?=/))?", "");
    // Hadoop writes a Windows drive as /C:/.
    return File.separatorChar != '/' && plain.matches("/[a-zA-Z]:.*") ? plain.substring(1) : plain;
  }

  /** The text from which {@link #of} makes the path again. */
  static String text(Path path) {
    String text = path.toString();
    if (File.separatorChar != '/') {
      return text.replace(File.separatorChar, '/');
    }
    if ((text.indexOf('\ufffd') < 0 && text.indexOf('?') < 0 && !hasBytes(text))
        || !isDefault(path)) {
      return text;
    }
    StringJoiner names = new StringJoiner("/", path.isAbsolute() ? "/" : "", "");
    for (Path name : path) {
      names.add(nameText(name));
    }
    return names.toString();
  }

  /** The text of a path as users see it, with {@code \xE4} for a byte that is no character. */
  static String shown(String text) {
    if (!hasBytes(text)) {
      return text;
    }
    StringBuilder shown = new StringBuilder();
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      shown.append(isByte(c) ? "\\x" + HexFormat.of().withUpperCase().toHexDigits((byte) c) : c);
    }
    return shown.toString();
  }

  @SuppressWarnings("ReferenceEquality") // there is one default file system
  static boolean isDefault(Path path) {
    return path.getFileSystem() == FileSystems.getDefault();
  }

  private static String nameText(Path name) {
    String escaped = Path.of("/").resolve(name).toUri().getRawPath().replace("/", "");
    String latin1 = URLDecoder.decode(escaped.replace("+", "%2B"), StandardCharsets.ISO_8859_1);
    byte[] bytes = latin1.getBytes(StandardCharsets.ISO_8859_1);
    String utf8 = new String(bytes, UTF_8);
    if (Arrays.equals(utf8.getBytes(UTF_8), bytes) && !hasBytes(utf8)) {
      return utf8;
    }
    StringBuilder text = new StringBuilder();
    for (byte value : bytes) {
      text.append((char) (value >= 0 ? value : BYTE_ZERO + (value & 0xff)));
    }
    return text.toString();
  }

  private static boolean hasBytes(String text) {
    // Nearly all paths are ASCII, which this tells sooner than a loop that is not yet compiled.
    if (File.separatorChar != '/' || text.getBytes(UTF_8).length == text.length()) {
      return false;
    }
    return text.chars().anyMatch(LocalPaths::isByte);
  }

  private static boolean isByte(int c) {
    return c >= BYTE_ZERO + 0x80 && c <= BYTE_ZERO + 0xff;
  }
}
