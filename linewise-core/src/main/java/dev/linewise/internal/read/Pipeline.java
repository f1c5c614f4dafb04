package dev.linewise.internal.read;

import dev.linewise.BadRecord;
import dev.linewise.internal.input.InputFile;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * Reads files in one process, on several threads, and each byte once. A worker scans its block from
 * a guess, takes the confirmed position from the block before, passes its own on, and then decodes.
 */
public final class Pipeline {
  /** What one worker's buffers can grow to on short lines. */
  private static final long HEAP_PER_THREAD = 32 << 20;

  private final List<InputFile> files;
  private final Selection selection;
  private int threads = Runtime.getRuntime().availableProcessors();
  private Consumer<BadRecord> skipped = bad -> {};
  private Function<InputFile, Checkpoint> starts = Checkpoint::first;

  public Pipeline(List<InputFile> files, Selection selection) {
    this.files = files;
    this.selection = selection;
  }

  public Pipeline threads(int count) {
    threads = count;
    return this;
  }

  /** Gets the records that {@code on-error=skip} leaves out, one at a time and in file order. */
  public Pipeline onSkipped(Consumer<BadRecord> listener) {
    skipped = listener;
    return this;
  }

  /** Where to start in each large file that splits: a checkpoint before the selected lines. */
  public Pipeline startingAt(Function<InputFile, Checkpoint> checkpoints) {
    starts = checkpoints;
    return this;
  }

  /** Reads everything, and returns each thread's sink. Throws the first error in file order. */
  public <S extends RowSink> List<S> run(Supplier<S> newSink) {
    long affordable = Math.max(2, Runtime.getRuntime().maxMemory() / HEAP_PER_THREAD);
    int count = (int) Math.min(Math.min(threads, affordable), BlockQueue.mostBlocks(files));
    List<S> sinks = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      sinks.add(newSink.get());
    }
    Turns turns = new Turns();
    // Counting gains from larger blocks, but its buffers grow with them.
    boolean largeBlocks = selection.countOnly() && affordable >= 8L * count;
    BlockQueue queue =
        new BlockQueue(files, starts, largeBlocks, sinks.get(0).ordered() ? 0 : count, turns);
    List<Thread> helpers = new ArrayList<>();
    for (S sink : sinks.subList(1, count)) {
      Thread thread = new Thread(new Worker(queue, turns, selection, sink, skipped), "linewise");
      thread.setDaemon(true);
      helpers.add(thread);
      thread.start();
    }
    new Worker(queue, turns, selection, sinks.get(0), skipped).run();
    for (Thread helper : helpers) {
      Turns.uninterruptibly(helper::join);
    }
    queue.close();
    turns.throwFirstFailure();
    return sinks;
  }
}
