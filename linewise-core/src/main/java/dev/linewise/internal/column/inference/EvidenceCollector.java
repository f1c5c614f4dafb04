package dev.linewise.internal.column.inference;

import dev.linewise.internal.bytes.Bytes;
import dev.linewise.internal.column.Column;
import dev.linewise.internal.column.MissingValues;
import dev.linewise.internal.column.Tree;
import dev.linewise.internal.column.ValueKind;
import dev.linewise.internal.column.value.Converter;
import dev.linewise.internal.column.value.NameCache;
import dev.linewise.internal.column.value.Typing;
import dev.linewise.internal.op.Inference;
import dev.linewise.internal.query.input.InputFile;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Adds JSON and XML values to the evidence of one field. One thread uses it at a time. */
public final class EvidenceCollector {
  /** What the collectors of one read share. */
  public static final class Shared {
    /** A bound on the memory of evidence. */
    private static final int MOST_COLLECTORS = 20 * Evidence.MOST_FIELDS;

    final Typing typing;
    final MissingValues missing;
    final String file;
    final Column text = new Column();
    private int collectors;

    public Shared(Typing typing, InputFile file) {
      this.typing = typing;
      this.file = file.name();
      missing = new MissingValues(file.options());
      text.reserveSlices(1);
    }
  }

  private final Shared shared;
  private final Evidence evidence;
  private final boolean isRecord;
  private final List<EvidenceCollector> members = new ArrayList<>();
  private final Map<String, Integer> indexes = new HashMap<>();
  private @Nullable NameCache names;
  private @Nullable EvidenceCollector elements;
  private @Nullable EvidenceCollector mapValues;

  /**
   * How many objects or elements this has taken apart, and what its parent's count was at its own
   * last value. The same count twice shows an element that repeats.
   */
  private long visits;

  private long parentVisit;

  public EvidenceCollector(Shared shared, Evidence evidence, boolean isRecord) {
    this.shared = shared;
    this.evidence = evidence;
    this.isRecord = isRecord;
    if (++shared.collectors > Shared.MOST_COLLECTORS) {
      throw Inference.tooManyFields(shared.file);
    }
  }

  public void add(Converter converter, Tree tree, int node) {
    ValueKind kind = tree.kind(node);
    switch (kind) {
      case NULL -> {}
      case ARRAY -> addElements(converter, tree, node);
      case OBJECT -> {
        evidence.isObject = true;
        addMembers(converter, tree, node);
      }
      case ELEMENT -> {
        evidence.isXml = true;
        addMembers(converter, tree, node);
        addFlat(converter, tree, node, kind);
        evidence.forms |= shared.typing.isExact() ? 0 : formOf(tree, node);
      }
      default -> addFlat(converter, tree, node, kind);
    }
  }

  private int formOf(Tree tree, int element) {
    Column text = shared.text;
    tree.ownText(element, text, 0);
    boolean blank =
        Bytes.skipSpace(tree.batch().bytes(), text.starts[0], text.ends[0]) == text.ends[0];
    if (tree.firstChild(element) == Tree.NONE) {
      return blank ? 0 : Evidence.ONLY_TEXT;
    }
    int mixed = tree.hasChildElements(element) ? Evidence.TEXT_AND_ELEMENTS : 0;
    return blank ? Evidence.ONLY_PARTS : Evidence.TEXT_AND_PARTS | mixed;
  }

  private void addFlat(Converter converter, Tree tree, int node, ValueKind kind) {
    if (evidence.flat.isSettled(shared.typing)) {
      return;
    }
    Column text = shared.text;
    tree.ownText(node, text, 0);
    byte[] bytes = tree.batch().bytes();
    if (!shared.missing.isEmpty()) {
      shared.missing.mark(bytes, text, 0, 1);
    }
    if (kind == ValueKind.ELEMENT || kind == ValueKind.ATTRIBUTE) {
      evidence.flat.addText(converter, bytes, text.starts[0], text.ends[0]);
    } else {
      evidence.flat.addJson(converter, kind, bytes, text.starts[0], text.ends[0]);
    }
  }

  private void addElements(Converter converter, Tree tree, int array) {
    if (elements == null) {
      evidence.elements = evidence.elements != null ? evidence.elements : new Evidence();
      elements = new EvidenceCollector(shared, evidence.elements, false);
    }
    for (int node = tree.firstChild(array); node != Tree.NONE; node = tree.nextSibling(node)) {
      elements.add(converter, tree, node);
    }
  }

  private void addMembers(Converter converter, Tree tree, int parent) {
    visits++;
    for (int node = tree.firstChild(parent); node != Tree.NONE; node = tree.nextSibling(node)) {
      if (evidence.mapValues != null) {
        mapValues =
            mapValues != null
                ? mapValues
                : new EvidenceCollector(shared, evidence.becomeMap(), false);
        mapValues.add(converter, tree, node);
        continue;
      }
      names = names != null ? names : new NameCache(shared.typing, this::indexOf);
      EvidenceCollector member = members.get(names.numberOf(tree, node));
      member.evidence.repeats |= member.parentVisit == visits && evidence.isXml;
      member.parentVisit = visits;
      member.add(converter, tree, node);
      if (!isRecord && evidence.hasTooManyKeys(shared.typing)) {
        evidence.becomeMap();
        members.clear();
      }
    }
  }

  private int indexOf(String name) {
    Integer known = indexes.putIfAbsent(name, members.size());
    if (known != null) {
      return known;
    }
    Inference.checkCount(members.size() + 1, shared.file);
    members.add(new EvidenceCollector(shared, evidence.member(name), false));
    return members.size() - 1;
  }
}
