package dev.linewise.internal.io.storage;

import dev.linewise.DataException;
import dev.linewise.internal.io.DataFile;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Finds the files that a path names, on any file system. Links are followed last, and only to what
 * has not been found yet, so each file comes once, and under its own name if that is in reach.
 */
public final class Walker {
  /** A name in a file system. It is looked at only as far as the walk needs. */
  public interface Entry {
    /** The path below the folder that listed it. */
    String name();

    default boolean isLink() throws IOException {
      return false;
    }

    /** Null if it is no file. */
    @Nullable DataFile file() throws IOException;

    /** A folder's location without links; null if it is no folder. */
    @Nullable String folder() throws IOException;

    /**
     * What a folder holds. If {@code deep}, that may be the files at all depths, in one listing.
     */
    List<? extends Entry> children(boolean deep) throws IOException;
  }

  /** Where a walk starts. */
  public interface Roots {
    /** Null if nothing is at the path. */
    @Nullable Entry at(String path) throws IOException;
  }

  private record Link(Entry entry, String below) {}

  /** What Hadoop, Spark and Hive leave beside their output. */
  private static final String MARKERS =
      "_(SUCCESS|temporary|logs|(common_|spark_)?metadata|(started|committed)_.*)|.*\\._COPYING_";

  private static final int NAMES_IN_NOTE = 3;

  private final String glob;
  private final @Nullable Pattern wanted;
  private final List<DataFile> files = new ArrayList<>();
  private final Set<String> found = new HashSet<>();
  private final Map<String, List<String>> waysIntoFolder = new HashMap<>();
  private final List<Link> links = new ArrayList<>();
  private final Set<String> leftOut = new TreeSet<>();

  private Walker(String glob) {
    this.glob = glob;
    wanted = glob.isEmpty() ? null : Glob.withContents(glob);
  }

  /** As {@link Storage#list}. A path that exists as it is written is no glob. */
  public static List<DataFile> list(String path, Roots roots, Consumer<String> notes)
      throws IOException {
    Entry root = roots.at(path);
    int rootLength = root != null ? path.length() : Glob.rootLength(path);
    if (rootLength < path.length()) {
      root = roots.at(path.substring(0, rootLength));
    }
    if (root == null) {
      throw new NoSuchFileException(path);
    }
    Walker walker = new Walker(path.substring(rootLength));
    DataFile single = walker.wanted == null ? root.file() : null;
    List<DataFile> files = single != null ? List.of(single) : walker.walk(root);
    if (files.isEmpty()) {
      String what = walker.wanted == null ? "the folder has no files" : "no file fits this path";
      throw new DataException(
          path, 0, what + "; check the path (names that start with . or _ are left out)");
    }
    if (!walker.leftOut.isEmpty()) {
      notes.accept(path + ": " + walker.leftOutNote());
    }
    StoredFile.sampleBusy(files);
    return files;
  }

  /** The files in a folder and below, in order. There may be none. */
  public static List<DataFile> below(Entry folder) throws IOException {
    return new Walker("").walk(folder);
  }

  /** Whether listings leave a name out. A {@code key=value} folder is data. */
  public static boolean isHidden(String name, boolean isFolder) {
    boolean ofKey = isFolder && name.contains("=");
    return name.startsWith(".")
        || (!ofKey && (name.startsWith("_") || name.endsWith("._COPYING_")));
  }

  /** Whether listing a glob, which may be empty, below a folder would give this file. */
  static boolean finds(String folder, String glob, String file) {
    String prefix = folder.endsWith("/") ? folder : folder + "/";
    if (!file.startsWith(prefix)) {
      return false;
    }
    String below = file.substring(prefix.length());
    return hiddenEnd(below, 0, false) < 0 && new Walker(glob).fits(below);
  }

  private List<DataFile> walk(Entry root) throws IOException {
    enter(root, "");
    while (!links.isEmpty()) {
      Map<String, Link> round = new TreeMap<>(Storage.PATH_ORDER);
      for (Link link : links) {
        round.put(link.below, link);
      }
      links.clear();
      for (Link link : round.values()) {
        visit(link.entry, link.below);
      }
    }
    PathOrder.sort(files);
    return files;
  }

  private void enter(Entry entry, String prefix) throws IOException {
    String folder = entry.folder();
    if (folder == null || !isNewWayInto(folder, prefix)) {
      return;
    }
    boolean deep =
        (prefix.isEmpty() ? wanted == null : fits(prefix)) || Glob.isOpenBelow(glob, prefix);
    for (Entry child : entry.children(deep)) {
      String below = prefix.concat(child.name());
      if (!fits(below) && !mayHoldMatches(below + "/")) {
        continue;
      }
      boolean keyFolder =
          isHidden(child.name(), false) && !child.name().startsWith(".") && child.folder() != null;
      int hiddenEnd = hiddenEnd(below, prefix.length(), keyFolder);
      if (hiddenEnd >= 0) {
        if (keyFolder || fits(below)) {
          noteLeftOut(below.substring(0, hiddenEnd));
        }
      } else if (child.isLink()) {
        links.add(new Link(child, below));
      } else {
        visit(child, below);
      }
    }
  }

  private void visit(Entry entry, String below) throws IOException {
    DataFile file = fits(below) ? entry.file() : null;
    if (file != null) {
      if (found.add(file.realLocation())) {
        files.add(file);
      }
    } else if (mayHoldMatches(below + "/")) {
      enter(entry, below + "/");
    }
  }

  /** A glob may want other files of a folder that it reaches by another name. */
  private boolean isNewWayInto(String folder, String prefix) {
    List<String> ways = waysIntoFolder.computeIfAbsent(folder, key -> new ArrayList<>(1));
    for (String way : ways) {
      if (wanted == null || Glob.progress(glob, way).equals(Glob.progress(glob, prefix))) {
        return false;
      }
    }
    return ways.add(prefix);
  }

  private boolean fits(String below) {
    return wanted == null || wanted.matcher(below).matches();
  }

  private boolean mayHoldMatches(String folder) {
    Matcher matcher = wanted == null ? null : wanted.matcher(folder);
    return matcher == null || matcher.matches() || matcher.hitEnd();
  }

  /** Where the first hidden name of a path ends, looking from a place on; -1 if it has none. */
  private static int hiddenEnd(String path, int from, boolean isFolder) {
    for (int start = from; start < path.length(); ) {
      int slash = path.indexOf('/', start);
      int end = slash < 0 ? path.length() : slash;
      if (isHidden(path.substring(start, end), isFolder || slash >= 0)) {
        return end;
      }
      start = end + 1;
    }
    return -1;
  }

  private void noteLeftOut(String below) {
    String name = below.substring(below.lastIndexOf('/') + 1);
    if (name.startsWith("_") && !name.equals("_SUCCESS") && !name.matches(MARKERS)) {
      leftOut.add(below);
    }
  }

  private String leftOutNote() {
    List<String> shown =
        new ArrayList<>(leftOut).subList(0, Math.min(NAMES_IN_NOTE, leftOut.size()));
    int more = leftOut.size() - shown.size();
    return "left out "
        + String.join(", ", shown)
        + (more > 0 ? " and " + more + " more" : "")
        + "; to read a name that starts with _, give its own path";
  }
}
