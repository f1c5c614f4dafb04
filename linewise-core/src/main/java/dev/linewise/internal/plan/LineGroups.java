package dev.linewise.internal.plan;

import dev.linewise.internal.format.Mark;
import dev.linewise.internal.read.Checkpoint;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;

/**
 * Turns a plan of lines into a plan of records of so many lines each. The count of lines before a
 * checkpoint tells how many more finish its record, and a short scan passes those.
 */
final class LineGroups {
  private final FilePlan lines;
  private final int size;

  LineGroups(FilePlan lines) {
    this.lines = lines;
    this.size = Math.max(1, lines.file().newScanner().groupSize());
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
    if (size == 1) {
      return lines;
    }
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
    return new FilePlan(lines.file(), checkpoints, end, lines.failure());
  }

  private int linesLeft(Mark mark) {
    return Math.floorMod(-mark.records(), size);
  }

  private Mark inRecords(Mark mark) {
    return new Mark(mark.offset(), mark.lines(), (mark.records() + size - 1) / size, 0, 0);
  }
}
