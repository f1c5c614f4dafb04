package dev.linewise.internal.query.input;

import dev.linewise.ReadOptions;
import dev.linewise.internal.bytes.Wire;
import dev.linewise.internal.column.ScanPosition;
import dev.linewise.internal.format.Format;
import dev.linewise.internal.format.Syntax;
import dev.linewise.internal.io.codec.Codec;
import java.nio.charset.Charset;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * What is read once from the ends of a file, and travels in each of its splits.
 *
 * @param compression the suffix of the compression that its first bytes show; empty if none
 * @param codec what decompresses it
 * @param splits whether ranges of the file can be read apart
 * @param charset what the file is written in
 * @param start where its data starts, below the preamble
 * @param syntax how its records and fields are found
 * @param footerCut a place in the file before the footer; all that follows is one block
 * @param footerLines the lines taken off its end
 */
public record FileLayout(
    String compression,
    @Nullable Codec codec,
    boolean splits,
    Charset charset,
    ScanPosition start,
    Syntax syntax,
    long footerCut,
    long footerLines) {

  public void write(Wire.Writer out) {
    start.write(out.text(compression).flag(splits).text(charset.name()));
    out.bytes(syntax.findings()).number(footerCut).number(footerLines);
  }

  /** Whether the two were read from files that start and end alike. */
  boolean sameAs(FileLayout other) {
    Wire.Writer mine = new Wire.Writer();
    Wire.Writer theirs = new Wire.Writer();
    write(mine);
    other.write(theirs);
    return Arrays.equals(mine.toBytes(), theirs.toBytes());
  }

  static FileLayout read(Wire.Reader in, FileBytes bytes, Format format, ReadOptions options) {
    String compression = in.text();
    return new FileLayout(
        compression,
        bytes.codec(compression),
        in.flag(),
        Charset.forName(in.text()),
        ScanPosition.read(in),
        format.restore(new Wire.Reader(in.bytes()), options),
        in.number(),
        in.number());
  }
}
