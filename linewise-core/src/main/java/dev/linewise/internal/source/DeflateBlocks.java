package dev.linewise.internal.source;

import dev.linewise.internal.bytes.Words;
import java.util.zip.DataFormatException;
import java.util.zip.Inflater;

/** Guesses where a deflate block of RFC 1951 starts on a byte boundary. */
final class DeflateBlocks {
  /** A block that is not the last, with codes of its own. */
  private static final int DYNAMIC = 4;

  /** The lengths of an empty stored block, with which a writer flushes. */
  private static final int FLUSH = 0xffff0000;

  private static final int MOST_CODES = 29;
  private static final int LONGEST_CODE = 7;
  private static final int HEADER_BYTES = 10;
  private static final int TRIAL_BYTES = 2048;

  private final Inflater trial = new Inflater(true);

  /** The trial's dictionary, whose content does not matter, and its output. */
  private final byte[] scratch = new byte[GzipState.WINDOW];

  /**
   * The first likely start in {@code [from, to)} of a padded array; {@code to} if there is none.
   */
  int guess(byte[] bytes, int from, int to) {
    for (int at = from; at < to - HEADER_BYTES; at++) {
      long word = Words.get(bytes, at);
      if ((int) word == FLUSH) {
        return at + Integer.BYTES;
      }
      if (opensStoredBlock(word)
          || (opensDynamicBlock(word, bytes, at) && inflates(bytes, at, to))) {
        return at;
      }
    }
    return to;
  }

  /** A zero, a length and its complement. An empty one mostly has bits of the block before it. */
  private static boolean opensStoredBlock(long word) {
    return (byte) word == 0 && (char) (word >> 8) != 0 && (char) (word >> 8 ^ word >> 24) == 0xffff;
  }

  /** Whether the counts are in range, and the code for the code lengths is complete. */
  private static boolean opensDynamicBlock(long word, byte[] bytes, int at) {
    if ((word & 7) != DYNAMIC || (word >> 3 & 31) > MOST_CODES || (word >> 8 & 31) > MOST_CODES) {
      return false;
    }
    long lengths = Words.get(bytes, at + 2) >>> 1;
    int room = 1 << LONGEST_CODE;
    for (int left = 4 + (int) (word >> 13 & 15); left > 0; left--, lengths >>>= 3) {
      // A length of 0 is an unused code, and takes no room.
      room -= (1 << LONGEST_CODE >> (lengths & 7)) & ((1 << LONGEST_CODE) - 1);
    }
    return room == 0;
  }

  private boolean inflates(byte[] bytes, int at, int to) {
    trial.reset();
    trial.setDictionary(scratch);
    trial.setInput(bytes, at, to - at);
    try {
      return trial.inflate(scratch, 0, TRIAL_BYTES) > 0;
    } catch (DataFormatException e) {
      return false;
    }
  }

  void close() {
    trial.end();
  }
}
