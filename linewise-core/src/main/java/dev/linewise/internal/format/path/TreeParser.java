package dev.linewise.internal.format.path;

import static dev.linewise.internal.column.Tree.NONE;

import dev.linewise.internal.bytes.Bytes;
import dev.linewise.internal.column.Batch;
import dev.linewise.internal.column.ValueKind;
import dev.linewise.internal.problem.ProblemException;
import dev.linewise.internal.problem.Texts;

/** Checks all of a record, and adds the nodes that are wanted to a tree. One thread uses it. */
public abstract class TreeParser {
  /** The most levels of objects, arrays or elements in a record. */
  static final int MAX_DEPTH = 1000;

  private static final int LONGEST_EXCERPT = 20;

  protected final PathTree tree;
  final PathNotation notation;

  /** The end of the record. While it is parsed, a NUL stands there. */
  protected int limit;

  private byte afterRecord;

  protected TreeParser(PathTree tree, PathNotation notation) {
    this.tree = tree;
    this.notation = notation;
  }

  /**
   * Reads the record that starts at {@code from} into its node.
   *
   * @throws ProblemException if it is bad
   */
  protected abstract void parse(byte[] bytes, int from, Name record, int node);

  /** Where the name ends that starts here, in the first tag of a record that has tags. */
  protected int endOfTagName(byte[] bytes, int from) {
    return from;
  }

  /** Prepares for a record of this many bytes. */
  protected void begin(int size) {}

  /** Returns the node of a row's record; {@link Tree#NONE} if it is or has now been rejected. */
  final int parse(Batch batch, int row, Name record, boolean keepOthers) {
    if (batch.isRejected(row)) {
      return NONE;
    }
    byte[] bytes = batch.bytes();
    open(bytes, batch.end(row), batch.end(row) - batch.start(row));
    try {
      int node = tree.addRoot(record.label, keepOthers);
      parse(bytes, batch.start(row), record, node);
      close(bytes);
      return node;
    } catch (ProblemException e) {
      close(bytes);
      batch.reject(row, e.problem());
      return NONE;
    }
  }

  /**
   * Puts a NUL after a record of this size. JSON and XML allow none, so loops end there without a
   * test.
   */
  final void open(byte[] bytes, int to, int size) {
    limit = to;
    afterRecord = bytes[to];
    bytes[to] = 0;
    begin(size);
  }

  final void close(byte[] bytes) {
    bytes[limit] = afterRecord;
  }

  /** Sets a node's value, unless the node is {@link Tree#NONE}. */
  protected final void set(int node, ValueKind kind, int start, int end, boolean escaped) {
    if (node != NONE) {
      tree.set(node, kind, start, end, escaped);
    }
  }

  protected static void checkDepth(int depth) {
    if (depth > MAX_DEPTH) {
      throw ProblemException.malformed("the record is nested more than " + MAX_DEPTH + " deep", "");
    }
  }

  protected static int skipSpace(byte[] bytes, int from) {
    int at = from;
    while (bytes[at] <= ' ' && Bytes.isSpace(bytes[at])) {
      at++;
    }
    return at;
  }

  /** The record's text from a place on, cut short and quoted for a message. */
  protected final String excerpt(byte[] bytes, int at) {
    int end = Math.min(limit, at + LONGEST_EXCERPT);
    while (end < limit && end > at && (bytes[end] & 0xc0) == 0x80) {
      end--;
    }
    return "'" + Texts.printable(Bytes.string(bytes, at, end)) + (end < limit ? "...'" : "'");
  }
}
