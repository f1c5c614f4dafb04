package dev.linewise.internal.format.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.linewise.internal.bytes.Bytes;
import dev.linewise.internal.bytes.Words;
import dev.linewise.internal.column.Frames;
import dev.linewise.internal.format.LineRules;
import dev.linewise.internal.format.RecordScanner;
import dev.linewise.internal.format.ScanRequest;
import dev.linewise.internal.problem.Advice;

/** A record runs up to a separator. Of two that overlap, the earlier counts. */
final class SeparatorScanner implements RecordScanner {
  private final byte[] separator;
  private final boolean loneCr;
  private final LineRules filter;

  SeparatorScanner(String separator, LineRules rules) {
    this.separator = separator.getBytes(UTF_8);
    loneCr = rules.loneCr();
    filter = rules;
  }

  /** Wrong when {@code from} is inside a separator, or in a run of overlapping ones. */
  @Override
  public int guess(byte[] bytes, int from, int limit, boolean ended) {
    int at = Bytes.indexOf(bytes, from, limit, separator);
    return at < limit ? at + separator.length : NO_GUESS;
  }

  @Override
  public boolean guessesRight() {
    return separator.length == 1;
  }

  @Override
  public Advice adviceOnLongRecord() {
    return Advice.of("check {separator}");
  }

  @Override
  public void scan(ScanRequest request, Frames out) {
    byte[] bytes = request.bytes();
    int from = request.from();
    int stop = request.stop();
    int limit = request.limit();
    boolean ended = request.ended();
    int start = from;
    int lineEnds = 0;
    while (start < stop && start < limit) {
      int end = Bytes.indexOf(bytes, start, limit, separator);
      if (end == limit && !ended) {
        break;
      }
      if (!filter.drops(bytes, start, end)) {
        out.add(start, end, lineEnds);
      }
      int next = Math.min(limit, end + separator.length);
      lineEnds += Words.countLineEnds(bytes, start, next, loneCr);
      start = next;
    }
    out.endAt(start, lineEnds, stop);
  }
}
