package dev.linewise.internal.exec.pipeline;

import dev.linewise.BadRecord;
import dev.linewise.Option;
import dev.linewise.internal.exec.split.Checkpoint;
import dev.linewise.internal.exec.split.Waits;
import dev.linewise.internal.query.Query;
import dev.linewise.internal.query.RowSink;
import dev.linewise.internal.query.Rows;
import dev.linewise.internal.query.UnseenFieldCheck;
import dev.linewise.internal.query.input.InputFile;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * Reads files in one process, on several threads, and each byte once. A worker scans its block from
 * a guess, takes the confirmed position from the block before, passes its own on, and then decodes.
 *
 * <p>Take a CSV file cut into two blocks inside a quoted cell, with {@code $} for a line end:
 *
 * <pre>
 * block 0: id,note$1,ok$2,"gi        block 1: ft$box"$3,ok$
 * </pre>
 *
 * <ol>
 *   <li>Worker B reads block 1 while worker A reads block 0. B guesses that a record starts after
 *       its first line end, at {@code box"}, and scans from there.
 *   <li>A finds record 1 and an unfinished one. It leaves a {@link CarryOver} for block 1: two
 *       lines and one record precede the tail {@code 2,"gi}.
 *   <li>B puts that tail in front of its block and scans from it up to the guess. Had a record
 *       ended there, B would keep its first scan and only add the numbers. Here record 2 runs past
 *       the guess, so B drops that scan and goes on, to find record 3 on line 5.
 *   <li>Both decode their {@link PendingBatches} at the same time. If the sink writes in order, the
 *       {@link BlockSequencer} makes B wait for A.
 * </ol>
 */
public final class Pipeline {
  /** What one worker's buffers can grow to on short lines. */
  private static final long HEAP_PER_THREAD = 32 << 20;

  private final List<InputFile> files;
  private final Query query;
  private int threads = Runtime.getRuntime().availableProcessors();
  private Consumer<BadRecord> skipped = bad -> {};
  private UnseenFieldCheck unseen = new UnseenFieldCheck();
  private Function<InputFile, Checkpoint> starts = Checkpoint::first;

  public Pipeline(List<InputFile> files, Query query) {
    this.files = files;
    this.query = query;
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

  /** Where to note the fields and tags that were seen, once all is read. */
  public Pipeline noting(UnseenFieldCheck check) {
    unseen = check;
    return this;
  }

  /** Reads everything, and returns each thread's sink. Throws the first error in file order. */
  public <S extends RowSink> List<S> run(Supplier<S> newSink) {
    return run(new ArrayList<>(), newSink);
  }

  /** Reads into these sinks, and makes more if there are more threads. Returns them all. */
  public <S extends RowSink> List<S> run(List<S> sinks, Supplier<S> newSink) {
    long affordable = Math.max(2, Runtime.getRuntime().maxMemory() / HEAP_PER_THREAD);
    int count = (int) Math.min(Math.min(threads, affordable), BlockQueue.mostBlocks(files));
    while (sinks.size() < count) {
      sinks.add(newSink.get());
    }
    List<Rows> rows = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      rows.add(new Rows(query));
    }
    BlockSequencer sequencer = new BlockSequencer();
    // Skimming gains from larger blocks, but the buffers grow with them.
    boolean largeBlocks = affordable >= 8L * count && skimsAll();
    BlockQueue queue =
        new BlockQueue(files, starts, largeBlocks, count, sinks.get(0).ordered(), sequencer);
    List<Thread> helpers = new ArrayList<>();
    for (int i = 1; i < count; i++) {
      Thread thread =
          new Thread(new Worker(queue, sequencer, rows.get(i), sinks.get(i), skipped), "linewise");
      thread.setDaemon(true);
      helpers.add(thread);
      thread.start();
    }
    new Worker(queue, sequencer, rows.get(0), sinks.get(0), skipped).run();
    for (Thread helper : helpers) {
      Waits.uninterruptibly(helper::join);
    }
    queue.close();
    sequencer.throwFirstFailure();
    for (Rows ofWorker : rows) {
      unseen.merge(ofWorker.unseen());
    }
    return sinks;
  }

  /** Whether most records are only counted or searched. */
  private boolean skimsAll() {
    for (InputFile file : files) {
      if (query.decodes(file) && !file.options().isSet(Option.GREP)) {
        return false;
      }
    }
    return true;
  }
}
