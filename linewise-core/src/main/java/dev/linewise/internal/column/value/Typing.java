package dev.linewise.internal.column.value;

import dev.linewise.internal.column.Tree;
import dev.linewise.internal.column.ValueKind;
import java.io.Serializable;

/**
 * Which texts are values of a type, and what the parts of an XML element are called in a struct.
 *
 * @param attributePrefix what stands before an attribute's name
 * @param textName the name of an element's own text
 */
public record Typing(Rules rules, String attributePrefix, String textName) implements Serializable {
  public static final Typing EXACT = new Typing(Rules.EXACT, "@", ".");
  public static final Typing SPARK_CSV = new Typing(Rules.SPARK_CSV, "", "");
  public static final Typing SPARK_JSON = new Typing(Rules.SPARK_JSON, "", "");

  /**
   * Linewise's own rules, or those for jobs that are ported from one of Spark's readers. The latter
   * take a text only if Spark surely gives it the same value, and find JSON keys only as written.
   */
  public enum Rules {
    /** A value fits if no digit is lost, however it is written: {@code 1.0} is an integer. */
    EXACT,

    /** An integer is a sign and digits, and a decimal is rounded half up. */
    SPARK_XML,

    /** The same, and a value has no space around it. */
    SPARK_CSV,

    /** The same, and a value is in quotes if it is a string or a time, and only then. */
    SPARK_JSON
  }

  public static Typing sparkXml(String attributePrefix, String textName) {
    return new Typing(Rules.SPARK_XML, attributePrefix, textName);
  }

  public boolean isExact() {
    return rules == Rules.EXACT;
  }

  /** Whether space around a value is ignored. */
  public boolean trims() {
    return rules == Rules.EXACT || rules == Rules.SPARK_XML;
  }

  /** What a member of an object or an element is called. */
  public String nameOf(Tree tree, int node) {
    return tree.kind(node) == ValueKind.ATTRIBUTE
        ? attributePrefix + tree.name(node)
        : tree.name(node);
  }
}
