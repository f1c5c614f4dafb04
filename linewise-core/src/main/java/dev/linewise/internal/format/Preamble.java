package dev.linewise.internal.format;

import dev.linewise.DataException;
import dev.linewise.internal.bytes.Window;
import dev.linewise.internal.column.Frames;
import dev.linewise.internal.problem.Problem;
import java.nio.charset.Charset;

/** The top of a file, after its byte order mark and skipped lines, for a format to read. */
public interface Preamble {
  /** The bytes not yet consumed: at least {@code size} of them, unless the data ends first. */
  Window peek(int size);

  /** As {@link #peek(int)}, but a pipe gives only what it has ready. */
  Window peekReady(int size);

  /**
   * Scans without consuming until {@code out} has {@code records} records or the data has ended.
   * The frames lie in the window that is returned.
   *
   * @throws DataException if the first record cannot be read
   */
  Window peek(RecordScanner scanner, int records, Frames out);

  /** What the file is written in. The bytes here are UTF-8 all the same. */
  Charset charset();

  /** Whether more bytes may be slow to come. */
  boolean isPipe();

  /** The file's name, without its folder. */
  String fileName();

  /**
   * Whether the file lies in a folder that a job has marked as complete, or in a {@code key=value}
   * folder of one.
   */
  boolean isInCompleteFolder();

  /** Consumes the window's bytes up to {@code place}; data starts there. */
  void consume(int place);

  /** The lines of the file above the one that is this many line ends below what was consumed. */
  long linesAbove(int lineEnds);

  /** The bytes of data that were consumed. */
  long offset();

  /** An error that no one line is the cause of. */
  DataException errorOfFile(Problem problem);

  /** An error at the line that is this many line ends below what was consumed. */
  DataException error(int lineEnds, Problem problem);
}
