package dev.linewise.internal.read;

import dev.linewise.internal.bytes.Wire;
import dev.linewise.internal.format.Mark;
import dev.linewise.internal.input.InputFile;
import dev.linewise.internal.source.Restart;
import java.util.List;

/**
 * A confirmed boundary, and how to get back to it.
 *
 * @param cut the place in the file to open its source at
 * @param skip the bytes of data from there to the boundary
 * @param mark what precedes the boundary
 * @param restarts in a file that splits only at such points: the one at {@code cut}, and those
 *     later ones at which its reader will stop or start; else none
 */
public record Checkpoint(long cut, long skip, Mark mark, List<Restart> restarts) {
  public Checkpoint(long cut, long skip, Mark mark) {
    this(cut, skip, mark, List.of());
  }

  /** Where a file's data starts. */
  public static Checkpoint first(InputFile file) {
    Mark start = file.layout().start();
    return new Checkpoint(0, start.offset(), start);
  }

  public Checkpoint with(List<Restart> points) {
    return new Checkpoint(cut, skip, mark, points);
  }

  public void write(Wire.Writer out) {
    mark.write(out.number(cut).number(skip));
    Restart.write(restarts, out);
  }

  public static Checkpoint read(Wire.Reader in) {
    return new Checkpoint(in.number(), in.number(), Mark.read(in), Restart.read(in));
  }
}
