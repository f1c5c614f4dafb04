package dev.linewise.internal.format.path;

import static dev.linewise.internal.column.Tree.NONE;

import dev.linewise.internal.bytes.Bytes;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Explodes the arrays of a long JSON record an element at a time. The nodes of all its elements
 * could take 16 times the memory of their text. No path may have an index, which would need them.
 */
public final class LongArrays {
  /** Below this, a second pass over the elements costs more than their nodes do. */
  static final int SHORTEST_RECORD = 1 << 20;

  /** What a {@link TreeParser} must offer. */
  public interface Parser {
    /**
     * Makes the parser check the elements of exploded arrays under this name, which wants nothing;
     * null makes it keep them again. Returns how many it has passed over since the last call.
     */
    int passElementsAs(@Nullable Name unwanted);

    /**
     * Reads the sound element after a bracket or a comma, and returns the place of the next one.
     */
    int element(byte[] bytes, int before, Name name, int node);
  }

  private final Parser parser;
  private final PathTree tree;
  private final PathTrie trie;

  LongArrays(Parser parser, PathTree tree, PathTrie trie) {
    this.parser = parser;
    this.tree = tree;
    this.trie = trie;
  }

  /** Runs a parse that leaves exploded arrays empty, and returns the number of their elements. */
  int passOver(Runnable parse) {
    parser.passElementsAs(trie.nothing.anyName());
    parse.run();
    return parser.passElementsAs(null);
  }

  /** Gives an action each element of such an array. Each takes the nodes of the one before. */
  void forEach(int array, IntConsumer action) {
    Name name = trie.get(tree.label(array)).anyName();
    int size = tree.size();
    int last = tree.end(array) - 1;
    int at = tree.start(array);
    while (at < last && Bytes.skipSpace(tree.batch().bytes(), at + 1, last) < last) {
      int element = tree.add(NONE, name.label, at, at);
      at = parser.element(tree.batch().bytes(), at, name, element);
      action.accept(element);
      tree.truncate(size);
    }
  }
}
