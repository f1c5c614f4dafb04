package dev.linewise.internal.column;

import dev.linewise.internal.bytes.Bytes;
import java.util.Arrays;

/**
 * Parsed JSON or XML records of one batch, as nodes in one reused array. A node is a number, and
 * its name and value are slices of the batch that are unescaped only on demand.
 *
 * <p>An object's members have names, and an array's elements have none. An XML element's children
 * are its attributes, then its elements.
 */
public abstract class Tree {
  /**
   * In place of a node. It has no children and no siblings, and its kind is {@link ValueKind#NULL}.
   */
  public static final int NONE = 0;

  // A node is the index of the first of these.
  private static final int HEAD = 0;
  private static final int NAME_START = 1;
  private static final int NAME_END = 2;
  private static final int START = 3;
  private static final int END = 4;
  private static final int FIRST_CHILD = 5;
  private static final int LAST_CHILD = 6;
  private static final int NEXT_SIBLING = 7;
  private static final int SLOTS = 8;

  // The head holds a kind, a flag and a label.
  private static final int KIND_BITS = 7;
  private static final int ESCAPED = 8;
  private static final int LABEL_SHIFT = 4;

  private static final int FIRST_SIZE = 64 * SLOTS;
  private static final int LARGEST_KEPT = 4 << 20;

  private int[] nodes = new int[FIRST_SIZE];
  private int size = SLOTS;
  private Batch batch = new Batch();

  /** Appends to the batch what an escaped value stands for, with or without its child elements. */
  protected abstract void unescape(int node, boolean withChildren);

  /** The batch that the slices lie in. */
  public final Batch batch() {
    return batch;
  }

  public final ValueKind kind(int node) {
    return ValueKind.of(nodes[node + HEAD] & KIND_BITS);
  }

  public final int firstChild(int node) {
    return nodes[node + FIRST_CHILD];
  }

  public final int nextSibling(int node) {
    return nodes[node + NEXT_SIBLING];
  }

  /** Whether an element holds other elements. They come after its attributes. */
  public final boolean hasChildElements(int node) {
    return kind(nodes[node + LAST_CHILD]) == ValueKind.ELEMENT;
  }

  /** Where the name is as written, without quotes. */
  public final int nameStart(int node) {
    return nodes[node + NAME_START];
  }

  public final int nameEnd(int node) {
    return nodes[node + NAME_END];
  }

  public String name(int node) {
    return Bytes.string(batch.bytes(), nameStart(node), nameEnd(node));
  }

  /** Whether {@link #name} is this UTF-8 text. */
  public boolean hasName(int node, byte[] name) {
    return Arrays.equals(batch.bytes(), nameStart(node), nameEnd(node), name, 0, name.length);
  }

  /** Where the value is as written, without the quotes or tags around it. */
  public final int start(int node) {
    return nodes[node + START];
  }

  public final int end(int node) {
    return nodes[node + END];
  }

  /**
   * Makes a node's text the value of a row: JSON as written for an object or array, all the text
   * inside an element, and missing for null. It may append to the batch.
   */
  public final void text(int node, Column column, int row) {
    text(node, true, column, row);
  }

  /** Sets a row to a node's text, without the text that is inside an element's child elements. */
  public final void ownText(int node, Column column, int row) {
    text(node, false, column, row);
  }

  private void text(int node, boolean withChildren, Column column, int row) {
    int head = nodes[node + HEAD];
    int kind = head & KIND_BITS;
    if (kind == ValueKind.NULL.code) {
      column.setMissing(row);
    } else if ((head & ESCAPED) == 0) {
      column.set(row, nodes[node + START], nodes[node + END]);
    } else {
      int start = batch.free();
      unescape(node, withChildren);
      column.set(row, start, batch.free());
    }
    column.setKind(row, kind);
  }

  /** What the parser noted about the node's name. */
  public final int label(int node) {
    return nodes[node + HEAD] >>> LABEL_SHIFT;
  }

  /** Forgets all nodes, and moves to a batch. */
  public final void open(Batch next) {
    batch = next;
    if (nodes.length > LARGEST_KEPT) {
      nodes = new int[FIRST_SIZE];
    }
    clear();
  }

  /** Grows with the number of nodes, which are in the order they were added. */
  public final int size() {
    return size;
  }

  /**
   * Forgets the nodes that were added since it had this size. No other may have them as children.
   */
  public final void truncate(int earlierSize) {
    size = earlierSize;
  }

  public final void clear() {
    size = SLOTS;
  }

  /**
   * Adds a node after the other children of its parent, if it has one. It is null until it is set.
   */
  public final int add(int parent, int label, int nameStart, int nameEnd) {
    return append(parent, label << LABEL_SHIFT, nameStart, nameEnd);
  }

  /** Adds a node with no label, and sets it. */
  public final int addValue(
      int parent, int nameStart, int nameEnd, ValueKind kind, int start, int end, boolean escaped) {
    int node = append(parent, kind.code | (escaped ? ESCAPED : 0), nameStart, nameEnd);
    nodes[node + START] = start;
    nodes[node + END] = end;
    return node;
  }

  private int append(int parent, int head, int nameStart, int nameEnd) {
    int node = size;
    if (node == nodes.length) {
      nodes = Arrays.copyOf(nodes, grown(node));
    }
    int[] all = nodes;
    size = node + SLOTS;
    all[node + HEAD] = head;
    all[node + NAME_START] = nameStart;
    all[node + NAME_END] = nameEnd;
    all[node + FIRST_CHILD] = NONE;
    all[node + LAST_CHILD] = NONE;
    all[node + NEXT_SIBLING] = NONE;
    if (parent != NONE) {
      int last = all[parent + LAST_CHILD];
      all[last == NONE ? parent + FIRST_CHILD : last + NEXT_SIBLING] = node;
      all[parent + LAST_CHILD] = node;
    }
    return node;
  }

  public final void setName(int node, int start, int end) {
    nodes[node + NAME_START] = start;
    nodes[node + NAME_END] = end;
  }

  /** Sets a node's value, once. One that is not {@code escaped} is its own text. */
  public final void set(int node, ValueKind kind, int start, int end, boolean escaped) {
    int[] all = nodes;
    all[node + HEAD] |= kind.code | (escaped ? ESCAPED : 0);
    all[node + START] = start;
    all[node + END] = end;
  }

  /** Gives a parent one more child, which has the name, value and children of another node. */
  public final void addCopy(int parent, int node) {
    int copy = add(parent, 0, 0, 0);
    System.arraycopy(nodes, node, nodes, copy, NEXT_SIBLING);
  }

  /** Doubling a large array would take three times its memory for a moment. */
  private static int grown(int length) {
    return Math.addExact(length, length <= LARGEST_KEPT ? length : length / 4 / SLOTS * SLOTS);
  }
}
