package dev.linewise.internal.column.inference;

import dev.linewise.internal.bytes.Bytes;
import dev.linewise.internal.column.Batch;
import dev.linewise.internal.column.Column;
import dev.linewise.internal.column.MissingValues;
import dev.linewise.internal.column.Tree;
import dev.linewise.internal.column.ValueKind;
import dev.linewise.internal.column.value.Conversion;
import dev.linewise.internal.column.value.NameCache;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Adds the values of one field to its evidence. One thread uses it at a time. */
public final class EvidenceCollector {
  /** What the collectors of one field and of all inside it share. */
  private static final class Shared {
    /** A bound on the memory of evidence. */
    static final int MOST_COLLECTORS = 20 * Evidence.MOST_FIELDS;

    final Candidates.Parsers parsers;
    final MissingValues missing;
    final Column text = new Column();
    int collectors;
    boolean overflowed;

    /** The offset in the file of the batch's first byte. */
    long origin;

    Shared(Conversion conversion) {
      parsers = Candidates.Parsers.of(conversion);
      missing = conversion.missing();
      text.reserveSlices(1);
    }
  }

  private static final int LEFT_OUT = -1;

  private final Shared shared;
  private final Evidence evidence;
  private final boolean isRecord;
  private final boolean insideArray;
  private final List<EvidenceCollector> members = new ArrayList<>();
  private final Map<String, Integer> indexes = new HashMap<>();
  private @Nullable NameCache names;
  private @Nullable EvidenceCollector elements;
  private @Nullable EvidenceCollector mapValues;

  /** How many objects or elements this has taken apart. */
  private long visits;

  /**
   * The parent's {@link #visits} at this member's last value. The same count twice shows a repeat.
   */
  private long parentVisit;

  /** A record is never taken for a map. */
  public EvidenceCollector(Evidence evidence, Conversion conversion, boolean isRecord) {
    this(new Shared(conversion), evidence, isRecord, false);
  }

  private EvidenceCollector(
      Shared shared, Evidence evidence, boolean isRecord, boolean insideArray) {
    this.shared = shared;
    this.evidence = evidence;
    this.isRecord = isRecord;
    this.insideArray = insideArray;
    shared.collectors++;
  }

  /**
   * Takes the values that a column has in the first {@code count} of these rows. {@code isJson}
   * says that its slices have types of their own.
   */
  public void add(Batch batch, Column column, boolean isJson, int[] rows, int count) {
    Tree tree = column.wantsNodes ? column.tree : null;
    for (int i = 0; i < count && tree != null; i++) {
      // The rows that explode makes share their record's node.
      if (i == 0 || column.node(rows[i]) != column.node(rows[i - 1])) {
        add(tree, rows[i], column.node(rows[i]));
      }
    }
    if (tree == null && !column.numeric && evidence.rules.testsValues()) {
      addTexts(batch, column, isJson, rows, count);
    }
  }

  private void addTexts(Batch batch, Column column, boolean isJson, int[] rows, int count) {
    Candidates flat = evidence.flat;
    for (int i = 0; i < count && !flat.isSettled(); i++) {
      int row = rows[i];
      flat.add(
          shared.parsers,
          isJson ? column.kind(row) : null,
          batch.bytes(),
          column.starts[row],
          column.ends[row],
          batch.offset(row));
    }
  }

  /** Takes a node of a row's record. */
  public void add(Tree tree, int row, int node) {
    shared.origin = tree.batch().offset(row) - tree.batch().start(row);
    if (node != Tree.NONE) {
      add(tree, node);
    }
  }

  /** Whether fields were left out, as there are too many. */
  public boolean hasOverflowed() {
    return shared.overflowed;
  }

  private void add(Tree tree, int node) {
    ValueKind kind = tree.kind(node);
    long place = shared.origin + tree.start(node);
    evidence.firstPlace = Math.min(evidence.firstPlace, place);
    boolean isValue = true;
    switch (kind) {
      case NULL -> {}
      case ARRAY -> addElements(tree, node);
      case OBJECT -> {
        evidence.isObject = true;
        addMembers(tree, node);
        isValue = tree.firstChild(node) == Tree.NONE && !isRecord;
      }
      case ELEMENT -> {
        evidence.isXml = true;
        addMembers(tree, node);
        isValue =
            addElementText(tree, node, place) || (tree.firstChild(node) == Tree.NONE && !isRecord);
      }
      default -> {
        if (testsValues()) {
          tree.ownText(node, shared.text, 0);
          if (kind == ValueKind.ATTRIBUTE && isBlank(tree)) {
            evidence.flat.addBlankAttribute();
          }
          addText(tree, kind == ValueKind.ATTRIBUTE ? null : kind, place);
        }
      }
    }
    if (isValue) {
      // An element's own text follows its members.
      evidence.firstValuePlace = Math.min(evidence.firstValuePlace, shared.origin + tree.end(node));
    }
  }

  private boolean testsValues() {
    return evidence.rules.testsValues() && !evidence.flat.isSettled();
  }

  /** Returns whether the element has text of its own, unless that can no longer matter. */
  private boolean addElementText(Tree tree, int element, long place) {
    if (evidence.wasValue() && !testsValues()) {
      return false;
    }
    tree.ownText(element, shared.text, 0);
    boolean hasOwnText = !isBlank(tree);
    if (testsValues()) {
      evidence.flat.addElement(tree, element, hasOwnText);
      addText(tree, null, place);
    }
    return hasOwnText;
  }

  /** Whether the text that was taken last is blank. */
  private boolean isBlank(Tree tree) {
    Column text = shared.text;
    return Bytes.skipSpace(tree.batch().bytes(), text.starts[0], text.ends[0]) == text.ends[0];
  }

  private void addText(Tree tree, @Nullable ValueKind jsonKind, long place) {
    byte[] bytes = tree.batch().bytes();
    shared.missing.mark(bytes, shared.text, 0, 1);
    evidence.flat.add(
        shared.parsers, jsonKind, bytes, shared.text.starts[0], shared.text.ends[0], place);
  }

  private void addElements(Tree tree, int array) {
    if (elements == null) {
      evidence.elements =
          evidence.elements != null ? evidence.elements : new Evidence(evidence.rules);
      elements = new EvidenceCollector(shared, evidence.elements, false, true);
    }
    int first = tree.firstChild(array);
    evidence.holdsSeveral |=
        tree.nextSibling(first) != Tree.NONE || tree.kind(first) == ValueKind.ARRAY;
    for (int node = first; node != Tree.NONE; node = tree.nextSibling(node)) {
      elements.add(tree, node);
    }
  }

  private void addMembers(Tree tree, int parent) {
    visits++;
    for (int node = tree.firstChild(parent); node != Tree.NONE; node = tree.nextSibling(node)) {
      if (evidence.mapValues != null) {
        mapValues =
            mapValues != null
                ? mapValues
                : new EvidenceCollector(shared, evidence.becomeMap(), false, insideArray);
        mapValues.add(tree, node);
        continue;
      }
      names = names != null ? names : new NameCache(evidence.rules.policy(), this::indexOf);
      int index = names.numberOf(tree, node);
      if (index == LEFT_OUT) {
        continue;
      }
      EvidenceCollector member = members.get(index);
      member.evidence.repeats |= member.parentVisit == visits;
      member.parentVisit = visits;
      member.add(tree, node);
      if (!isRecord && evidence.hasTooManyKeys(insideArray)) {
        evidence.becomeMap();
        members.clear();
      }
    }
  }

  private int indexOf(String name) {
    Integer known = indexes.get(name);
    if (known != null) {
      return known;
    }
    if (members.size() == Evidence.MOST_FIELDS || shared.collectors > Shared.MOST_COLLECTORS) {
      shared.overflowed = true;
      return LEFT_OUT;
    }
    indexes.put(name, members.size());
    members.add(new EvidenceCollector(shared, evidence.member(name), false, insideArray));
    return members.size() - 1;
  }
}
