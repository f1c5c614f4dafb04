package dev.linewise.internal.format.path;

import dev.linewise.internal.bytes.Literal;
import dev.linewise.internal.column.Batch;
import dev.linewise.internal.column.Column;
import dev.linewise.internal.column.ValueKind;
import dev.linewise.internal.problem.ProblemException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Reads records whose layout is known straight into columns, with no tree. That is about twice as
 * fast, and serves most queries on most files. Any other record is left to the parser.
 *
 * <p>A layout is a run of fixed bytes and of slots where values stand. The record {@code <r
 * id="7"><t>a</t><t>b</t></r>} teaches four transitions: {@code <r id="} from the start to the slot
 * of the id, {@code "><t>} from there to that of a t, {@code </t><t>} from a t to a t again, and
 * {@code </t></r>} from a t to the end. Such transitions make a graph, in which an optional member
 * is a fork and an array a loop. A {@link State} is all that is open at a slot, so any transitions
 * that join there make a record that is as well formed as those they were learned from.
 */
public final class RecordLayouts {
  /** How a value is set off from the bytes around it. */
  public enum Slot {
    /** A JSON string or key, or an attribute's value. */
    QUOTED,
    /** A JSON number or word. */
    BARE,
    /** All that is in an element which has no child elements. */
    CONTENT,
    /** The text of an element that closes itself. */
    EMPTY
  }

  /** What a {@link TreeParser} must offer. It has the record open during these calls. */
  public interface Values {
    /**
     * Checks the value in a slot. Returns where it ends, with all bits flipped if it must be
     * unescaped. For what is no such value it throws, or returns the record's end.
     */
    int endOfValue(byte[] bytes, int at, Slot slot);

    ValueKind kindOfValue(byte[] bytes, int at, Slot slot);
  }

  /** Where a record stands after a slot, or at its start. */
  static final class State {
    final List<Transition> transitions = new ArrayList<>(1);
    private @Nullable Transition first;

    /** Chains the transitions in their order, which is quicker to follow than the list. */
    void link() {
      first = null;
      for (int i = transitions.size() - 1; i >= 0; i--) {
        transitions.get(i).otherwise = first;
        first = transitions.get(i);
      }
    }
  }

  /** Fixed bytes, and the slot that they lead to. */
  static final class Transition extends Literal {
    final byte[] text;

    /** Null at the end of a record. */
    final @Nullable Slot slot;

    final State to;

    /**
     * A bit for the label of each trie node that the transition enters. A record that enters one
     * twice is left to the parser.
     */
    final long labels;

    /** The field whose value is in the slot, else -1. */
    final int field;

    /** Whether a value of the exploded path starts on the transition. */
    final boolean startsRow;

    /** The transition to try if this one does not fit. */
    private @Nullable Transition otherwise;

    Transition(
        byte[] text, @Nullable Slot slot, State to, long labels, int field, boolean startsRow) {
      super(text, false);
      this.text = text;
      this.slot = slot;
      this.to = to;
      this.labels = labels;
      this.field = field;
      this.startsRow = startsRow;
    }
  }

  final State start = new State();

  /** The bits of the trie nodes at and under the exploded path, which each row enters anew. */
  long labelsInRow;

  private final TreeParser parser;
  private final Values values;
  private final RowMaker rows;

  // For each value in this record that must be unescaped: its field and row, and its kind.
  private int[] escaped = new int[2];
  private ValueKind[] escapedKinds = new ValueKind[1];
  private int escapedCount;

  RecordLayouts(TreeParser parser, Values values, RowMaker rows) {
    this.parser = parser;
    this.values = values;
    this.rows = rows;
  }

  /** Makes the rows of a record that is not rejected; false if its layout is not known. */
  boolean read(Batch batch, int record) {
    byte[] bytes = batch.bytes();
    int from = batch.start(record);
    int row = rows.addEmpty(record);
    escapedCount = 0;
    parser.open(bytes, from, batch.end(record));
    boolean known;
    try {
      known = follow(bytes, from, record, row);
    } catch (ProblemException leftToTheParser) {
      known = false;
    }
    parser.close(bytes);
    if (!known) {
      rows.takeBack(row);
      return false;
    }
    if (escapedCount > 0) {
      unescape();
    }
    rows.spreadFrom(row);
    return true;
  }

  private boolean follow(byte[] bytes, int from, int record, int firstRow) {
    int at = from;
    long entered = 0;
    int row = -1;
    for (Transition transition = start.first; transition != null; ) {
      if (!transition.isAt(bytes, at)) {
        transition = transition.otherwise;
        continue;
      }
      at += transition.length();
      if (transition.startsRow) {
        entered &= ~labelsInRow;
        row = row < 0 ? firstRow : rows.addEmpty(record);
      }
      if ((entered & transition.labels) != 0) {
        return false;
      }
      entered |= transition.labels;
      Slot slot = transition.slot;
      if (slot == null) {
        return at == parser.limit;
      }
      int end = values.endOfValue(bytes, at, slot);
      if (transition.field >= 0) {
        store(
            transition.field,
            rows.isOfRow(transition.field) ? row : firstRow,
            at,
            end,
            values.kindOfValue(bytes, at, slot));
      }
      at = end < 0 ? ~end : end;
      transition = transition.to.first;
    }
    return false;
  }

  private void store(int field, int row, int start, int end, ValueKind kind) {
    Column column = rows.columns[field];
    column.setKind(row, kind);
    if (end < 0) {
      column.set(row, start, ~end);
      noteEscaped(field, row, kind);
    } else if (kind != ValueKind.NULL) {
      column.set(row, start, end);
    }
  }

  private void noteEscaped(int field, int row, ValueKind kind) {
    if (escapedCount == escaped.length) {
      escaped = Arrays.copyOf(escaped, 2 * escapedCount);
      escapedKinds = Arrays.copyOf(escapedKinds, escapedCount);
    }
    escapedKinds[escapedCount / 2] = kind;
    escaped[escapedCount++] = field;
    escaped[escapedCount++] = row;
  }

  /** This waits until the record is closed, since appending may move the batch. */
  private void unescape() {
    PathTree tree = parser.tree;
    for (int i = 0; i < escapedCount; i += 2) {
      Column column = rows.columns[escaped[i]];
      int row = escaped[i + 1];
      int node = tree.addRoot(0, false);
      tree.set(node, escapedKinds[i / 2], column.starts[row], column.ends[row], true);
      tree.text(node, column, row);
    }
  }
}
