package dev.linewise.internal.io.codec;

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

  private static final int FOUR_LENGTHS = 12;

  /** For four code lengths of three bits: how many longest codes they displace. 0 means unused. */
  private static final char[] ROOM_TAKEN = new char[1 << FOUR_LENGTHS];

  static {
    for (int i = 1; i < ROOM_TAKEN.length; i++) {
      ROOM_TAKEN[i] =
          (char) (ROOM_TAKEN[i >> 3] + ((i & 7) == 0 ? 0 : 1 << LONGEST_CODE >> (i & 7)));
    }
  }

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

  /**
   * Its header is a zero byte, a length and the complement of that. An empty block does not count,
   * since its first byte mostly holds the last bits of the block before.
   */
  private static boolean opensStoredBlock(long word) {
    return (byte) word == 0 && (char) (word >> 8) != 0 && (char) (word >> 8 ^ word >> 24) == 0xffff;
  }

  /** Whether the counts are in range, and the code for the code lengths is complete. */
  private static boolean opensDynamicBlock(long word, byte[] bytes, int at) {
    if ((word & 7) != DYNAMIC || (word >> 3 & 31) > MOST_CODES || (word >> 8 & 31) > MOST_CODES) {
      return false;
    }
    int count = 4 + (int) (word >> 13 & 15);
    long lengths = Words.get(bytes, at + 2) >>> 1 & ((1L << (3 * count)) - 1);
    int taken = 0;
    for (int shift = 0; shift < Long.SIZE; shift += FOUR_LENGTHS) {
      taken += ROOM_TAKEN[(int) (lengths >>> shift) & (ROOM_TAKEN.length - 1)];
    }
    return taken == 1 << LONGEST_CODE;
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
