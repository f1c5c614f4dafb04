package dev.linewise.internal.format.path;

import static dev.linewise.internal.format.Tree.NONE;

import dev.linewise.internal.bytes.Bytes;
import dev.linewise.internal.format.Batch;
import dev.linewise.internal.format.Column;
import dev.linewise.internal.format.FieldFinder;
import dev.linewise.internal.format.Kind;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Lists the paths to the values of records. A JSON array is one value, and an element is one if it
 * has text of its own or nothing else. One that repeats in a record is also listed with {@code
 * [*]}.
 */
public final class PathFinder implements FieldFinder {
  private final TreeParser parser;
  private final PathTree tree;
  private final PathNotation notation;
  private final boolean listsTag;
  private final Name recordName;
  private final Column text = new Column();
  private Set<String> names = Set.of();
  private int record;

  /** A path met in one batch. Paths form a tree, so meeting one again builds no long string. */
  private static final class Found {
    final String path;
    final Map<String, Found> children = new HashMap<>();
    int lastRecord = -1;
    boolean repeats;

    Found(String path) {
      this.path = path;
    }
  }

  public PathFinder(TreeParser parser, boolean listsTag) {
    this.parser = parser;
    this.listsTag = listsTag;
    tree = parser.tree;
    notation = parser.notation;
    recordName = new Wanted(new Wanted.Places(notation), 0, List.of(), true).anyName();
    text.reserveSlices(1);
  }

  @Override
  public void find(Batch batch, Set<String> found) {
    tree.open(batch);
    names = found;
    Found top = new Found(".");
    for (record = 0; record < batch.size(); record++) {
      tree.clear();
      int root = parser.parse(batch, record, recordName);
      if (root != NONE) {
        if (listsTag) {
          names.add(PathNotation.TAG_FIELD);
        }
        list(root, top, true);
      }
    }
  }

  private void list(int node, Found path, boolean isRecord) {
    Kind kind = tree.kind(node);
    int first = kind == Kind.ARRAY ? NONE : tree.firstChild(node);
    for (int child = first; child != NONE; child = tree.nextSibling(child)) {
      String name = (tree.kind(child) == Kind.ATTRIBUTE ? "@" : "") + tree.name(child);
      Found inner = path.children.get(name);
      if (inner == null) {
        inner = new Found(isRecord ? name : path.path + notation.separator + name);
        path.children.put(name, inner);
      }
      list(child, inner, false);
    }
    boolean container = kind == Kind.OBJECT || kind == Kind.ELEMENT;
    if (!container || (first == NONE && !isRecord) || (kind == Kind.ELEMENT && hasText(node))) {
      add(path);
    }
  }

  private boolean hasText(int element) {
    Batch batch = tree.batch();
    int free = batch.free();
    tree.ownText(element, text, 0);
    batch.appended(free);
    return Bytes.skipSpace(batch.bytes(), text.starts[0], text.ends[0]) < text.ends[0];
  }

  private void add(Found path) {
    if (path.lastRecord < 0) {
      names.add(path.path);
    } else if (path.lastRecord == record && !path.repeats) {
      path.repeats = true;
      names.add(path.path + "[*]");
    }
    path.lastRecord = record;
  }
}
