package dev.linewise.internal.format.text;

import dev.linewise.Option;
import dev.linewise.internal.bytes.Bytes;
import dev.linewise.internal.bytes.RawText;
import dev.linewise.internal.bytes.Words;
import dev.linewise.internal.column.Column;
import dev.linewise.internal.problem.Problem;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.regex.Matcher;
import org.jspecify.annotations.Nullable;

/** Runs a regular expression on slices of bytes, without making strings of those in ASCII. */
public final class SliceMatcher {
  /** A group that repeats takes stack for each turn. Up to this length a record is given enough. */
  private static final int LONGEST_DEEP = 1 << 20;

  private static final long STACK_PER_BYTE = 2 << 10;
  private static final long LEAST_STACK = 32 << 20;

  /** Matches of more than this take turns, so that their stacks do not add up. */
  private static final int LONGEST_SIDE_BY_SIDE = 64 << 10;

  /** Making a {@link RegexTable} takes about as long as Java needs for this many bytes. */
  private static final int WORTH_A_TABLE = 4 << 20;

  private static final Object TURN = new Object();

  private final Ascii ascii = new Ascii();
  private final String regex;
  private final Matcher usual;
  private @Nullable RegexTable table;
  private long bytesSearched;

  /** For the few slices in which {@link RegexLineEnds} matter. */
  private @Nullable Matcher ofOwnLineEnds;

  /** The one that ran last. */
  private Matcher matcher;

  private @Nullable String decoded;

  /** The shortest slice on which this thread's stack has overflowed. */
  private int overflowsFrom = Integer.MAX_VALUE;

  public SliceMatcher(String regex) {
    this.regex = regex;
    usual = GroupNames.compile(regex).matcher("");
    matcher = usual;
  }

  /** The problem when {@link #find} overflows the stack. */
  public static Problem overflow(Option option) {
    return Problem.malformed(
        option.key() + " repeats a group too often for a record this long",
        "repeat a class, as in [ab]* or (?s).*, in place of a group such as (a|b)* or %s",
        "(.|\\n)*");
  }

  /**
   * Whether the expression is found in the slice.
   *
   * @throws StackOverflowError if a group repeats many thousand times in a slice of over 1 MiB
   */
  public boolean find(byte[] bytes, int start, int end) {
    ascii.bytes = bytes;
    ascii.start = start;
    ascii.end = end;
    decoded =
        Words.firstNonAscii(bytes, start, end) < end ? RawText.decode(bytes, start, end) : null;
    matcher = decoded != null && RegexLineEnds.matterIn(decoded) ? ofOwnLineEnds() : usual;
    int length = end - start;
    if (length < overflowsFrom) {
      try {
        return findHere();
      } catch (StackOverflowError e) {
        overflowsFrom = length;
      }
    }
    if (length <= LONGEST_SIDE_BY_SIDE) {
      return findOnOwnStack(length);
    }
    synchronized (TURN) {
      return findOnOwnStack(length);
    }
  }

  /** As {@link #find}, but quicker on much text, and it leaves no groups to ask for. */
  public boolean isIn(byte[] bytes, int start, int end) {
    if (bytesSearched < WORTH_A_TABLE && (bytesSearched += end - start) >= WORTH_A_TABLE) {
      table = RegexTable.of(regex);
    }
    // A longer slice may overflow the stack, and must do so wherever it lies in its file.
    int result =
        table == null || end - start > LONGEST_DEEP
            ? RegexTable.UNDECIDED
            : table.search(bytes, start, end);
    return result == RegexTable.UNDECIDED ? find(bytes, start, end) : result == RegexTable.FOUND;
  }

  private Matcher ofOwnLineEnds() {
    if (ofOwnLineEnds == null) {
      ofOwnLineEnds = RegexLineEnds.compile(usual.pattern().pattern()).matcher("");
    }
    return ofOwnLineEnds;
  }

  private boolean findHere() {
    return matcher.reset(decoded == null ? ascii : decoded).find();
  }

  private boolean findOnOwnStack(int length) {
    long stack = LEAST_STACK + (length <= LONGEST_DEEP ? STACK_PER_BYTE * length : 0);
    try {
      return CompletableFuture.supplyAsync(
              this::findHere, task -> new Thread(null, task, "linewise-regex", stack).start())
          .join();
    } catch (CompletionException e) {
      if (e.getCause() instanceof Error error) {
        throw error;
      }
      throw e;
    }
  }

  /** Sets a row's value to a group of the last match, by its {@link GroupNames#javaName}. */
  void setGroup(String name, Column column, int row) {
    int start = matcher.start(name);
    if (start < 0) {
      column.setMissing(row);
    } else if (decoded == null) {
      column.set(row, ascii.start + start, ascii.start + matcher.end(name));
    } else {
      column.set(
          row,
          ascii.start + RawText.offsetOf(decoded, start),
          ascii.start + RawText.offsetOf(decoded, matcher.end(name)));
    }
  }

  private static final class Ascii implements CharSequence {
    private byte[] bytes = {};
    private int start;
    private int end;

    @Override
    public int length() {
      return end - start;
    }

    @Override
    public char charAt(int index) {
      return (char) bytes[start + index];
    }

    @Override
    public CharSequence subSequence(int from, int to) {
      return Bytes.string(bytes, start + from, start + to);
    }

    @Override
    public String toString() {
      return Bytes.string(bytes, start, end);
    }
  }
}
