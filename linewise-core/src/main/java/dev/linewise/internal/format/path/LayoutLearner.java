package dev.linewise.internal.format.path;

import static dev.linewise.internal.column.Tree.NONE;

import dev.linewise.internal.bytes.Bytes;
import dev.linewise.internal.bytes.Words;
import dev.linewise.internal.column.ValueKind;
import dev.linewise.internal.format.path.RecordLayouts.Slot;
import dev.linewise.internal.format.path.RecordLayouts.State;
import dev.linewise.internal.format.path.RecordLayouts.Transition;
import dev.linewise.internal.format.path.TreeStep.Action;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Adds the layout of a good record to {@link RecordLayouts}, from its whole tree. It passes over
 * one in which a field is neither the value in one slot nor one node.
 */
final class LayoutLearner {
  private static final int LONGEST_RECORD = 16 << 10;

  /** Transitions are tried one by one. */
  private static final int MOST_TRANSITIONS = 32;

  /** An object that has shown this many keys, of which no path wants any, has data for keys. */
  private static final int MOST_KEYS = 16;

  private static final int OBJECT_BYTES = 250;
  private static final int STEP_BYTES = 40;
  private static final int NO_FIELD = -1;

  /** All that is open at some point of a record: elements, attributes of this tag, keys, arrays. */
  private static final class Context {
    final State state = new State();
    final Map<String, Context> inner = new HashMap<>(2);
  }

  private final RecordLayouts layouts;
  private final PathTree tree;
  private final PathTrie trie;
  private final RowMaker rows;
  private final Context top = new Context();

  /** The number that the exploded path has among the fields. */
  private final int exploded;

  /** Roughly how many more bytes of heap the graph may take. */
  private int room = 4 << 20;

  // The transition that is being gathered.
  private State from;
  private int textStart;
  private long labels;
  private boolean startsRow;
  private final List<TreeStep> steps = new ArrayList<>();

  /** How many nodes are open that belong to nested fields. */
  private int keptDepth;

  LayoutLearner(RecordLayouts layouts, PathTree tree, PathTrie trie, RowMaker rows, int exploded) {
    this.layouts = layouts;
    this.tree = tree;
    this.trie = trie;
    this.rows = rows;
    this.exploded = exploded;
    from = layouts.start;
  }

  boolean hasRoomFor(int recordSize) {
    return room > 0 && recordSize <= LONGEST_RECORD;
  }

  /**
   * Returns false at a part that cannot be learned. The transitions before it stay, since other
   * records may share them.
   */
  boolean learn(int root, TrieNode wanted, int start, int end) {
    from = layouts.start;
    textStart = start;
    labels = 0;
    startsRow = false;
    steps.clear();
    keptDepth = 0;
    ValueKind kind = tree.kind(root);
    return (kind == ValueKind.OBJECT || kind == ValueKind.ARRAY || kind == ValueKind.ELEMENT)
        && visit(root, wanted, inner(top, tree.name(root)), false, false, false)
        && addTransition(end, end, null, top, NO_FIELD);
  }

  /** {@code keyIsSlot} says that the node's name has been passed as a slot. */
  private boolean visit(
      int node,
      TrieNode asked,
      Context context,
      boolean inRow,
      boolean inArray,
      boolean keyIsSlot) {
    TrieNode wanted = asked == trie.everything ? trie.nothing : asked;
    ValueKind kind = tree.kind(node);
    int field = NO_FIELD;
    boolean isExploded = false;
    for (int ending : wanted.endingFields) {
      if (!trie.endsOnlyAt(ending, wanted.label) || (ending != exploded && field != NO_FIELD)) {
        return false;
      }
      isExploded |= ending == exploded;
      field = ending == exploded ? field : ending;
    }
    boolean ofRow = inRow || isExploded;
    if (field != NO_FIELD && rows.isOfRow(field) != ofRow) {
      return false;
    }
    // The elements of an exploded array are the values of a field that ends there.
    boolean isNested =
        field != NO_FIELD
            && rows.columns[field].wantsNodes
            && !(isExploded && kind == ValueKind.ARRAY);
    // Nothing depends on how many values such a field has, or on what is inside them.
    boolean isWhole = isNested && !isExploded && !wanted.namesChildren();
    if (wanted.label != 0 && !enter(kind, wanted.label, isExploded, isWhole, inRow, inArray)) {
      return false;
    }
    int slotField = isNested ? NO_FIELD : field;
    if (keptDepth > 0 || isNested) {
      keptDepth++;
      if (!keyIsSlot) {
        steps.add(TreeStep.of(Action.OPEN, tree.nameStart(node), tree.nameEnd(node)));
      }
    }
    int nodeField = isNested ? field : NO_FIELD;
    return switch (kind) {
      case ARRAY ->
          visitElements(node, isWhole ? trie.nothing : wanted, inner(context, "["), inRow)
              && finish(node, nodeField);
      case OBJECT ->
          slotField == NO_FIELD
              && visitMembers(node, wanted, context, ofRow)
              && finish(node, nodeField);
      case ELEMENT -> visitElement(node, wanted, context, ofRow, slotField, nodeField);
      case TEXT, ATTRIBUTE -> addSlot(node, Slot.QUOTED, context, slotField, nodeField);
      case NUMBER, BOOLEAN, NULL -> addSlot(node, Slot.BARE, context, slotField, nodeField);
    };
  }

  /** Notes where the value starts of a node that has children. */
  private void start(int node) {
    if (keptDepth > 0) {
      steps.add(TreeStep.of(Action.START, tree.start(node), tree.start(node)));
    }
  }

  /** Notes the end of a node that has children, and returns true. */
  private boolean finish(int node, int field) {
    if (keptDepth > 0) {
      keptDepth--;
      steps.add(
          new TreeStep(
              Action.FINISH, tree.end(node), tree.end(node), tree.kind(node), field, null));
    }
    return true;
  }

  /**
   * Notes that the transition enters a trie node. Only the exploded one, and an element that is
   * taken whole, may have several values.
   */
  private boolean enter(
      ValueKind kind,
      int label,
      boolean isExploded,
      boolean isWhole,
      boolean inRow,
      boolean inArray) {
    boolean mayRepeat = kind == ValueKind.ELEMENT ? isExploded || isWhole : isExploded && inArray;
    long bit = mayRepeat ? 0 : 1L << label;
    if (label >= Long.SIZE
        || (labels & bit) != 0
        || (kind == ValueKind.ARRAY && !isWhole && (!isExploded || inArray))) {
      return false;
    }
    if (isExploded && kind != ValueKind.ARRAY) {
      if (startsRow || (labels & layouts.labelsInRow) != 0) {
        return false;
      }
      startsRow = true;
      if (rows.hasNodes()) {
        steps.add(TreeStep.of(Action.NEXT_ROW, 0, 0));
      }
    }
    labels |= bit;
    layouts.labelsInRow |= inRow ? bit : 0;
    return true;
  }

  private boolean visitElements(int array, TrieNode wanted, Context context, boolean inRow) {
    start(array);
    int element = tree.firstChild(array);
    while (element != NONE && visit(element, wanted, context, inRow, true, false)) {
      element = tree.nextSibling(element);
    }
    return element == NONE;
  }

  private boolean visitMembers(int object, TrieNode wanted, Context context, boolean inRow) {
    start(object);
    for (int member = tree.firstChild(object); member != NONE; member = tree.nextSibling(member)) {
      String key = tree.name(member);
      boolean isData = !wanted.namesChildren() && context.inner.size() >= MOST_KEYS;
      if (isData && !addKeySlot(member, inner(context, "key"))) {
        return false;
      }
      if (!visit(
          member,
          wanted.child(key),
          inner(context, isData ? "value" : "." + key),
          inRow,
          false,
          isData)) {
        return false;
      }
    }
    return true;
  }

  private boolean visitElement(
      int element, TrieNode wanted, Context context, boolean inRow, int field, int nodeField) {
    int child = tree.firstChild(element);
    byte[] bytes = tree.batch().bytes();
    for (Context inTag = context;
        tree.kind(child) == ValueKind.ATTRIBUTE;
        child = tree.nextSibling(child)) {
      String name = "@" + tree.name(child);
      inTag = inner(inTag, name + (char) bytes[tree.end(child)]);
      if (!visit(child, wanted.child(name), inTag, inRow, false, false)) {
        return false;
      }
    }
    if (child == NONE) {
      boolean closesItself = bytes[tree.end(element)] == '/';
      return (closesItself && field == NO_FIELD && keptDepth == 0)
          || addSlot(element, closesItself ? Slot.EMPTY : Slot.CONTENT, context, field, nodeField);
    } else if (field != NO_FIELD || tree.hasOwnText(element)) {
      return false;
    }
    start(element);
    for (; child != NONE; child = tree.nextSibling(child)) {
      String name = tree.name(child);
      if (!visit(child, wanted.child(name), inner(context, "<" + name), inRow, false, false)) {
        return false;
      }
    }
    return finish(element, nodeField);
  }

  /** The value is the text of {@code field}, and the node of {@code nodeField}. */
  private boolean addSlot(int node, Slot slot, Context context, int field, int nodeField) {
    if (keptDepth > 0) {
      keptDepth--;
      boolean isLeaf = !steps.isEmpty() && steps.get(steps.size() - 1).action() == Action.OPEN;
      TreeStep name = isLeaf ? steps.remove(steps.size() - 1) : TreeStep.of(Action.OPEN, 0, 0);
      steps.add(
          new TreeStep(
              isLeaf ? Action.LEAF : Action.FINISH_WITH_SLOT,
              name.from(),
              name.to(),
              slot == Slot.BARE ? null : tree.kind(node),
              nodeField,
              null));
    }
    return addTransition(
        tree.start(node), tree.end(node), slot, inner(context, slot.name()), field);
  }

  /**
   * Where keys are data, one transition with a slot for the key replaces those that each hold a
   * key.
   */
  private boolean addKeySlot(int member, Context context) {
    byte[] text = Arrays.copyOfRange(tree.batch().bytes(), textStart, tree.nameStart(member));
    from.transitions.removeIf(
        transition -> transition.text.length > text.length && startsWith(transition.text, text));
    if (keptDepth > 0) {
      steps.add(TreeStep.of(Action.OPEN_KEY, 0, 0));
    }
    return addTransition(
        tree.nameStart(member), tree.nameEnd(member), Slot.QUOTED, context, NO_FIELD);
  }

  private boolean addTransition(
      int slotStart, int slotEnd, @Nullable Slot slot, Context to, int field) {
    byte[] bytes = tree.batch().bytes();
    byte[] text = Arrays.copyOfRange(bytes, textStart, slotStart);
    // A transition goes before those that it starts with.
    int index = 0;
    while (index < from.transitions.size() && !startsWith(text, from.transitions.get(index).text)) {
      index++;
    }
    if (index == from.transitions.size() || from.transitions.get(index).text.length < text.length) {
      // What entities add to a record is limited, so they must be counted each time.
      if (from.transitions.size() == MOST_TRANSITIONS
          || Words.indexOf(bytes, textStart, slotStart, '&') < slotStart) {
        return false;
      }
      int lineEnds = Words.countLineEnds(bytes, textStart, slotStart, layouts.loneCr);
      TreeStep first = TreeStep.chain(steps, slotStart);
      int number = first == null ? -1 : layouts.addSteps(first);
      from.transitions.add(
          index, new Transition(text, lineEnds, slot, to.state, labels, field, startsRow, number));
      room -= OBJECT_BYTES + 3 * text.length + STEP_BYTES * steps.size();
    }
    from.link();
    from = to.state;
    textStart = slotEnd;
    labels = 0;
    startsRow = false;
    steps.clear();
    return true;
  }

  private Context inner(Context context, String step) {
    Context inner = context.inner.get(step);
    if (inner == null) {
      inner = new Context();
      context.inner.put(step, inner);
      room -= OBJECT_BYTES + step.length();
    }
    return inner;
  }

  private static boolean startsWith(byte[] text, byte[] start) {
    return Bytes.startsWith(text, 0, text.length, start);
  }
}
