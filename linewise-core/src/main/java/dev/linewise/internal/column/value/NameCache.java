package dev.linewise.internal.column.value;

import dev.linewise.internal.bytes.Bytes;
import dev.linewise.internal.bytes.Words;
import dev.linewise.internal.column.Tree;
import dev.linewise.internal.column.ValueKind;
import java.util.Arrays;
import java.util.function.ToIntFunction;

/**
 * Remembers a number for each name that members have, by the name's bytes as written, so that
 * meeting a name again makes no string. One thread uses it at a time.
 */
public final class NameCache {
  /** Where keys are ids there is no end of them, and the rest are looked up each time. */
  private static final int MOST_SLOTS = 1 << 14;

  /** The bytes of a name that its two words hold. */
  private static final int SHORT = 2 * Long.BYTES;

  private final ConversionPolicy policy;
  private final ToIntFunction<String> lookUp;

  /**
   * For each slot: the name's first word mixed with its middle, its last word, and its tag above
   * its number.
   */
  private long[] slots = new long[3 * 16];

  /** Each slot's name, which is compared only if it is longer than {@link #SHORT}. */
  private byte[][] names = new byte[16][];

  private int size;

  /** {@code lookUp} is given the names that {@link ConversionPolicy#nameOf} makes. */
  public NameCache(ConversionPolicy policy, ToIntFunction<String> lookUp) {
    this.policy = policy;
    this.lookUp = lookUp;
  }

  public int numberOf(Tree tree, int node) {
    byte[] bytes = tree.batch().bytes();
    int from = tree.nameStart(node);
    int length = tree.nameEnd(node) - from;
    int head = Math.min(length, Long.BYTES);
    long first = Words.prefix(Words.get(bytes, from), head);
    long last = Words.prefix(Words.get(bytes, from + length - head), head);
    // Long names may differ only in the middle.
    for (int at = Long.BYTES; at < length - Long.BYTES; at += Long.BYTES) {
      first = (Long.rotateLeft(first, 23) ^ Words.get(bytes, from + at)) * Words.MIX;
    }
    // It is never 0, which marks a free slot.
    int tag = 2 * length + (tree.kind(node) == ValueKind.ATTRIBUTE ? 2 : 1);
    int slot = slotOf(first, last);
    long[] all = slots;
    for (long entry; (entry = all[3 * slot + 2]) != 0; slot = next(slot)) {
      if (((all[3 * slot] ^ first) | (all[3 * slot + 1] ^ last) | ((entry >>> 32) ^ tag)) == 0
          && (length <= SHORT || Bytes.startsWith(bytes, from, from + length, names[slot]))) {
        return (int) entry;
      }
    }
    return learn(tree, node, first, last, tag);
  }

  private int learn(Tree tree, int node, long first, long last, int tag) {
    int number = lookUp.applyAsInt(policy.nameOf(tree, node));
    if (4 * size >= names.length) {
      if (names.length == MOST_SLOTS) {
        return number;
      }
      // The names that matter are soon met again.
      names = new byte[4 * names.length][];
      slots = new long[3 * names.length];
      size = 0;
    }
    int slot = slotOf(first, last);
    while (slots[3 * slot + 2] != 0) {
      slot = next(slot);
    }
    slots[3 * slot] = first;
    slots[3 * slot + 1] = last;
    slots[3 * slot + 2] = (long) tag << 32 | Integer.toUnsignedLong(number);
    names[slot] =
        Arrays.copyOfRange(tree.batch().bytes(), tree.nameStart(node), tree.nameEnd(node));
    size++;
    return number;
  }

  private int slotOf(long first, long last) {
    return (int) (((first * Words.MIX + last) * Words.MIX) >>> 50) & (names.length - 1);
  }

  private int next(int slot) {
    return (slot + 1) & (names.length - 1);
  }
}
