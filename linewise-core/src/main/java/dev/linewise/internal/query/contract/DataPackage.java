package dev.linewise.internal.query.contract;

import dev.linewise.internal.io.DataFile;
import dev.linewise.internal.io.codec.Codecs;
import dev.linewise.internal.problem.Texts;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Finds the resource of a Data Package that describes a file. */
final class DataPackage {
  /** The names of what is published beside a package's data. */
  private static final Pattern PAPERS =
      Pattern.compile("(?i)(readme|licen[cs]e)(\\..*)?|.*\\.md|datapackage\\.(json|ya?ml)");

  private final JsonValue root;
  private final List<JsonValue> resources;

  private DataPackage(JsonValue root, List<JsonValue> resources) {
    this.root = root;
    this.resources = resources;
  }

  /** Null for a Table Schema. A resource alone counts as a package. */
  static @Nullable DataPackage of(JsonValue root) {
    JsonValue resources = root.get("resources");
    if (root.get("fields") != null || (resources == null && root.get("schema") == null)) {
      return null;
    }
    return new DataPackage(root, resources == null ? List.of(root) : resources.elements());
  }

  /**
   * The one whose path ends most like the file's, or else the only one. Null for a file that is no
   * data.
   */
  @Nullable JsonValue resourceOf(DataFile file) {
    String[] names = namesIn(file.location());
    Set<JsonValue> best = new LinkedHashSet<>();
    int most = 1;
    for (JsonValue resource : resources) {
      for (String path : pathsOf(resource)) {
        int shared = sharedEnd(names, namesIn(path));
        if (shared > most) {
          best.clear();
          most = shared;
        }
        if (shared == most) {
          best.add(resource);
        }
      }
    }
    if (best.isEmpty() && isPaper(names)) {
      return null;
    }
    if (best.size() == 1 || resources.size() == 1) {
      return best.isEmpty() ? resources.get(0) : best.iterator().next();
    }
    List<String> paths =
        (best.isEmpty() ? resources : best)
            .stream().flatMap(resource -> pathsOf(resource).stream()).toList();
    throw root.refusal(
        (best.isEmpty()
                ? "has no resource for " + file.name() + "; name only files that it describes: "
                : "has several resources for "
                    + file.name()
                    + "; put the file in the folder of one: ")
            + Texts.listed(paths));
  }

  static List<String> pathsOf(JsonValue resource) {
    JsonValue path = resource.get("path") != null ? resource.get("path") : resource.get("url");
    return path == null ? List.of() : path.oneOrMany().stream().map(JsonValue::asString).toList();
  }

  /** The schemas and dialects that stand in files of their own count too. */
  private boolean isPaper(String[] names) {
    for (JsonValue resource : resources) {
      for (String part : List.of("schema", "dialect")) {
        JsonValue path = resource.get(part);
        if (path != null && path.isString() && sharedEnd(names, namesIn(path.text())) > 0) {
          return true;
        }
      }
    }
    return PAPERS.matcher(names[names.length - 1]).matches();
  }

  /** The folders of a path, and its name without a suffix of compression. */
  private static String[] namesIn(String path) {
    boolean compressed = Codecs.forName(path) != null || path.endsWith(Codecs.BZIP2);
    return (compressed ? path.substring(0, path.lastIndexOf('.')) : path).split("[/!]", -1);
  }

  private static int sharedEnd(String[] one, String[] other) {
    int shared = 0;
    while (shared < Math.min(one.length, other.length)
        && one[one.length - 1 - shared].equals(other[other.length - 1 - shared])) {
      shared++;
    }
    return shared;
  }
}
