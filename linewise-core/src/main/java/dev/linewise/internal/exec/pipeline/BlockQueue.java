package dev.linewise.internal.exec.pipeline;

import dev.linewise.DataException;
import dev.linewise.Option;
import dev.linewise.internal.bytes.Window;
import dev.linewise.internal.exec.split.Checkpoint;
import dev.linewise.internal.exec.split.ParallelStream;
import dev.linewise.internal.io.codec.Codec;
import dev.linewise.internal.io.codec.Codecs;
import dev.linewise.internal.query.input.InputFile;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.function.Function;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/** Deals out the blocks of files, in file order. */
final class BlockQueue {
  /** How a block's bytes are come by. */
  enum Kind {
    /** The worker opens the file and reads all of it. */
    WHOLE_FILE,
    /** The worker reads a range of the file, while others read theirs. */
    RANGE,
    /** The file cannot be split, so the queue has read the bytes into the worker's window. */
    LOADED
  }

  /** One worker's piece of work. */
  static final class Block {
    final long number;
    final InputFile file;
    final CarryOver out = new CarryOver();
    Kind kind = Kind.WHOLE_FILE;
    @Nullable CarryOver in;
    long from;
    long to;
    boolean last = true;

    /** Met while reading ahead, and an error only if this block turns out to be wanted. */
    @Nullable Throwable failure;

    Block(long number, InputFile file) {
      this.number = number;
      this.file = file;
    }
  }

  /** Streams are read under a lock, so larger blocks mean fewer waits. */
  private static final int STREAM_BLOCK = 1 << 20;

  /** Counting and grep do so little with a block that opening one takes much of their time. */
  private static final int SKIMMED_BLOCK = 2 << 20;

  /** A file whose blocks are larger than this is far away, and each is a request to a server. */
  private static final int LONGEST_NEAR_BLOCK = 1 << 20;

  private static final int FIRST_FAR_BLOCK = 256 << 10;

  private final List<InputFile> files;
  private final Function<InputFile, Checkpoint> starts;
  private final boolean largeBlocks;
  private final int threads;
  private final boolean ordered;
  private final BlockSequencer sequencer;
  private long bytesLeft;
  private long bytesDealt;
  private int nextFile;
  private @Nullable Block previous;
  private @Nullable InputStream stream;
  private @Nullable Closeable keptOpen;
  private volatile @Nullable InputFile abandoned;

  /** Unless files are {@code ordered}, each thread may decompress one of its own. */
  BlockQueue(
      List<InputFile> files,
      Function<InputFile, Checkpoint> starts,
      boolean largeBlocks,
      int threads,
      boolean ordered,
      BlockSequencer sequencer) {
    this.files = files;
    this.starts = starts;
    this.largeBlocks = largeBlocks;
    this.threads = threads;
    this.ordered = ordered;
    this.sequencer = sequencer;
    for (InputFile file : files) {
      bytesLeft += file.length();
    }
  }

  /** At least 1, and no fewer than the threads that these files can keep busy. */
  static long mostBlocks(List<InputFile> files) {
    long blocks = 0;
    for (InputFile file : files) {
      blocks += file.isPipe() ? Integer.MAX_VALUE : isSmall(file) ? 1 : file.length();
    }
    return Math.max(1, blocks);
  }

  /** The bytes in one block of a file that has been opened. */
  static int blockSize(InputFile file) {
    Codec codec = file.layout().codec();
    int size = file.file().blockSize();
    return atMostAsked(file, codec == null ? size : Math.max(codec.rangeSize(), size / 4));
  }

  private static boolean isSmall(InputFile file) {
    int size = file.isCompressed() ? Codecs.RANGE_SIZE : file.file().blockSize();
    return !file.isPipe() && file.length() <= atMostAsked(file, size);
  }

  /** {@code split-size} can only make a block smaller. */
  private static int atMostAsked(InputFile file, int size) {
    long asked = file.options().number(Option.SPLIT_SIZE);
    return asked == 0 ? size : (int) Math.min(size, asked);
  }

  /** The next block; null when there is none, or one has failed. */
  synchronized @Nullable Block claim(Window window) {
    Block before = previous;
    boolean goesOn = before != null && !before.last && !before.file.equals(abandoned);
    if (sequencer.failedBefore(Long.MAX_VALUE) || (!goesOn && nextFile == files.size())) {
      return null;
    }
    Block block =
        new Block(
            sequencer.begin(), goesOn && before != null ? before.file : files.get(nextFile++));
    previous = block;
    try {
      if (goesOn && before != null) {
        block.kind = before.kind;
        block.in = before.out;
        block.from = before.to;
      } else {
        beginFile(block);
      }
      extend(block, window);
    } catch (IOException e) {
      block.failure = new DataException(block.file.name(), e);
    } catch (RuntimeException | Error e) {
      block.failure = e;
    }
    return block;
  }

  /** Deals out no more of this file. */
  void abandon(InputFile file) {
    abandoned = file;
  }

  synchronized void close() {
    IOUtils.closeQuietly(stream, keptOpen);
    stream = null;
    keptOpen = null;
  }

  private void beginFile(Block block) throws IOException {
    close();
    InputFile file = block.file;
    bytesLeft -= file.length();
    boolean othersHaveWork =
        !ordered && threads > 1 && bytesLeft >= 0.9 * (threads - 1) * file.length();
    boolean inTurn = file.isPipe() || file.file().sharedStream() != null;
    boolean forOneThread = othersHaveWork && !inTurn;
    if ((isSmall(file) && !inTurn)
        || (forOneThread && (file.isCompressed() || !file.file().isSeekable()))) {
      return;
    }
    stream = file.openData();
    if (forOneThread && file.isCompressed()) {
      // Its name did not show that it is compressed, but its first bytes did.
      close();
      return;
    }
    boolean seeks = file.layout().splits() || file.restartable() != null;
    Checkpoint start = seeks ? starts.apply(file) : Checkpoint.first(file);
    if (start.cut() > 0 || start.restarts().size() > 1 || file.layout().splits()) {
      close();
      keptOpen = file.file().keepOpen();
      block.kind = file.layout().splits() ? Kind.RANGE : Kind.LOADED;
      stream = block.kind == Kind.RANGE ? null : ParallelStream.open(file, start, threads);
      block.from = start.cut();
      block.in = CarryOver.of(start.position(), start.skip());
    } else {
      block.kind = Kind.LOADED;
      block.in = CarryOver.of(file.layout().start(), 0);
    }
  }

  private void extend(Block block, Window window) throws IOException {
    InputFile file = block.file;
    if (block.kind == Kind.RANGE) {
      int size = largeBlocks && file.isPlain() ? enlarged(file, SKIMMED_BLOCK) : blockSize(file);
      if (file.file().blockSize() > LONGEST_NEAR_BLOCK) {
        // A read that stops early has then fetched little that it did not need.
        size = (int) Math.min(size, Math.max(FIRST_FAR_BLOCK, bytesDealt / 4));
        bytesDealt += size;
      }
      block.to = Math.min(file.length(), block.from + size);
      block.last = block.to == file.length();
    } else if (stream != null) {
      int size = enlarged(file, STREAM_BLOCK);
      // Where rows are written as they come, they must not wait for a slow pipe to fill a block.
      boolean prompt = ordered && file.isPipe();
      block.last = !(prompt ? window.fillReady(stream, 1, size) : window.fill(stream, size));
    }
  }

  /** A few of the file's blocks, up to about this size, unless {@code split-size} is set. */
  private static int enlarged(InputFile file, int size) {
    return file.options().isSet(Option.SPLIT_SIZE)
        ? blockSize(file)
        : Math.max(blockSize(file), Math.min(4 * file.file().blockSize(), size));
  }
}
