package dev.linewise.internal.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.linewise.Option;
import dev.linewise.internal.bytes.Bytes;
import dev.linewise.internal.bytes.Words;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Runs a regular expression on slices of bytes, without making strings of those in ASCII. */
public final class SliceMatcher {
  private final Ascii ascii = new Ascii();
  private final Matcher matcher;
  private @Nullable String decoded;

  public SliceMatcher(String regex) {
    matcher = Pattern.compile(regex).matcher("");
  }

  /** The reason to give when {@link #find} overflows the stack. */
  public static String overflow(Option option) {
    return option.key()
        + " overflows the stack on this record; repeat a class such as [ab]*, not a group such as"
        + " (a|b)*";
  }

  /**
   * Whether the expression is found in the slice.
   *
   * @throws StackOverflowError as Java's matcher does when a group repeats many thousand times
   */
  public boolean find(byte[] bytes, int start, int end) {
    ascii.bytes = bytes;
    ascii.start = start;
    ascii.end = end;
    decoded = Words.firstNonAscii(bytes, start, end) < end ? Bytes.string(bytes, start, end) : null;
    return matcher.reset(decoded == null ? ascii : decoded).find();
  }

  /** Sets a record's value to a group of the last match. */
  public void copyGroup(String name, Batch batch, Column column, int record) {
    int start = matcher.start(name);
    if (start < 0) {
      column.setMissing(record);
    } else if (decoded == null) {
      column.set(record, ascii.start + start, ascii.start + matcher.end(name));
    } else {
      byte[] value = matcher.group(name).getBytes(UTF_8);
      column.set(record, batch.free(), batch.free() + value.length);
      batch.append(value, 0, value.length);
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
