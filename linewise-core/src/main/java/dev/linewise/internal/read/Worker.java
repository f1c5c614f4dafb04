package dev.linewise.internal.read;

import static java.util.Objects.requireNonNull;

import dev.linewise.BadRecord;
import dev.linewise.DataException;
import dev.linewise.internal.bytes.Window;
import dev.linewise.internal.format.Frames;
import dev.linewise.internal.format.Mark;
import dev.linewise.internal.format.RecordScanner;
import dev.linewise.internal.format.Syntax;
import dev.linewise.internal.input.InputFile;
import dev.linewise.internal.read.BlockQueue.Block;
import dev.linewise.internal.read.Handoff.Carry;
import java.io.IOException;
import java.io.InputStream;
import java.util.function.Consumer;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/** One thread of a {@link Pipeline}: guesses, scans and stitches one block after another. */
final class Worker implements Runnable {
  /** Room in front of a block for the unfinished record of the block before. */
  private static final int HEADROOM = 64 << 10;

  /** The room grows up to this where records are long, so that their blocks' guesses are of use. */
  private static final int MOST_HEADROOM = 4 << 20;

  /** A block that decompresses to more is read on once its position is confirmed. */
  private static final int MOST_READ_AHEAD = 8 << 20;

  private static final int READ_SIZE = 256 << 10;

  private final BlockQueue queue;
  private final Turns turns;
  private final Selection selection;
  private final Deliveries deliveries;
  private Window window = new Window(HEADROOM);
  private int headroom = HEADROOM;

  /** The buffer that joining left free, to carry the next tail on. */
  private Window spare = new Window(0);

  private Frames guessed = new Frames();
  private @Nullable Syntax syntax;
  private @Nullable Framer framer;

  /** The rest of the current block, if it has not all been read. */
  private @Nullable InputStream unread;

  private Mark mark = Mark.ZERO;
  private int retrySize;
  private long skip;

  Worker(
      BlockQueue queue,
      Turns turns,
      Selection selection,
      RowSink sink,
      Consumer<BadRecord> skipped) {
    this.queue = queue;
    this.turns = turns;
    this.selection = selection;
    deliveries = new Deliveries(turns, new Rows(selection), sink, skipped);
  }

  @Override
  public void run() {
    for (Block block = queue.claim(window); block != null; block = queue.claim(window)) {
      try {
        process(block);
      } catch (RuntimeException | Error e) {
        turns.fail(block.number, e);
      } finally {
        block.out.give(null);
        turns.end(block.number);
        IOUtils.closeQuietly(unread);
        unread = null;
      }
      window = emptied(window, headroom);
    }
  }

  /** A buffer that a very long record has blown up is let go. */
  private static Window emptied(Window used, int headroom) {
    if (used.bytes.length > 2 * MOST_READ_AHEAD) {
      return new Window(headroom);
    }
    used.clear(headroom);
    return used;
  }

  private void process(Block block) {
    int guess = block.failure == null ? readAhead(block) : RecordScanner.NO_GUESS;
    Carry carry = block.in == null ? null : block.in.take();
    if (carry == null && block.in != null) {
      return;
    }
    if (block.failure != null) {
      turns.fail(block.number, block.failure);
      return;
    }
    deliveries.open(block);
    join(requireNonNull(carry), guess != RecordScanner.NO_GUESS);
    boolean guessHolds = carry.skip() == 0 && !window.equals(carry.tail());
    boolean wanted = scan(block, guessHolds ? guess : RecordScanner.NO_GUESS);
    while (wanted && unread != null) {
      wanted = deliveries.deliver(window);
      try {
        read(block, Math.max(READ_SIZE, retrySize - window.size()));
      } catch (IOException e) {
        throw new DataException(block.file.name(), e);
      }
      dropSkipped();
      wanted = wanted && scan(block, RecordScanner.NO_GUESS);
    }
    if (!wanted) {
      queue.abandon(block.file);
    } else if (block.last) {
      deliveries.endOfFile(mark, selection.lastLine());
    } else {
      handOn(block);
    }
    deliveries.deliver(window);
  }

  /** Reads the block and scans it from a guess, which it returns. */
  private int readAhead(Block block) {
    InputFile file = block.file;
    try {
      if (block.kind == BlockQueue.Kind.WHOLE_FILE) {
        unread = file.openData();
        block.in = Handoff.of(file.layout().start(), 0);
      } else if (block.kind == BlockQueue.Kind.RANGE) {
        unread = file.source().open(block.from, block.to);
        // One byte more than a plain block shows that it has ended.
        int size = (int) Math.max(READ_SIZE, block.to - block.from) + 1;
        while (unread != null && window.size() < MOST_READ_AHEAD) {
          read(block, size);
        }
      } else if (block.last) {
        window.end();
      }
      Syntax next = file.syntax();
      if (framer == null || syntax == null || !syntax.sameAs(next)) {
        framer = new Framer(next, file.newScanner());
        syntax = next;
      }
      int guess = framer.guess(window);
      if (guess != RecordScanner.NO_GUESS) {
        framer.scan(window, guess, Long.MAX_VALUE, selection.countOnly(), guessed);
      }
      return guess;
    } catch (IOException e) {
      block.failure = new DataException(file.name(), e);
    } catch (DataException e) {
      block.failure = e;
    }
    return RecordScanner.NO_GUESS;
  }

  private void read(Block block, int count) throws IOException {
    InputStream in = requireNonNull(unread);
    if (!window.fill(in, count)) {
      unread = null;
      in.close();
      if (block.last) {
        window.end();
      }
    }
  }

  /** Puts the tail of the block before in front of this one. */
  private void join(Carry carry, boolean hasGuess) {
    mark = carry.mark();
    retrySize = carry.retrySize();
    skip = carry.skip();
    Window tail = carry.tail();
    headroom = (int) Math.max(headroom, Math.min(MOST_HEADROOM, 2L * tail.size()));
    if ((hasGuess || tail.size() <= HEADROOM) && window.prepend(tail)) {
      spare = tail;
    } else {
      tail.append(window);
      spare = window;
      window = tail;
    }
    dropSkipped();
  }

  private void dropSkipped() {
    int dropped = (int) Math.min(skip, window.size());
    window.from += dropped;
    skip -= dropped;
  }

  /**
   * Scans the window from its confirmed start. If that meets the guess, the scan that was made from
   * there is taken as it is. Returns whether more of the file is wanted.
   */
  private boolean scan(Block block, int guess) {
    Framer current = requireNonNull(framer);
    if (guess == RecordScanner.NO_GUESS && window.size() < retrySize && !window.ended()) {
      return true;
    }
    while (true) {
      if (deliveries.isFull() && !deliveries.deliver(window)) {
        return false;
      }
      Frames frames = deliveries.spareFrames();
      if (window.from == guess) {
        frames = guessed;
        guessed = deliveries.spareFrames();
        guess = RecordScanner.NO_GUESS;
      } else {
        long stop = guess > window.from ? guess : Long.MAX_VALUE;
        current.scan(window, window.from, stop, selection.countOnly(), frames);
      }
      deliveries.add(frames, window.from, mark);
      mark = current.accept(window, frames, mark);
      boolean atEnd = window.ended() && window.size() == 0;
      if (mark.line() > selection.lastLine() && !atEnd) {
        return false;
      }
      if (frames.failure != null) {
        deliveries.failAfter(new DataException(block.file.name(), mark.line(), frames.failure));
        return false;
      }
      if (!frames.stopped || atEnd) {
        retrySize = current.retrySize(window);
        return true;
      }
    }
  }

  /** A long record is passed on in its buffer, so that it is not copied for every block. */
  private void handOn(Block block) {
    Window tail = emptied(spare, 0);
    spare = new Window(0);
    if (window.size() <= HEADROOM || deliveries.holdsRecords()) {
      tail.append(window);
    } else {
      Window empty = tail;
      tail = window;
      window = empty;
    }
    block.out.give(new Carry(mark, tail, retrySize, skip));
  }
}
