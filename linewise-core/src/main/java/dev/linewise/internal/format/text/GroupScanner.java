package dev.linewise.internal.format.text;

import dev.linewise.internal.bytes.Window;
import dev.linewise.internal.column.Frames;
import dev.linewise.internal.format.LineScanner;
import dev.linewise.internal.format.Preamble;
import dev.linewise.internal.format.RecordScanner;
import dev.linewise.internal.format.ScanRequest;
import dev.linewise.internal.problem.Problem;

/**
 * A record is a fixed number of lines. Skipped lines do not count toward it.
 *
 * <p>Only the count of all lines before it proves where a record starts. But the lines of records
 * mostly begin alike, as with the {@code @} and {@code +} of FASTQ, so a guess goes by those.
 */
final class GroupScanner implements RecordScanner {
  private static final int LARGEST_GUESSED = 64;
  private static final int SAMPLE_BYTES = 256 << 10;
  private static final int GROUPS_COMPARED = 8;

  private final int size;
  private final byte[] initials;
  private final LineCursor lines;

  /** {@code initials} are from {@link #initials}. */
  GroupScanner(LineScanner lineScanner, int size, byte[] initials) {
    this.size = size;
    this.initials = initials;
    this.lines = new LineCursor(lineScanner);
  }

  /** The first byte of each line of a file's first record; none if that is very long. */
  static byte[] initials(Preamble preamble, LineScanner lineScanner, int size) {
    LineCursor lines = new LineCursor(lineScanner);
    for (int wanted = 1; size <= LARGEST_GUESSED; wanted *= 2) {
      Window top = preamble.peek(wanted + 1);
      int limit = Math.min(top.limit(), top.from + wanted);
      lines.open(top.bytes, top.from, limit, false);
      byte[] initials = new byte[size];
      int found = 0;
      while (found < size && lines.next()) {
        initials[found++] = top.bytes[lines.start()];
      }
      if (found == size) {
        return initials;
      }
      if (wanted >= SAMPLE_BYTES) {
        break;
      }
    }
    return new byte[0];
  }

  /** Guesses the nearby line from which most lines begin as those of the first record do. */
  @Override
  public int guess(byte[] bytes, int from, int limit, boolean ended) {
    if (initials.length == 0 || !lines.openAfter(bytes, from, limit, ended)) {
      return NO_GUESS;
    }
    int[] starts = new int[GROUPS_COMPARED * size];
    int count = 0;
    while (count < starts.length && lines.next()) {
      starts[count++] = lines.start();
    }
    int best = NO_GUESS;
    int mostAlike = -1;
    for (int first = 0; first < Math.min(size, count); first++) {
      int alike = 0;
      for (int line = 0; line < count; line++) {
        alike += bytes[starts[line]] == initials[Math.floorMod(line - first, size)] ? 1 : 0;
      }
      if (alike > mostAlike) {
        mostAlike = alike;
        best = starts[first];
      }
    }
    return best;
  }

  @Override
  public void scan(ScanRequest request, Frames out) {
    byte[] bytes = request.bytes();
    int from = request.from();
    int stop = request.stop();
    int limit = request.limit();
    boolean ended = request.ended();
    lines.open(bytes, from, limit, ended);
    while (lines.next()) {
      int start = lines.start();
      int lineEnds = lines.lineEnds();
      if (start >= stop) {
        out.stopAt(start, lineEnds);
        return;
      }
      int end = lines.end();
      int taken = 1;
      for (; taken < size && lines.next(); taken++) {
        end = lines.end();
      }
      if (taken < size && !ended) {
        out.pauseAt(start, lineEnds);
        return;
      }
      out.add(start, end, lineEnds);
      if (taken < size) {
        out.rejectLast(
            Problem.malformed(
                "the last record has " + taken + " of " + size + " lines",
                "check {lines-per-record}, and whether the file is cut short or ends in blank lines"
                    + " ({skip-blank})"));
      }
    }
    lines.pause(out);
  }
}
