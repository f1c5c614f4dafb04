package dev.linewise.internal.exec.plan;

import dev.linewise.internal.exec.split.Split;
import dev.linewise.internal.io.DataFile;
import dev.linewise.internal.query.input.InputFile;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.ToLongFunction;

/** Lets small pieces of work share tasks. The packs, one after the other, keep the given order. */
public final class Packing {
  /** What opening a file counts for, so that a task does not get endless tiny ones. */
  private static final long OPENING_BYTES = 16 << 10;

  private Packing() {}

  /** Runs of splits of at most {@code taskSize} bytes in all; a larger split stays alone. */
  public static List<List<Split>> pack(List<Split> splits, long taskSize) {
    return packWork(splits, split -> split, taskSize);
  }

  /**
   * Packs work that reads the given part of a file into tasks. Files that {@link
   * DataFile#sharedStream share a stream} stay together, or each task would decompress what
   * precedes its own.
   */
  public static <T> List<List<T>> packWork(
      List<T> pieces, Function<T, Split> place, long taskSize) {
    List<List<T>> runs = runs(pieces, piece -> place.apply(piece).file());
    return pack(runs, run -> run.stream().map(place).mapToLong(Split::length).sum(), taskSize)
        .stream()
        .map(pack -> pack.stream().flatMap(List::stream).toList())
        .toList();
  }

  /** Each piece alone, but for neighbours whose files share a stream. */
  static <T> List<List<T>> runs(List<T> pieces, Function<T, InputFile> file) {
    List<List<T>> runs = new ArrayList<>();
    String last = null;
    for (T piece : pieces) {
      String stream = file.apply(piece).file().sharedStream();
      if (stream == null || !stream.equals(last)) {
        runs.add(new ArrayList<>(1));
      }
      runs.get(runs.size() - 1).add(piece);
      last = stream;
    }
    return runs;
  }

  /** Packs any work whose size in bytes is known into tasks. */
  public static <T> List<List<T>> pack(List<T> pieces, ToLongFunction<T> size, long taskSize) {
    List<List<T>> packs = new ArrayList<>();
    long room = 0;
    for (T piece : pieces) {
      long cost = Math.max(size.applyAsLong(piece), Math.min(OPENING_BYTES, taskSize / 16 + 1));
      if (cost > room) {
        packs.add(new ArrayList<>(1));
        room = taskSize;
      }
      packs.get(packs.size() - 1).add(piece);
      room -= cost;
    }
    return packs;
  }
}
