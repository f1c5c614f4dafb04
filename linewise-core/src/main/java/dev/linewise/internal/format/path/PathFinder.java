package dev.linewise.internal.format.path;

import static dev.linewise.internal.column.Tree.NONE;

import dev.linewise.Option;
import dev.linewise.ReadOptions;
import dev.linewise.internal.column.Batch;
import dev.linewise.internal.column.ValueKind;
import dev.linewise.internal.format.FieldFinder;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Lists the paths to the values of records. A JSON array is one value unless it is exploded, and an
 * element is one if it has text of its own or nothing else.
 */
final class PathFinder implements FieldFinder {
  /** A path met in one batch. Paths form a tree, so meeting one again builds no long string. */
  private final class Found {
    final String path;

    /** What the paths of its children start with. */
    final String prefix;

    /** Whether {@code explode} names this path or one that goes on from it. */
    final boolean exploded;

    final Map<String, Found> children = new HashMap<>();
    long lastParent = -1;
    boolean listed;
    boolean repeats;

    Found(String path, String prefix) {
      this.path = path;
      this.prefix = prefix;
      exploded = explode != null && explode.startsWith(notation.fold(prefix));
    }
  }

  private final TreeParser parser;
  private final PathTree tree;
  private final PathNotation notation;
  private final boolean listsTag;

  /** Whether the paths inside every array are listed too. */
  private final boolean entersArrays;

  /** The exploded path, folded and without its indexes, and a separator. */
  private final @Nullable String explode;

  private final Name recordName;
  private Set<String> names = Set.of();
  private long parentsMet;

  PathFinder(TreeParser parser, ReadOptions options, boolean entersArrays) {
    this.entersArrays = entersArrays;
    this.parser = parser;
    tree = parser.tree;
    notation = parser.notation;
    listsTag = !notation.isJson() && options.list(Option.TAG).size() > 1;
    String path = options.text(Option.EXPLODE);
    explode =
        path == null
            ? null
            : notation.fold(path.replaceAll("\\[(\\d+|\\*)]", "") + notation.separator);
    recordName = new PathTrie(notation, 0).everything.anyName();
  }

  @Override
  public void find(Batch batch, Set<String> found) {
    tree.open(batch);
    names = found;
    Found top = new Found(".", "");
    for (int record = 0; record < batch.size(); record++) {
      int root = parser.parse(batch, record, recordName, false);
      if (root != NONE) {
        if (listsTag) {
          names.add(PathNotation.TAG_FIELD);
        }
        list(root, top);
      }
    }
  }

  private void list(int node, Found path) {
    ValueKind kind = tree.kind(node);
    int first = tree.firstChild(node);
    if (kind == ValueKind.ARRAY) {
      listArray(node, path);
      return;
    }
    long parent = ++parentsMet;
    for (int child = first; child != NONE; child = tree.nextSibling(child)) {
      Found inner =
          child(path, (tree.kind(child) == ValueKind.ATTRIBUTE ? "@" : "") + tree.name(child));
      if (inner.lastParent == parent && !inner.exploded) {
        names.add(REPEATS + inner.path);
        noteRepeatsInside(inner);
      }
      inner.lastParent = parent;
      list(child, inner);
    }
    boolean container = kind == ValueKind.OBJECT || kind == ValueKind.ELEMENT;
    if (!container
        || (first == NONE && !path.prefix.isEmpty())
        || (kind == ValueKind.ELEMENT && tree.hasOwnText(node))) {
      add(path);
    }
  }

  private void listArray(int array, Found path) {
    int first = tree.firstChild(array);
    if (path.exploded || entersArrays) {
      for (int element = first; element != NONE; element = tree.nextSibling(element)) {
        list(element, path);
      }
    }
    if (path.exploded) {
      return;
    }
    add(path);
    if (first != NONE && (tree.nextSibling(first) != NONE || tree.kind(first) == ValueKind.ARRAY)) {
      noteRepeatsInside(path);
    }
  }

  private Found child(Found parent, String name) {
    Found child = parent.children.get(name);
    if (child == null) {
      child = new Found(parent.prefix + name, parent.prefix + name + notation.separator);
      parent.children.put(name, child);
    }
    return child;
  }

  private void add(Found path) {
    if (!path.listed) {
      path.listed = true;
      names.add(path.path);
    }
  }

  private void noteRepeatsInside(Found path) {
    if (!path.repeats) {
      path.repeats = true;
      names.add(REPEATS + path.prefix);
    }
  }
}
