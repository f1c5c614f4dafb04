package dev.linewise.internal.query.input;

import dev.linewise.DataException;
import dev.linewise.Option;
import dev.linewise.ReadOptions;
import dev.linewise.internal.bytes.Bytes;
import dev.linewise.internal.bytes.Utf8Bom;
import dev.linewise.internal.bytes.Window;
import dev.linewise.internal.bytes.Words;
import dev.linewise.internal.column.Frames;
import dev.linewise.internal.column.ScanPosition;
import dev.linewise.internal.format.LineRules;
import dev.linewise.internal.format.LineScanner;
import dev.linewise.internal.format.Preamble;
import dev.linewise.internal.format.RecordScanner;
import dev.linewise.internal.format.ScanRequest;
import dev.linewise.internal.io.DataFile;
import dev.linewise.internal.io.storage.Storage;
import dev.linewise.internal.problem.OptionSyntax;
import dev.linewise.internal.problem.Problem;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.nio.charset.Charset;

/** Reads the preamble off a stream of UTF-8, and leaves the rest of the stream whole. */
final class FileTop implements Preamble {
  private static final int FIRST_READ = 1024;
  private static final int PROMPT_BYTES = 8 << 10;

  private final DataFile file;
  private final Storage storage;
  private final InputStream in;
  private final Charset charset;
  private final OptionSyntax optionSyntax;
  private final boolean loneCr;
  private final long maxRecordSize;
  private final LineScanner lines;
  private final Window window;
  private ScanPosition consumed = ScanPosition.ZERO;

  /** The window holds what has already been read from the stream. */
  FileTop(
      DataFile file,
      Storage storage,
      Window window,
      InputStream in,
      Charset charset,
      ReadOptions options,
      OptionSyntax optionSyntax) {
    this.optionSyntax = optionSyntax;
    this.window = window;
    this.file = file;
    this.storage = storage;
    this.in = in;
    this.charset = charset;
    LineRules rules = LineRules.everyLine(options);
    loneCr = rules.loneCr();
    maxRecordSize = options.number(Option.MAX_RECORD_SIZE);
    lines = new LineScanner(rules);
  }

  /** Consumes the byte order mark and then this many lines. */
  void skip(long count) {
    if (peek(1).bytes[window.from] == Utf8Bom.FIRST_BYTE) {
      peek(Utf8Bom.LENGTH + 1);
    }
    if (Utf8Bom.skip(window.bytes, window.from, window.to) > window.from) {
      window.from += Utf8Bom.LENGTH;
      consumed = new ScanPosition(Utf8Bom.LENGTH, 0, 0, 0, 0);
    }
    while (consumed.lines() < count && window.size() > 0) {
      int next = lines.guess(window.bytes, window.from, window.limit(), window.ended());
      consume(next == RecordScanner.NO_GUESS ? window.limit() : next);
      peek(2);
    }
  }

  /** Whether no more than a few blank lines are left. */
  boolean isBlank() {
    while (Bytes.skipSpace(window.bytes, window.from, window.to) == window.to
        && window.size() < PROMPT_BYTES) {
      if (window.ended()) {
        return true;
      }
      peek(window.size() + 1);
    }
    return false;
  }

  ScanPosition consumed() {
    return consumed;
  }

  /** The data below the preamble. */
  InputStream rest() {
    return joined(window, in);
  }

  /** What a window holds, and then a stream. */
  static InputStream joined(Window window, InputStream in) {
    return new SequenceInputStream(
        new ByteArrayInputStream(window.bytes, window.from, window.size()), in);
  }

  @Override
  public Window peek(int size) {
    try {
      if (window.size() < size && !window.ended()) {
        int count = Math.max(size - window.size(), Math.max(FIRST_READ, window.size() / 2));
        // Nobody waits for a slow pipe to give more than was asked for.
        boolean prompt = isPipe() && window.size() < PROMPT_BYTES;
        if (!(prompt
            ? window.fillReady(in, size - window.size(), count)
            : window.fill(in, count))) {
          window.end();
        }
      }
      return window;
    } catch (IOException e) {
      throw new DataException(file.name(), e);
    }
  }

  @Override
  public Window peekReady(int size) {
    try {
      while (isPipe() && window.size() < size && !window.ended() && in.available() > 0) {
        if (!window.fillReady(in, 1, size - window.size())) {
          window.end();
        }
      }
      return isPipe() ? window : peek(size);
    } catch (IOException e) {
      throw new DataException(file.name(), e);
    }
  }

  @Override
  public Window peek(RecordScanner scanner, int records, Frames out) {
    while (true) {
      out.clear();
      scanner.scan(ScanRequest.of(window, Integer.MAX_VALUE), out);
      boolean tooLong = window.to - out.end().exit() > maxRecordSize + Limits.SLACK;
      if (out.count == 0 && (out.end().failure() != null || tooLong)) {
        Problem reason = out.end().failure();
        throw error(
            out.end().lineEnds(), reason != null ? reason : Limits.tooLong(maxRecordSize, scanner));
      }
      if (out.count >= records || out.end().failure() != null || tooLong || window.ended()) {
        return window;
      }
      if (out.count == 0 && out.end().exit() - window.from > Limits.SLACK) {
        consume(out.end().exit()); // Comments and blanks need not be held.
      }
      peek(window.size() + 1);
    }
  }

  @Override
  public void consume(int place) {
    long passed = Words.countLineEnds(window.bytes, window.from, place, loneCr);
    boolean last = window.ended() && place == window.to && place > window.from;
    if (last && !lines.endsLine(window.bytes, place - 1)) {
      passed++;
    }
    consumed = consumed.plus(new ScanPosition(place - window.from, passed, 0, 0, 0));
    window.from = place;
  }

  @Override
  public long linesAbove(int lineEnds) {
    return consumed.lines() + lineEnds;
  }

  @Override
  public Charset charset() {
    return charset;
  }

  @Override
  public boolean isPipe() {
    return file.length() == DataFile.UNKNOWN_LENGTH;
  }

  @Override
  public String fileName() {
    return file.name().substring(file.name().lastIndexOf('/') + 1);
  }

  @Override
  public boolean isInCompleteFolder() {
    String location = file.location();
    int name = location.lastIndexOf('/') + 1;
    int folder = location.lastIndexOf('/', name - 2) + 1;
    boolean belowKey = location.lastIndexOf('=', name) > folder;
    try {
      return !isPipe()
          && ((belowKey && storage.isComplete(location.substring(0, folder)))
              || storage.isComplete(location.substring(0, name)));
    } catch (IOException e) {
      throw new DataException(file.name(), e);
    }
  }

  @Override
  public long offset() {
    return consumed.offset();
  }

  @Override
  public DataException errorOfFile(Problem problem) {
    return problem.at(file.name(), 0, "", optionSyntax).toException();
  }

  @Override
  public DataException error(int lineEnds, Problem problem) {
    return problem.at(file.name(), consumed.line() + lineEnds, "", optionSyntax).toException();
  }
}
