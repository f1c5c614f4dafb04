package dev.linewise.internal.format.path;

import dev.linewise.internal.bytes.Bytes;
import dev.linewise.internal.bytes.Words;
import dev.linewise.internal.column.FieldNames;
import java.util.HashMap;
import java.util.Map;

/** Rules {@link TopKeys} out without parsing, which would double the time for a small file. */
final class KeySpellings {
  private static final int SLOT_BITS = 9;
  private static final int SLOTS = 1 << SLOT_BITS;

  private KeySpellings() {}

  /** False only if no key in this JSON text is written in two ways, in whichever objects. */
  static boolean mayDiffer(byte[] bytes, int from, int to) {
    Map<String, String> byFolded = new HashMap<>();
    // Hashes of the first keys. Most keys repeat one of them, and need no string.
    long[] known = new long[SLOTS];
    for (int colon = from; (colon = Words.indexOf(bytes, colon + 1, to, ':')) < to; ) {
      int end = Bytes.trimSpace(bytes, from, colon) - 1;
      if (end <= from || bytes[end] != '"') {
        continue;
      }
      int start = end;
      long hash = Words.MIX;
      while (start > from && bytes[start - 1] != '"') {
        hash = (hash ^ bytes[--start]) * Words.MIX;
      }
      if (start > from + 1 && bytes[start - 2] == '\\') {
        return true;
      }
      int slot = (int) (hash >>> (Long.SIZE - SLOT_BITS));
      while (known[slot] != hash && known[slot] != 0) {
        slot = (slot + 1) % SLOTS;
      }
      if (known[slot] == 0) {
        known[slot] = byFolded.size() < SLOTS / 2 ? hash : 0;
        String key = Bytes.string(bytes, start, end);
        if (key.contains("\\")
            || !byFolded.computeIfAbsent(FieldNames.folded(key), any -> key).equals(key)) {
          return true;
        }
      }
    }
    return false;
  }
}
