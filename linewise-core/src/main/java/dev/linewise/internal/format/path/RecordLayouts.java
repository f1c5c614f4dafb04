package dev.linewise.internal.format.path;

import static java.util.Objects.requireNonNull;

import dev.linewise.internal.bytes.Literal;
import dev.linewise.internal.bytes.Words;
import dev.linewise.internal.column.Frames;
import dev.linewise.internal.column.ValueKind;
import dev.linewise.internal.format.KnownLayouts;
import dev.linewise.internal.problem.ProblemException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Finds the values of records whose layout is known, with no parser. That is about twice as fast,
 * and serves most queries on most files. Any other record is left to the parser.
 *
 * <p>A layout is a run of fixed bytes and of slots where values stand. The record {@code <r
 * id="7"><t>a</t><t>b</t></r>} teaches four transitions: {@code <r id="} from the start to the slot
 * of the id, {@code "><t>} from there to that of a t, {@code </t><t>} from a t to a t again, and
 * {@code </t></r>} from a t to the end. Such transitions make a graph, in which an optional member
 * is a fork and an array a loop. A {@link State} is all that is open at a slot, so any transitions
 * that join there make a record that is as well formed as those they were learned from.
 */
public final class RecordLayouts implements KnownLayouts {
  /** How a value is set off from the bytes around it. */
  public enum Slot {
    /** A JSON string or key, or an attribute's value. */
    QUOTED,
    /** A JSON number or word. */
    BARE,
    /** All that is in an element which has no child elements. */
    CONTENT,
    /** The text of an element that closes itself. */
    EMPTY;

    private static final Slot[] ALL = values();

    /** From 1, so that no cell with a value is 0. */
    @SuppressWarnings("EnumOrdinal") // codes never leave the process
    private final int code = ordinal() + 1;

    static Slot of(int code) {
      return ALL[code - 1];
    }
  }

  /** What a {@link TreeParser} must offer. It has the record open during these calls. */
  public interface Values {
    /**
     * Where the value in a slot that is not bare ends, if it is plain text. Else the first place in
     * it that is not, with all bits flipped.
     */
    int endOfPlain(byte[] bytes, int at, Slot slot);

    /**
     * Checks the rest of a value from such a place on, and returns where it ends. It throws for
     * what is no value.
     */
    int endOfEscaped(byte[] bytes, int at, int from, Slot slot);

    /** Where a number or a word ends; the limit if there is none. */
    default int endOfBare(byte[] bytes, int at) {
      return at;
    }

    /** Whether a value that is not plain may hold line ends. */
    boolean spansLines();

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
    final int lineEnds;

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

    /**
     * The number of its steps in the tree, else -1. Only the transitions of nested fields have any.
     */
    final int steps;

    /** The transition to try if this one does not fit. */
    private @Nullable Transition otherwise;

    /** Whether there is nothing to note on the way to its slot. */
    private final boolean plain;

    Transition(
        byte[] text,
        int lineEnds,
        @Nullable Slot slot,
        State to,
        long labels,
        int field,
        boolean startsRow,
        int steps) {
      super(text, false);
      this.text = text;
      this.lineEnds = lineEnds;
      this.slot = slot;
      this.to = to;
      this.labels = labels;
      this.field = field;
      this.startsRow = startsRow;
      this.steps = steps;
      plain =
          labels == 0 && !startsRow && slot != null && slot != Slot.EMPTY && field < 0 && steps < 0;
    }
  }

  final State start = new State();

  /** The bits of the trie nodes at and under the exploded path, which each row enters anew. */
  long labelsInRow;

  final boolean loneCr;
  private TreeStep[] allSteps = {};
  private int stepCount;
  private int lineEnds;
  private final TreeParser parser;
  private final Values values;

  /** For each field: whether it is under the exploded path. */
  private final boolean[] ofRow;

  RecordLayouts(TreeParser parser, Values values, boolean[] ofRow, boolean loneCr) {
    this.loneCr = loneCr;
    this.parser = parser;
    this.values = values;
    this.ofRow = ofRow;
  }

  LayoutMatches newMatches() {
    return new LayoutMatches(this, ofRow.length);
  }

  /** Returns the number by which {@link #steps} finds a chain of steps. */
  int addSteps(TreeStep first) {
    if (stepCount == allSteps.length) {
      allSteps = Arrays.copyOf(allSteps, 2 * stepCount + 8);
    }
    allSteps[stepCount] = first;
    return stepCount++;
  }

  TreeStep steps(int number) {
    return allSteps[number];
  }

  @Override
  public int read(byte[] bytes, int from, int limit, Frames out) {
    if (out.details == null) {
      LayoutMatches empty =
          out.formerDetails() instanceof LayoutMatches used && used.owner == this
              ? used
              : newMatches();
      empty.clear();
      out.details = empty;
    }
    // The record's size is not known yet, so it gets no allowance for entities.
    return read(bytes, from, limit, 0, (LayoutMatches) out.details);
  }

  @Override
  public int lineEnds() {
    return lineEnds;
  }

  /** Adds the record at a place to the matches and returns its end, or {@link #UNKNOWN}. */
  int read(byte[] bytes, int from, int limit, int size, LayoutMatches matches) {
    parser.open(bytes, limit, size);
    int end;
    try {
      end = follow(bytes, from, matches);
    } catch (ProblemException leftToTheParser) {
      end = UNKNOWN;
    }
    parser.close(bytes);
    if (end == UNKNOWN || end - from > LayoutMatches.LONGEST_RECORD) {
      matches.dropRows();
      return UNKNOWN;
    }
    matches.addRecord(from, end);
    return end;
  }

  private int follow(byte[] bytes, int from, LayoutMatches matches) {
    int at = from;
    long entered = 0;
    int lines = 0;
    int firstRow = matches.addRow();
    int row = LayoutMatches.FULL;
    Transition transition = firstRow == LayoutMatches.FULL ? null : start.first;
    while (transition != null) {
      if (!transition.isAt(bytes, at)) {
        transition = transition.otherwise;
        continue;
      }
      int value = at + transition.length();
      Slot slot = transition.slot;
      int end =
          slot == Slot.BARE
              ? values.endOfBare(bytes, value)
              : slot == null || slot == Slot.EMPTY ? value : values.endOfPlain(bytes, value, slot);
      at = end;
      if (end < 0) {
        at = values.endOfEscaped(bytes, value, ~end, requireNonNull(slot));
        end = ~at;
        lines += values.spansLines() ? Words.countLineEnds(bytes, value, at, loneCr) : 0;
      }
      lines += transition.lineEnds;
      if (!transition.plain) {
        if (transition.startsRow) {
          entered &= ~labelsInRow;
          row = row == LayoutMatches.FULL ? firstRow : matches.addRow();
          if (row == LayoutMatches.FULL) {
            break;
          }
        }
        if ((entered & transition.labels) != 0) {
          break;
        }
        entered |= transition.labels;
        if (transition.steps >= 0
            && !matches.addToTrail(
                transition.steps, LayoutMatches.cell(value, end, slot == null ? 0 : slot.code))) {
          break;
        }
        if (slot == null) {
          lineEnds = lines;
          return end;
        }
        int field = transition.field;
        if (field >= 0) {
          matches.cells[(ofRow[field] ? row : firstRow) + field] =
              LayoutMatches.cell(value, end, slot.code);
        }
      }

      transition = transition.to.first;
    }
    return UNKNOWN;
  }
}
