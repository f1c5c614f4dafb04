package dev.linewise.internal.column.value;

import dev.linewise.internal.column.Column;
import dev.linewise.internal.column.Tree;
import dev.linewise.internal.column.ValueKind;
import dev.linewise.internal.column.time.TimeParser;
import dev.linewise.internal.problem.Problem;
import java.io.Serializable;
import java.math.RoundingMode;
import org.jspecify.annotations.Nullable;

/**
 * Where an engine's rules for a value differ from Linewise's own, which are the defaults here: a
 * value fits if no digit is lost, however it is written. A policy mostly narrows what is taken, by
 * {@link Vector#refuse refusing} entries.
 */
public interface ConversionPolicy extends Serializable {
  /** Linewise's own rules. */
  enum Exact implements ConversionPolicy {
    RULES
  }

  /** What stands before an attribute's name in a struct. */
  default String attributePrefix() {
    return "@";
  }

  /** What an element's own text is called in a struct. */
  default String textName() {
    return ".";
  }

  /** What a member of an object or an element is called. */
  default String nameOf(Tree tree, int node) {
    return tree.kind(node) == ValueKind.ATTRIBUTE
        ? attributePrefix() + tree.name(node)
        : tree.name(node);
  }

  /** Whether a member is also found in another letter case. */
  default boolean matchesAnyCase() {
    return true;
  }

  /** Whether the last of several members of one name is the value, where it would be an error. */
  default boolean keepsLastRepeat() {
    return false;
  }

  /** How a number with too many places becomes a decimal. */
  default RoundingMode rounding() {
    return RoundingMode.UNNECESSARY;
  }

  /**
   * The advice for a value that its type would change: a number with more digits than a double has,
   * or a time that is finer than a microsecond or lacks its zone. Null if those are taken.
   */
  default @Nullable String adviceOnLoss() {
    return null;
  }

  /** As {@link TimeParser} takes it. */
  default boolean takesRareTimeForms() {
    return true;
  }

  /**
   * Sees the node of each entry before a vector takes it, and may put {@link Tree#NONE} in its
   * place.
   */
  default void prepareNodes(Vector vector, Tree tree, int[] nodes) {}

  /** Sees the text of each entry before a vector takes it, and may change it. */
  default void prepareTexts(Vector vector, Column texts) {}

  /**
   * Why a text that is not empty, and not in its type's usual spelling, is refused; null if it is
   * not.
   */
  default @Nullable Problem refusal(Type type, byte[] bytes, int from, int to) {
    return null;
  }
}
