package dev.linewise.internal.format.path;

import dev.linewise.internal.column.FieldNames;
import dev.linewise.internal.problem.Texts;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** How a format's paths are written, and which names they take for the same. */
public enum PathNotation {
  /** As in {@code items[2].price}. A name matches exactly or, failing that, in any letter case. */
  JSON("."),
  /** A dot, and then one key of the record just as it is written, whatever it holds. */
  JSON_KEY("."),
  /** As in {@code item[2]/price/@unit}. A name matches only as written. */
  XML("/"),
  /** Like XML, but the letters A to Z match in either case. */
  PSEUDO_XML("/");

  /** In XML and pseudo-XML, the field that holds the name of a record's element. */
  public static final String TAG_FIELD = "_tag";

  final String separator;

  PathNotation(String separator) {
    this.separator = separator;
  }

  boolean isJson() {
    return this == JSON || this == JSON_KEY;
  }

  /** The form that all names share which may match each other. */
  public String fold(String name) {
    if (this != PSEUDO_XML) {
      return this == JSON ? FieldNames.folded(name) : name;
    }
    char[] letters = name.toCharArray();
    for (int i = 0; i < letters.length; i++) {
      letters[i] = letters[i] < 0x80 ? Character.toLowerCase(letters[i]) : letters[i];
    }
    return new String(letters);
  }

  /** The shortest of the paths found that ends much like a field, else a near miss, else null. */
  @Nullable String nearest(String field, List<String> found) {
    String wanted = separator + loosely(field);
    Set<String> paths = new LinkedHashSet<>(found);
    for (String path : found) {
      int parentEnd = path.lastIndexOf(separator);
      while (parentEnd > 0 && paths.add(path.substring(0, parentEnd))) {
        parentEnd = path.lastIndexOf(separator, parentEnd - 1);
      }
    }
    paths.remove(field);
    String nearest = null;
    for (String path : paths) {
      boolean fits = (separator + loosely(path)).endsWith(wanted);
      if (fits && (nearest == null || path.length() < nearest.length())) {
        nearest = path;
      }
    }
    return nearest != null ? nearest : Texts.nearMiss(field, List.copyOf(paths));
  }

  /** Without what users confuse: letter case, the mark of an attribute, and the two separators. */
  private String loosely(String path) {
    return FieldNames.folded(path).replace("@", "").replace(".", separator).replace("/", separator);
  }
}
