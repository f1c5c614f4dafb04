package dev.linewise.internal.bytes;

import org.jspecify.annotations.Nullable;

/**
 * Gives the same string for a short value that repeats, which spares making it and, in the caller's
 * maps, hashing and comparing it. One thread uses it at a time.
 */
public final class RecentStrings {
  private static final int SLOT_BITS = 12;
  private static final int SLOTS = 1 << SLOT_BITS;

  /** Two words hold this many bytes and their number. */
  private static final int LONGEST = 15;

  /** Where values seldom repeat, this many are made without looking before the next try. */
  private static final int REST = 200 * SLOTS;

  private final @Nullable String[] strings = new String[SLOTS];
  private final long[] words = new long[2 * SLOTS];

  /** Hits less misses. Below 0, it is how many values are still to be made without looking. */
  private int credit = SLOTS;

  /** The text of a slice of a padded array. */
  public String of(byte[] bytes, int start, int end) {
    int length = end - start;
    if (credit < 0) {
      credit = credit == -1 ? SLOTS : credit + 1;
    } else if (length <= LONGEST) {
      long first = Words.prefix(Words.get(bytes, start), length);
      long second = Words.secondPrefix(Words.get(bytes, start + 8), length) | (long) length << 56;
      int slot = (int) (((first * Words.MIX + second) * Words.MIX) >>> (Long.SIZE - SLOT_BITS));
      String known = strings[slot];
      if (known != null && words[2 * slot] == first && words[2 * slot + 1] == second) {
        credit = Math.min(SLOTS, credit + 1);
        return known;
      }
      credit = credit == 0 ? -REST : credit - 1;
      words[2 * slot] = first;
      words[2 * slot + 1] = second;
      String made = Bytes.string(bytes, start, end);
      strings[slot] = made;
      return made;
    }
    return Bytes.string(bytes, start, end);
  }
}
