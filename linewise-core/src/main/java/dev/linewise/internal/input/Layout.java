package dev.linewise.internal.input;

import dev.linewise.internal.bytes.Wire;
import dev.linewise.internal.format.Dialect;
import dev.linewise.internal.format.Mark;
import java.nio.charset.Charset;

/**
 * What is read once from the ends of a file, and travels in each of its splits.
 *
 * @param splits whether ranges of the file can be read apart
 * @param charset what the file is written in
 * @param start where its data starts, below the preamble
 * @param dialect what its format learned from the preamble
 * @param footerCut a place in the file before the footer; all that follows is one block
 * @param footerLines the lines taken off its end
 */
public record Layout(
    boolean splits,
    Charset charset,
    Mark start,
    Dialect dialect,
    long footerCut,
    long footerLines) {

  public void write(Wire.Writer out) {
    start.write(out.flag(splits).text(charset.name()));
    out.text(dialect.delimiter()).texts(dialect.names()).number(footerCut).number(footerLines);
  }

  static Layout read(Wire.Reader in) {
    return new Layout(
        in.flag(),
        Charset.forName(in.text()),
        Mark.read(in),
        new Dialect(in.text(), in.texts()),
        in.number(),
        in.number());
  }
}
