package dev.linewise.internal.op.keys;

import dev.linewise.internal.bytes.Wire;
import dev.linewise.internal.io.Spill;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Puts encoded faults in the order of their places. What does not fit its memory goes to a spill in
 * sorted runs, which are merged.
 */
final class FaultSorter {
  private static final int BLOCK_BYTES = 16 << 10;
  private static final int BYTES_PER_ITEM = 64;

  /** {@code rank} orders those of one line. */
  record Item(int file, long line, long rank, byte[] fault) implements Comparable<Item> {
    @Override
    public int compareTo(Item other) {
      int order =
          file != other.file
              ? Integer.compare(file, other.file)
              : line != other.line
                  ? Long.compare(line, other.line)
                  : Long.compare(rank, other.rank);
      return order != 0 ? order : Arrays.compare(fault, other.fault);
    }
  }

  /** A sorted run, which is read a block at a time. */
  private final class Run {
    final Deque<Spill.Piece> blocks = new ArrayDeque<>();
    private byte[] bytes = {};
    private Wire.Reader in = new Wire.Reader(bytes);

    @Nullable Item next() {
      if (!in.hasMore() && !blocks.isEmpty()) {
        bytes = spill.read(blocks.element(), bytes);
        in = new Wire.Reader(bytes, blocks.remove().length());
      }
      return in.hasMore() ? new Item(in.count(), in.number(), in.number(), in.bytes()) : null;
    }
  }

  private record Head(Item item, Run run) {}

  private final Spill spill;
  private final long memory;
  private final List<Run> runs = new ArrayList<>();
  private final List<Item> held = new ArrayList<>();
  private long heldBytes;

  FaultSorter(Spill spill, long memory) {
    this.spill = spill;
    this.memory = memory;
  }

  /** Threads may add at once. */
  synchronized void add(Item item) {
    held.add(item);
    heldBytes += BYTES_PER_ITEM + item.fault.length;
    if (heldBytes > memory) {
      endRun();
    }
  }

  /** Call it once, when all are added. */
  synchronized void forEach(Consumer<Item> action) {
    endRun();
    Queue<Head> heads = new PriorityQueue<>(Comparator.comparing(Head::item));
    runs.forEach(run -> advance(run, heads));
    for (Head head; (head = heads.poll()) != null; advance(head.run, heads)) {
      action.accept(head.item);
    }
  }

  private static void advance(Run run, Queue<Head> heads) {
    Item next = run.next();
    if (next != null) {
      heads.add(new Head(next, run));
    }
  }

  private void endRun() {
    Collections.sort(held);
    Run run = new Run();
    Wire.Writer block = new Wire.Writer();
    for (Item item : held) {
      if (block.size() >= BLOCK_BYTES) {
        run.blocks.add(spill.add(block.array(), 0, block.size()));
        block.clear();
      }
      block.number(item.file).number(item.line).number(item.rank).bytes(item.fault);
    }
    run.blocks.add(spill.add(block.array(), 0, block.size()));
    runs.add(run);
    held.clear();
    heldBytes = 0;
  }
}
