package dev.linewise.internal.read;

import dev.linewise.internal.bytes.Wire;
import dev.linewise.internal.format.Mark;
import dev.linewise.internal.input.InputFile;

/**
 * A confirmed boundary, and how to get back to it.
 *
 * @param cut the place in the file to open its source at
 * @param skip the bytes of data from there to the boundary
 * @param mark what precedes the boundary
 */
public record Checkpoint(long cut, long skip, Mark mark) {
  /** Where a file's data starts. */
  public static Checkpoint first(InputFile file) {
    Mark start = file.layout().start();
    return new Checkpoint(0, start.offset(), start);
  }

  public void write(Wire.Writer out) {
    mark.write(out.number(cut).number(skip));
  }

  public static Checkpoint read(Wire.Reader in) {
    return new Checkpoint(in.number(), in.number(), Mark.read(in));
  }
}
