package dev.linewise.internal.exec.split;

import static java.util.Objects.requireNonNull;

import dev.linewise.internal.bytes.Window;
import dev.linewise.internal.column.Frames;
import dev.linewise.internal.column.ScanPosition;
import dev.linewise.internal.format.RecordScanner;
import dev.linewise.internal.io.Source;
import dev.linewise.internal.io.codec.Restart;
import dev.linewise.internal.io.codec.Restarts;
import dev.linewise.internal.query.Query;
import dev.linewise.internal.query.input.InputFile;
import java.io.Closeable;
import java.io.IOException;
import java.util.List;

/**
 * Scans a file in sequence, a batch at a time. Planning and reading both go through it.
 *
 * <p>It is opened on a run of cuts, places in the file with a segment between each two. Its own
 * places count bytes of data from the first cut.
 */
public final class FrameReader implements Closeable {
  private static final int BLOCK = 128 << 10;
  private static final int READ_PER_RESCAN = 8;

  private final Segments input;
  private final Framer framer;
  private final int blockSize;
  private final long longestRead;
  private final Window window = new Window(0);
  private final Frames frames = new Frames();
  private ScanPosition position = ScanPosition.ZERO;
  private ScanPosition before = ScanPosition.ZERO;
  private int batchStart;
  private final boolean pipe;
  private boolean hungry = true;

  public FrameReader(InputFile file, RecordScanner scanner, long... cuts) throws IOException {
    this(file, scanner, List.of(), cuts);
  }

  /** Each cut is one of the restart points, if there are any, or the file's end. */
  FrameReader(InputFile file, RecordScanner scanner, List<Restart> restarts, long... cuts)
      throws IOException {
    this(file, scanner, new Segments(file, restarts, cuts), cuts[cuts.length - 1] - cuts[0]);
  }

  private FrameReader(InputFile file, RecordScanner scanner, Segments input, long span) {
    this.input = input;
    pipe = file.isPipe();
    framer = new Framer(file.syntax(), scanner);
    int largest = Math.min(BLOCK, file.file().blockSize());
    blockSize = span < 0 || !file.isPlain() ? largest : (int) Math.min(largest, span + 1024);
    longestRead = Math.min(32L * blockSize, span / READ_PER_RESCAN);
  }

  /** A reader at the start of a file's data, with the whole file as segment 1. */
  static FrameReader ofWhole(InputFile file) throws IOException {
    Segments data = new Segments(file.openData(), null);
    FrameReader reader = new FrameReader(file, file.newScanner(), data, file.length());
    reader.position = file.layout().start();
    return reader;
  }

  /**
   * A reader of a whole file, with a segment from each restart point that it finds to the next.
   * Another thread decompresses while it scans.
   */
  public static FrameReader surveying(InputFile file, Restarts found) throws IOException {
    Source pass = (from, to) -> requireNonNull(file.restartable()).survey(found);
    Segments data = new Segments(new ParallelStream(pass, new long[] {0, file.length()}, 1), found);
    return new FrameReader(file, file.newScanner(), data, file.length());
  }

  /** Goes to a boundary, before any scan. */
  public void start(long place, ScanPosition position) throws IOException {
    this.position = position;
    while (input.bytesRead() < place && !window.ended()) {
      window.from = window.to;
      read(blockSize);
    }
    window.from = (int) Math.min(window.to, window.to - (input.bytesRead() - place));
  }

  /**
   * Goes to a guess at the first boundary, before any scan. False if a segment seems to have none.
   */
  public boolean startAtGuess(int segment) throws IOException {
    do {
      read(Math.max(blockSize, window.size()));
      int guess = framer.guess(window);
      if (guess != RecordScanner.NO_GUESS) {
        window.from = guess;
        hungry = false;
        return true;
      }
    } while (!window.ended()
        && window.size() <= input.end(segment) + blockSize
        && window.size() <= framer.mostPending());
    return false;
  }

  /** Scans one batch toward the first boundary past a segment; true once there or at the end. */
  public boolean scanPast(int segment, ScanDepth depth) throws IOException {
    feed();
    return scan(input.end(segment) + 1, depth);
  }

  /**
   * Scans one batch toward the first boundary at or past a place; true once there or at the end.
   */
  public boolean scanTo(long place, ScanDepth depth) throws IOException {
    feed();
    return scan(place, depth);
  }

  /** The bytes of data in the segments up to and with this one. Scanning is over after this. */
  public long drainTo(int segment) throws IOException {
    while (input.end(segment) == Segments.UNKNOWN) {
      window.clear(0);
      read(blockSize);
    }
    return input.end(segment);
  }

  /** Whether an unfinished record reaches past a segment by more than the segment or a block. */
  public boolean overruns(int segment) {
    long length = input.end(segment) - (segment == 0 ? 0 : input.end(segment - 1));
    return hungry && input.bytesRead() - input.end(segment) > Math.max(length, 2L * blockSize);
  }

  /** Where the segment ends, if reading has passed there. */
  public long end(int segment) {
    return input.end(segment);
  }

  /** Where the last scan ended. */
  public long place() {
    return input.bytesRead() - window.size();
  }

  /** The position given at the start, plus all that was scanned since. */
  public ScanPosition position() {
    return position;
  }

  void setPosition(ScanPosition position) {
    this.position = position;
  }

  boolean isPast(Query query) {
    return query.endsBefore(position, window);
  }

  public boolean atEnd() {
    return window.ended() && window.size() == 0;
  }

  /** What the last scan found. After one with a failure, there is no going on. */
  public Frames frames() {
    return frames;
  }

  /** Hands the last scan's records over. */
  void handTo(ScanParts parts) {
    parts.open(window, batchStart, frames, before);
  }

  private boolean scan(long stopPlace, ScanDepth depth) {
    long stop = window.from + (stopPlace - place());
    before = position;
    batchStart = window.from;
    framer.scan(window, window.from, position, stop, depth, frames);
    position = framer.accept(window, frames, position);
    hungry = !frames.end().stopped();
    return atEnd() || (frames.end().stopped() && frames.end().exit() >= stop);
  }

  private void feed() throws IOException {
    if (hungry) {
      // An unfinished record is scanned again, so reads grow until that is a small part of them.
      int ahead = (int) Math.min(longestRead, (long) READ_PER_RESCAN * window.size());
      int least = framer.retrySize(window) - window.size();
      int most = Math.max(Math.max(blockSize, ahead), least);
      if (!pipe) {
        read(most);
      } else if (!window.ended() && !window.fillReady(input, least, most)) {
        window.end();
      }
    }
  }

  private void read(int count) throws IOException {
    if (!window.ended() && !window.fill(input, count)) {
      window.end();
    }
  }

  @Override
  public void close() throws IOException {
    input.close();
  }
}
