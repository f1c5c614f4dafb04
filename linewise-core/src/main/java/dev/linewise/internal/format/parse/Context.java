package dev.linewise.internal.format.parse;

import dev.linewise.internal.bytes.Bytes;
import dev.linewise.internal.bytes.Literal;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A context of an {@link Outline}, and the ways on from it that the parser has accepted. Those of a
 * file form a graph, in which a member that is optional is a fork and an array is a loop.
 */
final class Context {
  /** What a context was reached by. */
  enum Kind {
    WORD,
    HOLE,
    KEPT_HOLE,
    EDGE,
    END
  }

  /** Fixed bytes, which lead to the next hole or to the end of a record. */
  static final class Way {
    final byte[] text;
    final Literal literal;
    final byte last;
    final Context to;

    /** The way to try if this one does not fit. */
    @Nullable Way otherwise;

    Way(byte[] text, Context to) {
      this.text = text;
      this.to = to;
      literal = new Literal(text, false);
      last = text.length == 0 ? 0 : text[text.length - 1];
    }
  }

  /** Ways are tried one by one. */
  private static final int MOST_WAYS = 64;

  private static final int OBJECT_BYTES = 200;

  final Kind kind;

  /** A hole's number among the kept ones and the edges. Any other borrows the next one's. */
  final int slot;

  @Nullable Way firstWay;

  /** Set where a record ends. */
  @Nullable Shape shape;

  private final Map<Object, Context> children = new HashMap<>(2);
  private final Context root;

  private int size;

  /** The start of a record, in a graph of its own. */
  Context() {
    root = this;
    slot = 0;
    kind = Kind.WORD;
  }

  private Context(Context parent, Kind kind) {
    this.kind = kind;
    root = parent.root;
    slot = parent.slot + (parent.kind == Kind.KEPT_HOLE || parent.kind == Kind.EDGE ? 1 : 0);
  }

  /** Roughly how many bytes of heap the graph takes. */
  int graphSize() {
    return root.size;
  }

  Context then(String word) {
    return child(word, Kind.WORD);
  }

  Context then(Kind next) {
    return child(next, next);
  }

  /** Ways keep the order they were met in, but that one goes before those it starts with. */
  void connect(byte[] text, Context to) {
    Way before = null;
    Way way = firstWay;
    int passed = 0;
    for (; way != null && !Bytes.startsWith(text, 0, text.length, way.text); way = way.otherwise) {
      before = way;
      passed++;
    }
    if (passed >= MOST_WAYS || (way != null && way.text.length == text.length)) {
      return;
    }
    Way added = new Way(text, to);
    added.otherwise = way;
    if (before == null) {
      firstWay = added;
    } else {
      before.otherwise = added;
    }
    root.size += OBJECT_BYTES + 3 * text.length;
  }

  private Context child(Object key, Kind next) {
    Context child = children.get(key);
    if (child == null) {
      child = new Context(this, next);
      children.put(key, child);
      root.size += OBJECT_BYTES + (key instanceof String word ? word.length() : 0);
    }
    return child;
  }
}
