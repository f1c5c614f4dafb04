package dev.linewise.internal.bytes;

import static dev.linewise.internal.bytes.Words.HIGH_BITS;
import static dev.linewise.internal.bytes.Words.LOW_BITS;
import static dev.linewise.internal.bytes.Words.ONES;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharsetDecoder;

/** Finds bytes that are not UTF-8. One thread uses it at a time. */
public final class Utf8Checker {
  /** How far to go on before looking for ASCII again, which is quicker to pass. */
  private static final int STRETCH = 512;

  private static final int GATHERED = 4096;

  /** Where few words are ASCII, this many stretches are checked in place. */
  private static final int DENSE_STRETCHES = 16;

  private byte[] gathered = {};
  private final CharsetDecoder decoder = UTF_8.newDecoder();
  private final CharBuffer discarded = CharBuffer.allocate(64);

  /** The first invalid place in {@code [from, to)} of a padded array; {@code to} if none is. */
  public int firstInvalid(byte[] bytes, int from, int to) {
    int at = Words.firstNonAscii(bytes, from, to);
    for (int dense = 0; to - at > GATHERED; dense--) {
      int end = at + GATHERED;
      while (end > at + GATHERED - 3 && (bytes[end] & 0xc0) == 0x80) {
        end--;
      }
      int length = dense > 0 ? 0 : gatherNonAscii(bytes, at, end);
      if (dense > 0 ? check(bytes, at, end) < end : check(gathered, 0, length) < length) {
        break;
      }
      dense = length > GATHERED * 3 / 4 ? DENSE_STRETCHES : dense;
      at = Words.firstNonAscii(bytes, end, to);
    }
    return check(bytes, at, to);
  }

  /**
   * Copies the words that are not ASCII, and those that follow one which may end inside a
   * character. They are valid just if the whole is, and in most text they are few.
   */
  private int gatherNonAscii(byte[] bytes, int from, int to) {
    if (gathered.length == 0) {
      gathered = new byte[GATHERED + Words.PADDING];
    }
    byte[] target = gathered;
    int length = 0;
    long before = 0;
    int at = from;
    for (; at < to - 7; at += 8) {
      long word = Words.get(bytes, at);
      long wanted = (word & HIGH_BITS) | (before >>> 63);
      Words.set(target, length, word);
      length += (int) ((wanted | -wanted) >>> 63) << 3;
      before = word;
    }
    Words.set(target, length, Words.get(bytes, at));
    return length + (to - at);
  }

  private int check(byte[] bytes, int from, int to) {
    int at = Words.firstNonAscii(bytes, from, to);
    while (at < to) {
      int passed = passUsual(bytes, at, Math.min(to, at + STRETCH));
      if (passed - at < Long.BYTES) {
        ByteBuffer in = ByteBuffer.wrap(bytes, passed, to - passed);
        if (decoder.reset().decode(in, discarded.clear(), true).isError()) {
          return in.position();
        }
        passed = in.position();
      }
      at = Words.firstNonAscii(bytes, passed, to);
    }
    return to;
  }

  /**
   * Passes whole words of valid characters of up to three bytes, several times as fast as the
   * decoder, which has the last word on all else. Returns the start of a character.
   */
  private static int passUsual(byte[] bytes, int from, int to) {
    long owed = 0;
    int at = from;
    for (; at < to - 7; at += 8) {
      long word = Words.get(bytes, at);
      // Each of these has its answers in the high bits of its bytes.
      long leads = word & (word << 1) & HIGH_BITS;
      long leadsOfThree = leads & (word << 2);
      long misplaced = word ^ leads ^ (owed | (leads << 8) | (leadsOfThree << 16));
      long overlongTwo = (leads ^ leadsOfThree) & ~((word & 0x1e * ONES) + LOW_BITS);
      // E0 is overlong before a low second byte, and ED a surrogate before a high one.
      long barred = ((Words.get(bytes, at + 1) >>> 5) & ONES) * 0x0d;
      long unusual = (word << 3) | ~(((word & 0x0f * ONES) ^ barred) + LOW_BITS);
      if (((misplaced | overlongTwo | (leadsOfThree & unusual)) & HIGH_BITS) != 0) {
        break;
      }
      owed = (leads >>> 56) | (leadsOfThree >>> 48);
    }
    if (owed != 0) {
      at -= bytes[at - 1] >= (byte) 0xc0 ? 1 : 2;
    }
    return at;
  }
}
