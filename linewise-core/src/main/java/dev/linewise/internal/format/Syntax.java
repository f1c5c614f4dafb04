package dev.linewise.internal.format;

import dev.linewise.Option;
import dev.linewise.ReadOptions;
import dev.linewise.internal.bytes.Words;

/** All that decides how one file's bytes become records. */
public record Syntax(Format format, ReadOptions options, Dialect dialect) {
  /** Whether a CR without an LF after it ends a line. */
  public boolean loneCr() {
    return options.is(Option.LINE_END, "any");
  }

  public boolean skipsBlanks() {
    return options.isSet(Option.SKIP_BLANK)
        ? options.is(Option.SKIP_BLANK, "true")
        : format.skipsBlanks();
  }

  /** The line ends in {@code [from, to)}. A CRLF counts where its LF is. */
  public int countLineEnds(byte[] bytes, int from, int to) {
    return Words.countLineEnds(bytes, from, to, loneCr());
  }

  /** Whether a scanner or decoder made for {@code other} serves this too. */
  public boolean sameAs(Syntax other) {
    return format.equals(other.format)
        && options.equals(other.options)
        && dialect.delimiter().equals(other.dialect.delimiter())
        && dialect.names().equals(other.dialect.names());
  }
}
