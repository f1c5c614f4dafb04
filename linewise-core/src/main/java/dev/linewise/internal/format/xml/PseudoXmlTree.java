package dev.linewise.internal.format.xml;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.linewise.internal.format.path.PathNotation;
import dev.linewise.internal.format.path.PathTree;

/** The tree of pseudo-XML records. Names are in lower case, and texts are literal. */
final class PseudoXmlTree extends PathTree {
  @Override
  public String name(int node) {
    return PathNotation.PSEUDO_XML.fold(super.name(node));
  }

  @Override
  public boolean hasName(int node, byte[] name) {
    return name(node).equals(PathNotation.PSEUDO_XML.fold(new String(name, UTF_8)));
  }

  /**
   * Only an element with tags in it is marked as escaped. It counts as having no text of its own.
   */
  @Override
  protected void unescapeParsed(int node, boolean withChildren) {
    if (withChildren) {
      batch().append(batch().bytes(), start(node), end(node));
    }
  }
}
