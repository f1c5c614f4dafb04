package dev.linewise.internal.exec.split;

import dev.linewise.internal.bytes.Wire;
import dev.linewise.internal.column.ScanPosition;
import dev.linewise.internal.io.codec.Restart;
import dev.linewise.internal.query.input.InputFile;
import java.util.List;

/**
 * A confirmed boundary, and how to get back to it.
 *
 * @param cut the place in the file to open its source at
 * @param skip the bytes of data from there to the boundary
 * @param position that of the boundary
 * @param restarts in a file that splits only at such points: the one at {@code cut}, and those
 *     later ones at which its reader will stop or start; else none
 */
public record Checkpoint(long cut, long skip, ScanPosition position, List<Restart> restarts) {
  public Checkpoint(long cut, long skip, ScanPosition position) {
    this(cut, skip, position, List.of());
  }

  /** Where a file's data starts. */
  public static Checkpoint first(InputFile file) {
    ScanPosition start = file.layout().start();
    return new Checkpoint(0, start.offset(), start);
  }

  public Checkpoint with(List<Restart> points) {
    return new Checkpoint(cut, skip, position, points);
  }

  public void write(Wire.Writer out) {
    position.write(out.number(cut).number(skip));
    Restart.write(restarts, out);
  }

  public static Checkpoint read(Wire.Reader in) {
    return new Checkpoint(in.number(), in.number(), ScanPosition.read(in), Restart.read(in));
  }
}
