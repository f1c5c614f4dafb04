package dev.linewise.internal.plan;

import dev.linewise.internal.format.Frames;
import dev.linewise.internal.format.Mark;
import dev.linewise.internal.input.InputFile;
import dev.linewise.internal.read.Checkpoint;
import dev.linewise.internal.read.FrameReader;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;

/**
 * Turns a plan of lines into a plan of records of so many lines each. The count of lines before a
 * checkpoint tells how many more finish its record, and a short scan passes those.
 */
final class LineGroups {
  /**
   * Measures from each line's start to the next one's, over any skipped lines. A group is no longer
   * than the sum of its lines' strides, wherever it starts.
   */
  static final class Strides {
    private long lastStart;

    Strides(long place) {
      lastStart = place;
    }

    /** The longest stride that the reader's last scan has ended or reached into. */
    long longest(FrameReader reader) {
      Frames lines = reader.frames();
      long origin = reader.place() - lines.exit;
      long longest = 0;
      for (int i = 0; i < lines.count; i++) {
        longest = Math.max(longest, origin + lines.starts[i] - lastStart);
        lastStart = origin + lines.starts[i];
      }
      return Math.max(longest, reader.place() - lastStart);
    }
  }

  private final FilePlan lines;
  private final int size;

  LineGroups(FilePlan lines) {
    this.lines = lines;
    this.size = sizeIn(lines.file());
  }

  /** The lines in each record of a file that is planned as lines; else 1. */
  static int sizeIn(InputFile file) {
    return Math.max(1, file.newScanner().groupSize());
  }

  List<ScanRequest> requests() {
    List<ScanRequest> requests = new ArrayList<>();
    for (Checkpoint at : lines.checkpoints()) {
      if (linesLeft(at.mark()) > 0) {
        long[] cuts = {at.cut(), lines.file().length()};
        requests.add(new ScanRequest(lines.file(), cuts, at.skip(), true, linesLeft(at.mark())));
      }
    }
    return requests;
  }

  /** Takes the answers to {@link #requests} off an iterator. */
  FilePlan plan(Iterator<List<ScanResult>> answers) {

    List<Checkpoint> checkpoints = new ArrayList<>();
    long lastOffset = -1;
    for (Checkpoint at : lines.checkpoints()) {
      ScanResult rest = linesLeft(at.mark()) > 0 ? answers.next().get(0) : ScanResult.unknown(0);
      Mark passed = rest.passed();
      Mark mark = inRecords(at.mark()).plus(new Mark(passed.offset(), passed.lines(), 0, 0, 0));
      if (mark.offset() > lastOffset && !rest.atEnd() && rest.failure() == null) {
        checkpoints.add(new Checkpoint(at.cut(), at.skip() + passed.offset(), mark));
        lastOffset = mark.offset();
      }
    }
    Mark shortGroup = new Mark(0, 0, 0, linesLeft(lines.end()) > 0 ? 1 : 0, 0);
    Mark end = inRecords(lines.end()).plus(shortGroup);
    return new FilePlan(lines.file(), checkpoints, end, null);
  }

  private int linesLeft(Mark mark) {
    return Math.floorMod(-mark.records(), size);
  }

  private Mark inRecords(Mark mark) {
    return new Mark(mark.offset(), mark.lines(), (mark.records() + size - 1) / size, 0, 0);
  }
}
