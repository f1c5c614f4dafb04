package dev.linewise.internal.format.fixedwidth;

import dev.linewise.internal.bytes.Bytes;
import dev.linewise.internal.format.CheckedLineScanner;
import dev.linewise.internal.format.Frames;
import dev.linewise.internal.format.LineRules;

/** Rejects the lines that do not fit the widths. */
final class FixedWidthScanner extends CheckedLineScanner {
  private static final String SHORT =
      "the line is shorter than the widths; set short-rows=pad if its last spaces or values are"
          + " left out, or skip-lines or skip-footer if it is no data";
  private static final String LONG =
      "the line has text past its last column; check widths, or add a column for the rest";

  private final int width;
  private final boolean pads;
  private final boolean raw;

  FixedWidthScanner(LineRules rules, int width, boolean pads, boolean raw) {
    super(rules);
    this.width = width;
    this.pads = pads;
    this.raw = raw;
  }

  @Override
  protected void check(byte[] bytes, Frames out) {
    for (int i = 0; i < out.count; i++) {
      int end = out.ends[i];
      int last = Widths.advance(bytes, out.starts[i], end, width - 1, raw);
      if (last == end
          ? !pads
          : Bytes.skipBlanks(bytes, Widths.advance(bytes, last, end, 1, raw), end) < end) {
        out.rejections.add(new Frames.Rejection(i, last == end ? SHORT : LONG));
      }
    }
  }
}
