package dev.linewise.internal.format.path;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * A field's name as steps down from the record. Each step is a name or an index, so {@code
 * items[2].price} has three. The field {@code .} has none: it is the record itself.
 */
final class FieldPath {
  /** The index {@code [*]}. */
  static final int ALL = -1;

  /** In place of an index: the step is a name. */
  static final int NAMED = -2;

  private static final int LONGEST_INDEX = "[123456789]".length();

  /** A JSON key with more dots than this is found only at the end of a path. */
  private static final int MOST_STEPS_IN_KEY = 32;

  /**
   * A name that takes a path from some step on to step {@code end}. In JSON one may cover several
   * steps, since a dot or a bracket may be part of a key.
   */
  static final class Key {
    final byte[] exact;
    final String folded;
    final int end;

    /** Whether it is a twin among the file's {@link TopKeys}. */
    final boolean exactOnly;

    /** The {@link TrieNode#nameId} of such nodes; 0 until a record has one, which most never do. */
    int nameId;

    private Key(String name, PathNotation notation, int end, boolean exactOnly) {
      this.exactOnly = exactOnly;
      exact = name.getBytes(UTF_8);
      folded = notation.fold(name);
      this.end = end;
    }

    private boolean isSame(Key other) {
      return (exactOnly && other.exactOnly)
          ? Arrays.equals(exact, other.exact)
          : folded.equals(other.folded);
    }
  }

  final String text;
  final PathNotation notation;

  /** The number of steps. */
  final int length;

  /** For each step: its index, from 1, or {@link #ALL} or {@link #NAMED}. */
  final int[] indexes;

  /** For each step: the names that go on from there. */
  final Key[][] keys;

  /** The number of steps up to the last index, which says what to do with values that repeat. */
  final int indexedSteps;

  /** Whether the labels of trie nodes settle it: it has no index, and no name is exact only. */
  final boolean isPlain;

  /** Where each step starts and ends in the text. */
  private final List<int[]> spans = new ArrayList<>();

  FieldPath(String text, PathNotation notation, TopKeys top) {
    this.text = text;
    this.notation = notation;
    if (notation == PathNotation.JSON_KEY && !text.equals(".")) {
      spans.add(new int[] {text.startsWith(".") ? 1 : 0, text.length(), NAMED});
    }
    boolean hasSteps = notation != PathNotation.JSON_KEY && !text.equals(".");
    for (int start = 0; hasSteps && start <= text.length(); ) {
      int separator = text.indexOf(notation.separator, start);
      int end = separator < 0 ? text.length() : separator;
      addSteps(start, end);
      start = end + 1;
    }
    length = spans.size();
    indexes = new int[length];
    keys = new Key[length][];
    int indexed = 0;
    boolean anyExactOnly = false;
    List<String> names = new ArrayList<>();
    for (int step = 0; step < length; step++) {
      indexes[step] = spans.get(step)[2];
      indexed = indexes[step] == NAMED ? indexed : step + 1;
      keys[step] = keysFrom(step, top, names);
      for (Key key : keys[step]) {
        anyExactOnly |= key.exactOnly;
      }
      if (indexes[step] == NAMED) {
        names.add(head(step + 1).substring(spans.get(step)[0]));
      }
    }
    indexedSteps = indexed;
    isPlain = indexed == 0 && !anyExactOnly;
  }

  /** The text of this many first steps. */
  String head(int steps) {
    return steps == 0 ? "" : text.substring(0, spans.get(steps - 1)[1]);
  }

  /** This path with an index, such as {@code [1]}, after this many steps. */
  String withIndex(int steps, String index) {
    String rest = text.substring(head(steps).length());
    return head(steps) + index + (steps == 0 ? notation.separator : "") + rest;
  }

  boolean hasSameStep(int step, FieldPath other, int otherStep) {
    return indexes[step] == other.indexes[otherStep]
        && (indexes[step] != NAMED || keys[step][0].isSame(other.keys[otherStep][0]));
  }

  /** Adds what stands between two separators: a name, and the indexes after it. */
  private void addSteps(int start, int to) {
    int first = spans.size();
    int end =
        notation == PathNotation.JSON
            ? to
            : start + text.substring(start, to).stripTrailing().length();
    while (end > start && text.charAt(end - 1) == ']') {
      int bracket = Math.max(start, text.lastIndexOf('[', end - 1));
      int index = index(text.substring(bracket, end));
      if (index == NAMED) {
        break;
      }
      spans.add(first, new int[] {bracket, end, index});
      end = bracket;
    }
    boolean isSelf =
        notation == PathNotation.JSON
            ? end == 0 && to > 0
            : text.substring(start, end).strip().equals(".");
    if (!isSelf) {
      spans.add(first, new int[] {start, end, NAMED});
    }
  }

  private Key[] keysFrom(int step, TopKeys top, List<String> parents) {
    int start = spans.get(step)[0];
    if (indexes[step] != NAMED && start > 0) {
      return new Key[0];
    } else if (!notation.isJson()) {
      return new Key[] {
        new Key(head(step + 1).substring(start).strip(), notation, step + 1, false)
      };
    }
    Key[] found = new Key[Math.min(MOST_STEPS_IN_KEY, length - step)];
    for (int i = 0; i < found.length; i++) {
      int end = i == found.length - 1 ? length : step + i + 1;
      String name = text.substring(start, spans.get(end - 1)[1]);
      found[i] = new Key(name, notation, end, top.isTwin(parents, name));
    }
    return found;
  }

  private static int index(String brackets) {
    if (brackets.equals("[*]")) {
      return ALL;
    }
    int last = brackets.length() - 1;
    boolean isNumber = brackets.startsWith("[") && last > 1 && last < LONGEST_INDEX;
    for (int i = 1; isNumber && i < last; i++) {
      isNumber = brackets.charAt(i) >= '0' && brackets.charAt(i) <= '9';
    }
    return isNumber ? Integer.parseInt(brackets, 1, last, 10) : NAMED;
  }
}
