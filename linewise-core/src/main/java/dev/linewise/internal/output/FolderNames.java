package dev.linewise.internal.output;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.linewise.internal.bytes.Texts;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Names a group's folder {@code key=value}, escaped as Hive and Spark read it. Whatever the data
 * holds, that is one name, not hidden, and no other value has it.
 */
public final class FolderNames {
  /** What Hive and Spark read as null. */
  private static final String MISSING = "__HIVE_DEFAULT_PARTITION__";

  private static final String SPECIAL = "\"#%'*/:<=>?[\\]^{|}~";

  /** With a hash on each, both fit the 255 bytes that file systems allow. */
  private static final int LONGEST_KEY = 40;

  private static final int LONGEST_VALUE = 140;

  private FolderNames() {}

  /** The folder for a value in UTF-8, or for null if it is missing. */
  public static String of(String key, byte @Nullable [] value) {
    // Readers pass over names that start with these.
    String visible = key.replaceFirst("^[_.]+", "").replace("%", "-mod-");
    String prefix =
        escaped((visible.isEmpty() ? "key" : visible).getBytes(UTF_8), LONGEST_KEY) + "=";
    if (value == null) {
      return prefix + MISSING;
    }
    String name = escaped(value, LONGEST_VALUE);
    return prefix + (name.equals(MISSING) ? "%5F" + name.substring(1) : name);
  }

  private static String escaped(byte[] value, int longest) {
    StringBuilder name = new StringBuilder();
    int length = 0;
    for (int at = 0; at < value.length; ) {
      int ones = Integer.numberOfLeadingZeros(~value[at] << 24);
      int end = Math.min(value.length, at + (ones < 2 || ones > 4 ? 1 : ones));
      byte[] bytes = Arrays.copyOfRange(value, at, end);
      String character = new String(bytes, UTF_8);
      boolean plain =
          Arrays.equals(character.getBytes(UTF_8), bytes)
              && Texts.printable(character).equals(character)
              && !SPECIAL.contains(character)
              // Windows drops these from the end of a name.
              && !(end == value.length && ". ".contains(character));
      length += plain ? bytes.length : 3 * bytes.length;
      if (length > longest) {
        return name + "~" + UUID.nameUUIDFromBytes(value).toString().replace("-", "");
      }
      name.append(
          plain ? character : HexFormat.of().withPrefix("%").withUpperCase().formatHex(bytes));
      at = end;
    }
    return name.toString();
  }
}
