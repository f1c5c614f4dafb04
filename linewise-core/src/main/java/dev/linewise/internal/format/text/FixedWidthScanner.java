package dev.linewise.internal.format.text;

import dev.linewise.internal.bytes.Bytes;
import dev.linewise.internal.column.Frames;
import dev.linewise.internal.format.CheckedLineScanner;
import dev.linewise.internal.format.LineRules;
import dev.linewise.internal.problem.Problem;
import org.jspecify.annotations.Nullable;

/** Rejects the lines that do not fit the widths. */
final class FixedWidthScanner extends CheckedLineScanner {
  private static final Problem SHORT =
      Problem.malformed(
          "the line is shorter than the widths",
          "set {short-rows=pad} if its last spaces or values are left out, or {skip-lines} or"
              + " {skip-footer} if it is no data");
  private static final Problem LONG =
      Problem.malformed(
          "the line has text past its last column", "check {widths}, or add a column for the rest");

  private static final Problem CUT =
      Problem.malformed("a column ends inside a character", "check {widths} and {charset}");
  private static final Problem FITS_BYTES =
      Problem.malformed(
          "the line fits the widths only if they count bytes", "set {width-unit=bytes}");
  private static final Problem FITS_CHARACTERS =
      Problem.malformed(
          "the line fits the widths only if they count characters", "set {width-unit=characters}");

  private final Widths widths;
  private final boolean pads;
  private final Ruler ruler;
  private final Ruler other;

  /** The other ruler serves only to word an error. */
  FixedWidthScanner(LineRules rules, Widths widths, boolean pads, Ruler ruler, Ruler other) {
    super(rules);
    this.widths = widths;
    this.pads = pads;
    this.ruler = ruler;
    this.other = other;
  }

  @Override
  protected void check(byte[] bytes, Frames out) {
    for (int i = 0; i < out.count; i++) {
      Problem misfit = misfit(ruler, pads, bytes, out.starts[i], out.ends[i]);
      if (misfit != null) {
        if (misfit(other, false, bytes, out.starts[i], out.ends[i]) == null) {
          misfit = other.countsBytes() ? FITS_BYTES : FITS_CHARACTERS;
        }
        out.rejections.add(new Frames.Rejection(i, misfit));
      }
    }
  }

  /** Why a line does not fit; null if it does. */
  private @Nullable Problem misfit(Ruler by, boolean mayBeShort, byte[] bytes, int start, int end) {
    int[] starts = widths.starts();
    int at = by.countsBytes() ? start : by.advance(bytes, start, end, widths.total());
    for (int i = 1; by.countsBytes() && at >= 0 && i < starts.length; i++) {
      at = by.advance(bytes, at, end, starts[i] - starts[i - 1]);
    }
    if (at == Ruler.SHORT) {
      return mayBeShort ? null : SHORT;
    }
    return at == Ruler.INSIDE ? CUT : Bytes.skipBlanks(bytes, at, end) < end ? LONG : null;
  }
}
