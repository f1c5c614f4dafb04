package dev.linewise.internal.query.input;

import static java.util.Objects.requireNonNull;

import dev.linewise.internal.io.DataFile;
import dev.linewise.internal.io.Source;
import dev.linewise.internal.io.codec.Restart;
import dev.linewise.internal.io.codec.RestartableCodec;
import dev.linewise.internal.io.codec.Restarts;
import java.io.IOException;
import java.io.InputStream;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A compressed file that splits only at the {@link Restart} points which a pass over it finds. */
public final class RestartableFile {
  private final DataFile file;
  private final RestartableCodec codec;

  RestartableFile(DataFile file, RestartableCodec codec) {
    this.file = file;
    this.codec = codec;
  }

  /**
   * Whether a pass is likely to find points, by this many of the first bytes. Damage is left for
   * reading to report.
   */
  public boolean mayRestart(long look) {
    try {
      return codec.mayRestart(file, look);
    } catch (IOException e) {
      return false;
    }
  }

  /** The pass: all the data, from offset 0. */
  public InputStream survey(Restarts found) throws IOException {
    return codec.survey(file, found);
  }

  /** The data by ranges that start at these points, and end at them or at the file's end. */
  Source source(List<Restart> points) {
    Map<Long, Restart> byCut = new HashMap<>();
    for (Restart point : points) {
      byCut.put(point.cut(), point);
    }
    return (from, to) ->
        codec.resume(
            file,
            requireNonNull(byCut.get(from)),
            to == file.length() ? null : requireNonNull(byCut.get(to)));
  }
}
