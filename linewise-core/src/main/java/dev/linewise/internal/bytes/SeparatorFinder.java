package dev.linewise.internal.bytes;

import static dev.linewise.internal.bytes.Words.HIGH_BITS;
import static dev.linewise.internal.bytes.Words.LOW_BITS;

/**
 * Lists where the cells of a table end, as long as its quotes stand where RFC 4180 puts them. A
 * <em>separator</em> is a delimiter or the first of a run of {@link Words#isBreak breaks}, outside
 * quotes. One thread uses it at a time.
 *
 * <p>It takes no branch on a cell. The bytes are marked, a bit each, and one is inside quotes if an
 * odd number of quotes precede it, which six shifts tell for 64 bytes at once.
 */
public final class SeparatorFinder {
  /** The most bytes that one search covers. */
  public static final int STRETCH = 4096;

  /** A list needs room for an entry per byte searched, and this many more. */
  public static final int SLACK = BitLists.SLACK;

  /** The places of the breaks inside quotes that the last search passed. */
  public final int[] quotedBreaks = new int[STRETCH + SLACK];

  public int quotedBreakCount;

  /** How many of the separators that the last search listed are breaks. */
  public int rowEnds;

  // A break has a bit in both, so that two masks tell three kinds of byte apart.
  private final long[] quoteMarks = new long[STRETCH / 64];
  private final long[] delimiterMarks = new long[STRETCH / 64];
  private final long[] quotedBreakMarks = new long[STRETCH / 64];
  private final long delimiters;
  private final long quotes;

  /** All ones if a quote may be doubled. */
  private final long allowsPairs;

  /** All ones if the last search ended inside quotes. */
  private long inQuotes;

  // 1 if the last byte that was searched is of this kind.
  private long afterSeparator;
  private long afterClosing;
  private long afterBreak;

  private boolean stopped;
  private boolean sawQuote;
  private boolean sawQuotedBreak;
  private long pairs;

  /** Every word that was searched, joined by OR. */
  private long seen;

  /** The delimiter and the quote are ASCII and no breaks. LF in place of either turns it off. */
  public SeparatorFinder(int delimiter, int quote, boolean allowsPairs) {
    delimiters = Words.pattern(delimiter);
    quotes = Words.pattern(quote);
    this.allowsPairs = allowsPairs ? -1 : 0;
  }

  /** Makes the next search begin at the start of a row. */
  public void restart() {
    inQuotes = 0;
    afterSeparator = 1;
    afterClosing = 0;
    afterBreak = 0;
    stopped = false;
    sawQuote = false;
    pairs = 0;
    seen = 0;
  }

  /**
   * Searches {@code [from, to)} of a padded array, at most a {@link #STRETCH}, appends its
   * separators to a list of this length, and returns the new length. Another search may go on from
   * {@code to} if this one has covered a multiple of 64 bytes and has not {@link #stopped}.
   */
  public int find(byte[] bytes, int from, int to, int[] list, int length) {
    int masks = (to - from + 63) / 64;
    boolean anyQuote = mark(bytes, from, masks);
    long lastBytes = -1L >>> (from - to);
    if (masks > 0) {
      quoteMarks[masks - 1] &= lastBytes;
      delimiterMarks[masks - 1] &= lastBytes;
    }
    quotedBreakCount = 0;
    if (anyQuote || inQuotes != 0 || afterClosing != 0) {
      sawQuote = true;
      masks = settleQuotes(masks, lastBytes);
      if (sawQuotedBreak) {
        quotedBreakCount = BitLists.appendFew(quotedBreakMarks, masks, from, quotedBreaks, 0);
      }
    } else if (masks > 0) {
      afterSeparator = delimiterMarks[masks - 1] >>> 63;
    }
    keepFirstBreaks(masks);
    return BitLists.append(delimiterMarks, masks, from, list, length);
  }

  /**
   * Whether the last search ended early, at a quote that is out of place or at text after a closing
   * one.
   */
  public boolean stopped() {
    return stopped;
  }

  /** False if no quote has been met since the {@link #restart}. */
  public boolean sawQuote() {
    return sawQuote;
  }

  /** False if no quote has been doubled since the {@link #restart}. */
  public boolean sawPair() {
    return pairs != 0;
  }

  /** False if all that was searched since the {@link #restart} is ASCII. */
  public boolean sawNonAscii() {
    return (seen & HIGH_BITS) != 0;
  }

  /**
   * Returns whether there is a quote. The words of a mask are written out, since a loop would spend
   * a third of its time on their addresses.
   */
  private boolean mark(byte[] bytes, int from, int masks) {
    long quote = quotes;
    long delimiter = delimiters;
    long all = 0;
    long anyQuote = 0;
    for (int i = 0; i < masks; i++) {
      int at = from + 64 * i;
      long word = Words.get(bytes, at + 56);
      long noQuotes = others(0, word, quote);
      long noDelimiters = others(0, word, delimiter);
      all |= word;
      word = Words.get(bytes, at + 48);
      noQuotes = others(noQuotes, word, quote);
      noDelimiters = others(noDelimiters, word, delimiter);
      all |= word;
      word = Words.get(bytes, at + 40);
      noQuotes = others(noQuotes, word, quote);
      noDelimiters = others(noDelimiters, word, delimiter);
      all |= word;
      word = Words.get(bytes, at + 32);
      noQuotes = others(noQuotes, word, quote);
      noDelimiters = others(noDelimiters, word, delimiter);
      all |= word;
      word = Words.get(bytes, at + 24);
      noQuotes = others(noQuotes, word, quote);
      noDelimiters = others(noDelimiters, word, delimiter);
      all |= word;
      word = Words.get(bytes, at + 16);
      noQuotes = others(noQuotes, word, quote);
      noDelimiters = others(noDelimiters, word, delimiter);
      all |= word;
      word = Words.get(bytes, at + 8);
      noQuotes = others(noQuotes, word, quote);
      noDelimiters = others(noDelimiters, word, delimiter);
      all |= word;
      word = Words.get(bytes, at);
      noQuotes = others(noQuotes, word, quote);
      noDelimiters = others(noDelimiters, word, delimiter);
      all |= word;
      quoteMarks[i] = ~noQuotes;
      delimiterMarks[i] = ~noDelimiters;
      anyQuote |= noDelimiters & ~noQuotes;
    }
    seen |= all;
    return anyQuote != 0;
  }

  /** Shifts into a mask the bytes of a word that are neither a break nor that of a pattern. */
  private static long others(long mask, long word, long pattern) {
    long low = word & LOW_BITS;
    return Words.shiftIn(
        mask, ((((low ^ pattern) + LOW_BITS) & Words.noBreaks(low)) | word) & HIGH_BITS);
  }

  /**
   * Takes the bytes inside quotes out of the {@link #delimiterMarks}, and all from a misplaced one
   * on. Returns how many masks are left. {@code lastBytes} are those of the last mask that are
   * searched.
   */
  private int settleQuotes(int masks, long lastBytes) {
    long inside = inQuotes;
    long lastSeparator = afterSeparator;
    long lastClosing = afterClosing;
    long paired = 0;
    long anyQuotedBreak = 0;
    long misplaced = 0;
    int i = 0;
    for (; i < masks && misplaced == 0; i++) {
      long breaks = quoteMarks[i] & delimiterMarks[i];
      long quote = quoteMarks[i] ^ breaks;
      // This has the bit of an opening quote, and not that of a closing one.
      long quoted = runningParity(quote) ^ inside;
      long closing = quote & ~quoted;
      long afterClosed = (closing << 1) | lastClosing;
      long pair = afterClosed & quote & allowsPairs;
      long separator = delimiterMarks[i] & ~quoted;
      misplaced =
          (quote & quoted & ~((separator << 1) | lastSeparator | pair))
              | (afterClosed & ~(separator | pair) & (i == masks - 1 ? lastBytes : -1));
      delimiterMarks[i] = separator;
      quotedBreakMarks[i] = breaks & quoted;
      anyQuotedBreak |= breaks & quoted;
      paired |= pair;
      inside = quoted >> 63;
      lastClosing = closing >>> 63;
      lastSeparator = separator >>> 63;
    }
    stopped = misplaced != 0;
    if (stopped) {
      delimiterMarks[i - 1] &= Long.lowestOneBit(misplaced) - 1;
    }
    inQuotes = inside;
    afterSeparator = lastSeparator;
    afterClosing = lastClosing;
    pairs |= paired;
    sawQuotedBreak = anyQuotedBreak != 0;
    return i;
  }

  /**
   * Takes each break that follows another out of the {@link #delimiterMarks}, and counts the rest.
   */
  private void keepFirstBreaks(int masks) {
    long lastBreak = afterBreak;
    int rows = 0;
    for (int i = 0; i < masks; i++) {
      long breaks = quoteMarks[i] & delimiterMarks[i];
      long later = breaks & ((breaks << 1) | lastBreak);
      delimiterMarks[i] ^= later;
      rows += Long.bitCount(breaks ^ later);
      lastBreak = breaks >>> 63;
    }
    afterBreak = lastBreak;
    rowEnds = rows;
  }

  /** Sets each bit that has an odd number of set bits at or below it. */
  private static long runningParity(long bits) {
    long parity = bits ^ (bits << 1);
    parity ^= parity << 2;
    parity ^= parity << 4;
    parity ^= parity << 8;
    parity ^= parity << 16;
    return parity ^ (parity << 32);
  }
}
