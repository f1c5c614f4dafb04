package dev.linewise.internal.op.keys;

import dev.linewise.internal.exec.plan.Parallel;
import dev.linewise.internal.io.Spill;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;

/** The chunks of every part. Threads may add to it at once. */
public final class KeyParts implements KeyDealer.Chunks {
  /** One read of some files, which may have gone past a file that then failed. */
  static final class Read {
    /** The entries of this file and of later ones do not count. */
    int firstVoidFile = Integer.MAX_VALUE;
  }

  record Chunk(Spill.Piece piece, Read read) {}

  final Spill spill;
  private final List<List<Chunk>> parts = new ArrayList<>();
  private Read read = new Read();

  public KeyParts(Spill spill) {
    this.spill = spill;
    while (parts.size() < KeyDealer.PARTS) {
      parts.add(new ArrayList<>());
    }
  }

  @Override
  public void add(int part, byte[] bytes, int from, int to) {
    Spill.Piece piece = spill.add(bytes, from, to);
    synchronized (this) {
      parts.get(part).add(new Chunk(piece, read));
    }
  }

  /** Takes back what was added, since the last call, of this file and of later ones. */
  void endRead(int firstVoidFile) {
    read.firstVoidFile = firstVoidFile;
    read = new Read();
  }

  /**
   * Gives an action every repeat, in no order and from several threads. Their tables take about
   * this many bytes in all.
   */
  public void findRepeats(
      int threads, long memory, Consumer<Repeat> action, Runnable afterEachPart) {
    AtomicInteger next = new AtomicInteger();
    Parallel.map(
        Collections.nCopies(threads, memory / threads),
        threads,
        share -> {
          RepeatFinder finder = new RepeatFinder(spill, share, action);
          for (int part; (part = next.getAndIncrement()) < parts.size(); ) {
            finder.search(parts.get(part));
            afterEachPart.run();
          }
          return finder;
        });
  }
}
