package dev.linewise.internal.format.path;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import dev.linewise.internal.bytes.Bytes;
import dev.linewise.internal.bytes.Words;
import dev.linewise.internal.column.Batch;
import dev.linewise.internal.column.Column;
import dev.linewise.internal.column.Tree;
import dev.linewise.internal.column.ValueKind;

/** A tree that can also hold arrays which are not in the record, but gathered by a path. */
public abstract class PathTree extends Tree {
  private static final byte[] NULL = "null".getBytes(UTF_8);

  /** So small a tree stays in the nearest cache. */
  private static final int CLEARED_AT = 2048;

  private final Column scratch = new Column();

  protected PathTree() {
    scratch.reserveSlices(1);
  }

  /** Like {@link #unescape}, for a node that the parser made. */
  protected abstract void unescapeParsed(int node, boolean withChildren);

  /** Adds the node of a record. Unless {@code keepOthers}, it may forget earlier records. */
  final int addRoot(int label, boolean keepOthers) {
    if (!keepOthers && size() > CLEARED_AT) {
      clear();
    }

    return add(NONE, label, 0, 0);
  }

  /** Whether an element has more than white space beside its child elements. */
  final boolean hasOwnText(int element) {
    Batch batch = batch();
    int free = batch.free();
    ownText(element, scratch, 0);
    batch.appended(free);
    return Bytes.skipSpace(batch.bytes(), scratch.starts[0], scratch.ends[0]) < scratch.ends[0];
  }

  /** An array to {@link #addCopy add copies} to. Its text is JSON. */
  final int addArray() {
    int array = add(NONE, 0, 0, 0);
    set(array, ValueKind.ARRAY, 0, 0, true);
    return array;
  }

  @Override
  protected final void unescape(int node, boolean withChildren) {
    if (kind(node) == ValueKind.ARRAY) {
      appendJson(node);
    } else {
      unescapeParsed(node, withChildren);
    }
  }

  private void appendJson(int node) {
    Batch batch = batch();
    ValueKind kind = kind(node);
    if (kind == ValueKind.NULL) {
      batch.append(NULL, 0, NULL.length);
    } else if (kind == ValueKind.TEXT) {
      batch.append(batch.bytes(), start(node) - 1, end(node) + 1);
    } else if (kind == ValueKind.ELEMENT || kind == ValueKind.ATTRIBUTE) {
      appendQuoted(node);
    } else if (start(node) < end(node)) {
      batch.append(batch.bytes(), start(node), end(node));
    } else {
      append('[');
      for (int entry = firstChild(node); entry != NONE; entry = nextSibling(entry)) {
        appendJson(entry);
        if (nextSibling(entry) != NONE) {
          append(',');
        }
      }
      append(']');
    }
  }

  private void appendQuoted(int node) {
    Batch batch = batch();
    append('"');
    int start = batch.free();
    text(node, scratch, 0);
    int from = scratch.starts[0];
    int to = scratch.ends[0];
    byte[] text = batch.bytes();
    if (Words.indexOfControlOr(text, from, to, '"', '\\') < to) {
      text = JsonStringEncoder.getInstance().quoteAsUTF8(Bytes.string(text, from, to));
      from = 0;
      to = text.length;
    }
    // An unescaped text was put right here, and is now written over.
    batch.appended(start);
    batch.append(text, from, to);
    append('"');
  }

  private void append(char punctuation) {
    Batch batch = batch();
    batch.reserve(1)[batch.free()] = (byte) punctuation;
    batch.appended(batch.free() + 1);
  }
}
