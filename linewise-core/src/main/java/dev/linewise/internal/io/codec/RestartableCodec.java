package dev.linewise.internal.io.codec;

import dev.linewise.internal.io.DataFile;
import java.io.IOException;
import java.io.InputStream;
import org.jspecify.annotations.Nullable;

/** A codec whose files split once a pass over them has found their {@link Restart} points. */
public interface RestartableCodec extends Codec {
  /** Whether a pass is likely to find points, by no more than this many of the first bytes. */
  boolean mayRestart(DataFile file, long look) throws IOException;

  /** All the data. A point is offered before any of the data that follows it is returned. */
  InputStream survey(DataFile file, Restarts found) throws IOException;

  /**
   * The data from one point to another, or to the file's end if that is null. It is checked as well
   * as in a read of the whole file.
   */
  InputStream resume(DataFile file, Restart from, @Nullable Restart to) throws IOException;
}
