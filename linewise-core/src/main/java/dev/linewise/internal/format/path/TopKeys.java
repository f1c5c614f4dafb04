package dev.linewise.internal.format.path;

import static dev.linewise.internal.column.Tree.NONE;

import dev.linewise.Option;
import dev.linewise.internal.bytes.Window;
import dev.linewise.internal.bytes.Wire;
import dev.linewise.internal.column.Batch;
import dev.linewise.internal.column.FieldNames;
import dev.linewise.internal.column.Frames;
import dev.linewise.internal.column.ScanPosition;
import dev.linewise.internal.column.ValueKind;
import dev.linewise.internal.format.Preamble;
import dev.linewise.internal.format.ScanRequest;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Collectors;

/**
 * What the JSON keys at a file's top show. Twins are keys that one object has in two letter cases,
 * such as {@code id} and {@code Id}. They are two fields, so in that file each matches only as it
 * is written.
 */
public final class TopKeys {
  public static final TopKeys NONE_KNOWN = new TopKeys(List.of(), List.of());

  private static final int SAMPLE = 64 << 10;
  private static final int LONGEST_FIRST_RECORD = 1 << 20;
  private static final int SAMPLED_RECORDS = 1000;

  private final SortedSet<String> twins;

  /**
   * The records' own keys that stand in {@code where}. Others are not kept, so that more files are
   * read alike.
   */
  private final SortedSet<String> inWhere;

  private TopKeys(List<String> twins, List<String> inWhere) {
    this.twins = new TreeSet<>(twins);
    this.inWhere = new TreeSet<>(inWhere);
  }

  /** Looks at the first records, and consumes nothing. */
  public static TopKeys atTop(Preamble top, PathSyntax syntax) {
    if (syntax.options().isTrue(Option.VERBATIM)) {
      return NONE_KNOWN;
    }
    Frames frames = new Frames();
    Window window = sample(top, syntax, SAMPLE, frames);
    window = frames.count > 0 ? window : sample(top, syntax, LONGEST_FIRST_RECORD, frames);
    int records = Math.min(frames.count, SAMPLED_RECORDS);
    String where = Objects.requireNonNullElse(syntax.options().text(Option.WHERE), "");
    if (records == 0
        || (!where.contains("=")
            && !KeySpellings.mayDiffer(window.bytes, window.from, frames.ends[records - 1]))) {
      return NONE_KNOWN;
    }
    TreeParser parser = syntax.parser();
    Batch batch = new Batch();
    batch.load(syntax, window, window.from, frames, ScanPosition.ZERO);
    parser.tree.open(batch);
    Name all = new PathTrie(parser.notation, 0).everything.anyName();
    List<String> twins = new ArrayList<>();
    List<String> inWhere = new ArrayList<>();
    PathTree tree = parser.tree;
    for (int record = 0; record < Math.min(batch.size(), records); record++) {
      int root = parser.parse(batch, record, all, false);
      search(tree, root, new ArrayList<>(), twins);
      for (int member = tree.firstChild(root);
          member != NONE && tree.kind(root) == ValueKind.OBJECT;
          member = tree.nextSibling(member)) {
        if (where.contains(tree.name(member))) {
          inWhere.add(tree.name(member));
        }
      }
    }
    return new TopKeys(twins, inWhere);
  }

  private static Window sample(Preamble top, PathSyntax syntax, int size, Frames out) {
    Window window = top.peekReady(size + 1);
    int limit = Math.min(window.limit(), window.from + size);
    out.clear();
    syntax
        .scanner()
        .scan(
            new ScanRequest(
                window.bytes, window.from, limit, limit, window.ended() && limit == window.to),
            out);
    return window;
  }

  private static void search(PathTree tree, int node, List<String> parents, List<String> found) {
    Map<String, String> byFolded = new HashMap<>();
    for (int child = tree.firstChild(node); child != NONE; child = tree.nextSibling(child)) {
      if (tree.kind(node) == ValueKind.ARRAY) {
        search(tree, child, parents, found);
        continue;
      }
      String key = tree.name(child);
      String twin = byFolded.putIfAbsent(FieldNames.folded(key), key);
      if (twin != null && !twin.equals(key)) {
        found.addAll(List.of(place(parents, twin), place(parents, key)));
      }
      parents.add(key);
      search(tree, child, parents, found);
      parents.remove(parents.size() - 1);
    }
  }

  /** Whether this key is a twin, in the objects that these names lead to. */
  boolean isTwin(List<String> parents, String key) {
    return !twins.isEmpty() && twins.contains(place(parents, key));
  }

  /** Whether a record has this key, which stands in {@code where}. */
  boolean has(String key) {
    return inWhere.contains(key);
  }

  private static String place(List<String> parents, String key) {
    return parents.stream().map(FieldNames::folded).collect(Collectors.joining(".")) + "\0" + key;
  }

  public void write(Wire.Writer out) {
    out.texts(twins).texts(inWhere);
  }

  public static TopKeys read(Wire.Reader in) {
    return new TopKeys(in.texts(), in.texts());
  }
}
