package dev.linewise.internal.op.write;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.linewise.internal.query.GroupKey;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Names a group's folder {@code key=value}, escaped as Hive and Spark read it. Whatever the data
 * holds, that is one name, not hidden, and no other value has it, but that empty counts as missing.
 */
public final class FolderNames {
  /** What Hive and Spark read as null. */
  public static final String MISSING = "__HIVE_DEFAULT_PARTITION__";

  private static final String SPECIAL = "\"#%'*/:<=>?[\\]^{|}~";

  /** With a hash on each, both fit the 255 bytes that file systems allow. */
  private static final int LONGEST_KEY = 40;

  private static final int LONGEST_VALUE = 140;

  private FolderNames() {}

  /** The folder for a value in UTF-8, or for null if it is missing. */
  public static String of(String key, byte @Nullable [] value) {
    // Readers pass over names that start with these.
    String visible = key.replaceFirst("^[_.]+", "").replace("%", "-mod-");
    GroupKey parsed = GroupKey.parse(key);
    visible =
        visible.replace("/", parsed.shardSize() > 0 ? "-div-" : parsed.isTimeBucket() ? "-" : "/");
    String prefix =
        escaped((visible.isEmpty() ? "key" : visible).getBytes(UTF_8), LONGEST_KEY) + "=";
    // Spark refuses all of an output that has a folder with no value.
    if (value == null || value.length == 0) {
      return prefix + MISSING;
    }
    String name = escaped(value, LONGEST_VALUE);
    return prefix + (name.equals(MISSING) ? "%5F" + name.substring(1) : name);
  }

  /**
   * Hive and Spark take each {@code %XX} for a character, so none above U+00FF can be escaped. A
   * value that is too long, or is no UTF-8, ends in a hash of itself.
   */
  private static String escaped(byte[] value, int longest) {
    String text = new String(value, UTF_8);
    StringBuilder name = new StringBuilder();
    int length = 0;
    for (int at = 0, next; at < text.length(); at = next) {
      int c = text.codePointAt(at);
      next = at + Character.charCount(c);
      // Windows drops a dot or a space from the end of a name.
      boolean special =
          Character.isISOControl(c)
              || SPECIAL.indexOf(c) >= 0
              || (next == text.length() && (c == '.' || c == ' '));
      String written =
          special
              ? "%" + HexFormat.of().withUpperCase().toHexDigits((byte) c)
              : Character.toString(c);
      length += written.getBytes(UTF_8).length;
      if (length > longest) {
        return hashed(name, value);
      }
      name.append(written);
    }
    return Arrays.equals(text.getBytes(UTF_8), value) ? name.toString() : hashed(name, value);
  }

  private static String hashed(StringBuilder start, byte[] value) {
    return start + "~" + UUID.nameUUIDFromBytes(value).toString().replace("-", "");
  }
}
