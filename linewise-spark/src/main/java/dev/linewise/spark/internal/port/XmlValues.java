package dev.linewise.spark.internal.port;

import dev.linewise.internal.bytes.Bytes;
import dev.linewise.internal.column.Column;
import dev.linewise.internal.column.Tree;
import dev.linewise.internal.column.value.Type;
import dev.linewise.internal.column.value.Vector;
import dev.linewise.internal.problem.Problem;
import java.util.Arrays;

/**
 * Spark's XML: texts are trimmed, and attributes and own text have the names that the job gives
 * them.
 */
final class XmlValues extends SparkValues {
  private static final long serialVersionUID = 1;

  private final String attributePrefix;
  private final String textName;

  private final boolean caseSensitive;

  /** Whether Spark has a parser to ask. Without one, Linewise takes all that it can read. */
  private final boolean hasParser;

  XmlValues(String attributePrefix, String textName, boolean caseSensitive, boolean hasParser) {
    this.caseSensitive = caseSensitive;
    this.hasParser = hasParser;
    this.attributePrefix = attributePrefix;
    this.textName = textName;
  }

  @Override
  public String attributePrefix() {
    return attributePrefix;
  }

  @Override
  public String textName() {
    return textName;
  }

  @Override
  boolean isLenient() {
    return true;
  }

  @Override
  boolean knowsAllNames() {
    return !hasParser;
  }

  @Override
  public boolean matchesAnyCase() {
    return !caseSensitive;
  }

  @Override
  public void prepareNodes(Vector vector, Tree tree, int[] nodes) {
    Type type = vector.type();
    boolean hasText =
        type.kind() == Type.Kind.STRUCT
            && type.members().fields().stream().anyMatch(member -> member.name().equals(textName));
    for (int entry = 0; entry < vector.count(); entry++) {
      int node = nodes[entry];
      if (type.kind() == Type.Kind.MAP && tree.firstChild(node) == Tree.NONE) {
        // An element with nothing in it is no map.
        nodes[entry] = Tree.NONE;
      } else if (!type.isNested() && tree.hasChildElements(node)) {
        // Spark gives such an element as markup, and not as its text.
        vector.refuse(entry, Problem.of(Problem.Rule.TYPE, "the element holds elements", ""));
        nodes[entry] = Tree.NONE;
      } else if (hasText && tree.hasChildElements(node) && isInterrupted(tree, node)) {
        vector.refuse(entry, Problem.of(Problem.Rule.TYPE, "the text is in several parts", ""));
      }
    }
  }

  @Override
  public void prepareTexts(Vector vector, Column texts) {
    byte[] bytes = vector.batch().bytes();
    for (int entry = 0; entry < vector.count(); entry++) {
      int start = Bytes.skipSpace(bytes, texts.starts[entry], texts.ends[entry]);
      texts.set(entry, start, Bytes.trimSpace(bytes, start, texts.ends[entry]));
      if (hasParser
          && start < texts.ends[entry]
          && isRare(vector.type(), bytes, start, texts.ends[entry])
          && vector.isWanted(entry)) {
        vector.refuse(entry, UNSURE);
      }
    }
  }

  /**
   * Spark's XML wants all the digits of a date, and reads an integer's digits without their sign.
   */
  private static boolean isRare(Type type, byte[] bytes, int start, int end) {
    return switch (type.kind()) {
      case DATE -> end - start < "2027-01-31".length() || bytes[start] == '0';
      case INT, BIGINT -> bytes[start] == '-' && end - start >= "-2147483648".length();
      default -> false;
    };
  }

  /** Whether child elements divide an element's own text into several. */
  private static boolean isInterrupted(Tree tree, int element) {
    Column text = new Column();
    text.reserveSlices(1);
    tree.ownText(element, text, 0);
    byte[] bytes = tree.batch().bytes();
    int start = Bytes.skipSpace(bytes, text.starts[0], text.ends[0]);
    if (start == text.ends[0]) {
      return false;
    }
    byte[] whole = Arrays.copyOfRange(bytes, start, Bytes.trimSpace(bytes, start, text.ends[0]));
    return Bytes.indexOf(bytes, tree.start(element), tree.end(element), whole) == tree.end(element);
  }
}
