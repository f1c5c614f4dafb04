package dev.linewise.internal.bytes;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** A fixed set of byte strings, in which slices are looked up without a copy. */
public final class SliceSet {
  private final byte[][] slots;
  private final int shift;

  public SliceSet(List<byte[]> values) {
    slots = new byte[Integer.highestOneBit(8 * values.size() + 8)][];
    shift = Long.numberOfLeadingZeros(slots.length - 1);
    for (byte[] value : values) {
      slots[slotOf(Bytes.padded(value), 0, value.length)] = value;
    }
  }

  public static SliceSet ofTexts(List<String> texts) {
    List<byte[]> values = new ArrayList<>();
    for (String text : texts) {
      values.add(text.getBytes(UTF_8));
    }
    return new SliceSet(values);
  }

  /** The slice is of a padded array. */
  public boolean contains(byte[] bytes, int from, int to) {
    return slots[slotOf(bytes, from, to)] != null;
  }

  /** Where the slice is, or would be put. */
  private int slotOf(byte[] bytes, int from, int to) {
    int slot = (int) (Words.hash(bytes, from, to, 0) >>> shift);
    for (byte[] value;
        (value = slots[slot]) != null
            && !Arrays.equals(value, 0, value.length, bytes, from, to); ) {
      slot = (slot + 1) & (slots.length - 1);
    }
    return slot;
  }
}
