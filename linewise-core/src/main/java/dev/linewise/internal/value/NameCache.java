package dev.linewise.internal.value;

import dev.linewise.internal.bytes.Words;
import dev.linewise.internal.format.Kind;
import dev.linewise.internal.format.Tree;
import java.util.Arrays;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/**
 * Remembers a number for each name that members have, by the name's bytes as written, so that
 * meeting a name again makes no string. One thread uses it at a time.
 */
public final class NameCache {
  /** Where keys are ids there is no end of them, and the rest are looked up each time. */
  private static final int MOST_SLOTS = 1 << 14;

  private static final long MIX = 0x9e3779b97f4a7c15L;

  /** {@code tag} holds the name's length, and whether it is an attribute's. */
  private record Entry(long head, int tag, byte[] name, int number) {}

  private final Typing typing;
  private final ToIntFunction<String> lookUp;
  private @Nullable Entry[] entries = new Entry[16];
  private int size;

  /** {@code lookUp} is given the names that {@link Typing#nameOf} makes. */
  public NameCache(Typing typing, ToIntFunction<String> lookUp) {
    this.typing = typing;
    this.lookUp = lookUp;
  }

  public int numberOf(Tree tree, int node) {
    byte[] bytes = tree.batch().bytes();
    int from = tree.nameStart(node);
    int length = tree.nameEnd(node) - from;
    int tag = 2 * length + (tree.kind(node) == Kind.ATTRIBUTE ? 1 : 0);
    long head = Words.prefix(Words.get(bytes, from), Math.min(length, Long.BYTES));
    // The last bytes tell apart names that start alike.
    head = length <= Long.BYTES ? head : head * MIX + Words.get(bytes, from + length - Long.BYTES);
    for (int slot = slotOf(head); ; slot = (slot + 1) & (entries.length - 1)) {
      Entry entry = entries[slot];
      if (entry == null) {
        int number = lookUp.applyAsInt(typing.nameOf(tree, node));
        add(new Entry(head, tag, Arrays.copyOfRange(bytes, from, from + length), number));
        return number;
      }
      if (entry.head == head
          && entry.tag == tag
          && (length <= Long.BYTES
              || Arrays.equals(bytes, from, from + length, entry.name, 0, length))) {
        return entry.number;
      }
    }
  }

  private void add(Entry entry) {
    if (4 * size >= entries.length) {
      if (entries.length == MOST_SLOTS) {
        return;
      }
      @Nullable Entry[] old = entries;
      entries = new Entry[2 * old.length];
      for (Entry known : old) {
        if (known != null) {
          place(known);
        }
      }
    }
    place(entry);
    size++;
  }

  private void place(Entry entry) {
    int slot = slotOf(entry.head);
    while (entries[slot] != null) {
      slot = (slot + 1) & (entries.length - 1);
    }
    entries[slot] = entry;
  }

  private int slotOf(long head) {
    return (int) ((head * MIX) >>> 50) & (entries.length - 1);
  }
}
