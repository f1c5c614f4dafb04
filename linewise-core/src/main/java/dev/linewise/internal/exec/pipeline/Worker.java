package dev.linewise.internal.exec.pipeline;

import static dev.linewise.internal.format.RecordScanner.NO_GUESS;
import static java.util.Objects.requireNonNull;

import dev.linewise.BadRecord;
import dev.linewise.DataException;
import dev.linewise.internal.bytes.Window;
import dev.linewise.internal.column.Frames;
import dev.linewise.internal.column.ScanPosition;
import dev.linewise.internal.exec.pipeline.BlockQueue.Block;
import dev.linewise.internal.exec.pipeline.CarryOver.State;
import dev.linewise.internal.exec.split.Framer;
import dev.linewise.internal.exec.split.ReadFailure;
import dev.linewise.internal.exec.split.ScanDepth;
import dev.linewise.internal.format.Syntax;
import dev.linewise.internal.problem.Problem;
import dev.linewise.internal.query.Query;
import dev.linewise.internal.query.RowSink;
import dev.linewise.internal.query.Rows;
import dev.linewise.internal.query.input.InputFile;
import java.io.IOException;
import java.util.function.Consumer;
import java.util.function.LongUnaryOperator;
import org.jspecify.annotations.Nullable;

/** One thread of a {@link Pipeline}: guesses, scans and stitches one block after another. */
final class Worker implements Runnable {
  private final BlockQueue queue;
  private final BlockSequencer sequencer;
  private final Rows rows;
  private final Query query;
  private final PendingBatches pending;
  private final BlockBuffer buffer = new BlockBuffer();
  private Frames guessed = new Frames();
  private @Nullable Syntax syntax;
  private @Nullable Framer framer;
  private ScanPosition position = ScanPosition.ZERO;
  private int retrySize;

  Worker(
      BlockQueue queue,
      BlockSequencer sequencer,
      Rows rows,
      RowSink sink,
      Consumer<BadRecord> skipped) {
    this.queue = queue;
    this.sequencer = sequencer;
    this.rows = rows;
    query = rows.query();
    pending = new PendingBatches(sequencer, rows, sink, skipped);
  }

  @Override
  public void run() {
    for (Block block; (block = queue.claim(buffer.window())) != null; ) {
      try {
        process(block);
      } catch (RuntimeException | Error e) {
        sequencer.fail(block.number, e);
      } finally {
        block.out.give(null);
        sequencer.end(block.number);
      }
      buffer.clear();
    }
  }

  private void process(Block block) {
    int guess = block.failure == null ? readAhead(block) : NO_GUESS;
    State carry = block.in == null ? null : block.in.take();
    if (carry == null && block.in != null) {
      return;
    }
    if (block.failure != null) {
      sequencer.fail(block.number, block.failure);
      return;
    }
    pending.open(block);
    position = requireNonNull(carry).position();
    retrySize = carry.retrySize();
    boolean guessHolds = buffer.join(carry.tail(), carry.skip(), guess != NO_GUESS);
    boolean wanted = scan(block, guessHolds ? guess : NO_GUESS);
    while (wanted && buffer.hasUnread()) {
      wanted = pending.deliver(buffer.window());
      try {
        buffer.readUpTo(retrySize);
      } catch (IOException e) {
        throw new DataException(block.file.name(), e);
      }
      wanted = wanted && scan(block, NO_GUESS);
    }
    if (!wanted || block.last) {
      rows.unseen().passed(block.file, position);
    }
    if (!wanted) {
      queue.abandon(block.file);
    } else if (block.last) {
      pending.failAfter(failure(block, null));
      pending.endOfFile(position);
    } else {
      Window tail = buffer.takeTail(pending.holdsRecords());
      block.out.give(new State(position, tail, retrySize, buffer.leftToSkip()));
    }
    pending.deliver(buffer.window());
  }

  /** Reads the block and scans it from a guess, which it returns. */
  private int readAhead(Block block) {
    InputFile file = block.file;
    Window window = buffer.window();
    try {
      if (block.kind == BlockQueue.Kind.WHOLE_FILE) {
        buffer.open(file.openData(), true);
        block.in = CarryOver.of(file.layout().start(), 0);
      } else if (block.kind == BlockQueue.Kind.RANGE) {
        buffer.open(file.source().open(block.from, block.to), block.last);
        buffer.readAhead(block.to - block.from);
      } else if (block.last) {
        window.end();
      }
      Syntax next = file.syntax();
      if (framer == null || syntax == null || !syntax.sameAs(next)) {
        framer = new Framer(next, file.newScanner());
        syntax = next;
      }
      int guess = framer.guess(window);
      if (guess != NO_GUESS) {
        framer.scan(
            window, guess, ScanPosition.ZERO, Long.MAX_VALUE, ScanDepth.of(rows, file), guessed);
      }
      return guess;
    } catch (IOException e) {
      block.failure = new DataException(file.name(), e);
    } catch (DataException e) {
      block.failure = e;
    }
    return NO_GUESS;
  }

  /**
   * Scans the window from its confirmed start. If that meets the guess, the scan that was made from
   * there is taken as it is. Returns whether more of the file is wanted.
   */
  private boolean scan(Block block, int guess) {
    Framer current = requireNonNull(framer);
    Window window = buffer.window();
    if (guess == NO_GUESS && window.size() < retrySize && !window.ended()) {
      return true;
    }
    while (true) {
      if (pending.isFull() && !pending.deliver(window)) {
        return false;
      }
      Frames frames = pending.spareFrames();
      if (window.from == guess) {
        frames = guessed;
        guessed = pending.spareFrames();
        guess = NO_GUESS;
      } else {
        long stop = guess > window.from ? guess : Long.MAX_VALUE;
        current.scan(window, window.from, position, stop, ScanDepth.of(rows, block.file), frames);
      }
      pending.add(frames, window.from, position);
      position = current.accept(window, frames, position);
      boolean atEnd = window.ended() && window.size() == 0;
      if (query.endsBefore(position, window) && !atEnd) {
        return false;
      }
      if (frames.end().failure() != null) {
        pending.failAfter(failure(block, frames.end().failure()));
        return false;
      }
      if (!frames.end().stopped() || atEnd) {
        retrySize = current.retrySize(window);
        return true;
      }
    }
  }

  /** A block that has no failure of its scan is asked only at the file's end. */
  private @Nullable DataException failure(Block block, @Nullable Problem ofScan) {
    return ReadFailure.at(
        block.file,
        position,
        ofScan,
        ofScan == null,
        query.lastLine(),
        LongUnaryOperator.identity());
  }
}
