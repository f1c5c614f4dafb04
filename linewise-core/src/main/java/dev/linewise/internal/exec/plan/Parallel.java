package dev.linewise.internal.exec.plan;

import dev.linewise.internal.query.input.InputFile;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.stream.Stream;

/** Blocking work on threads of its own. */
public final class Parallel {
  private Parallel() {}

  /** As {@link #map}, for work that opens each file. */
  public static <R> List<R> mapFiles(
      List<InputFile> files, int threads, Function<InputFile, R> work) {
    return mapFiles(files, file -> file, threads, work);
  }

  /** One thread takes all the items whose files share a stream, so that it is passed once. */
  public static <T, R> List<R> mapFiles(
      List<T> items, Function<T, InputFile> file, int threads, Function<T, R> work) {
    boolean shared = false;
    for (T item : items) {
      shared |= file.apply(item).file().sharedStream() != null;
    }
    if (!shared) {
      return map(items, threads, work);
    }
    return map(Packing.runs(items, file), threads, run -> run.stream().map(work).toList()).stream()
        .flatMap(List::stream)
        .toList();
  }

  /** The results in the items' order. Throws what the earliest failing item threw. */
  public static <T, R> List<R> map(List<T> items, int threads, Function<T, R> work) {
    if (items.size() < 2 || threads < 2) {
      return items.stream().map(work).toList();
    }
    int count = Math.min(threads, items.size());
    List<R> results = new ArrayList<>(Collections.nCopies(items.size(), null));
    AtomicInteger next = new AtomicInteger();
    ConcurrentSkipListMap<Integer, Throwable> failures = new ConcurrentSkipListMap<>();
    // Threads take items as they go, since a task for each would cost more than a small file does.
    Runnable worker =
        () -> {
          while (failures.isEmpty()) {
            int index = next.getAndIncrement();
            if (index >= items.size()) {
              return;
            }
            try {
              results.set(index, work.apply(items.get(index)));
            } catch (RuntimeException | Error e) {
              failures.put(index, e);
            }
          }
        };
    ExecutorService pool = Executors.newFixedThreadPool(count);
    try {
      Stream.generate(() -> CompletableFuture.runAsync(worker, pool))
          .limit(count)
          .toList()
          .forEach(CompletableFuture::join);
    } finally {
      pool.shutdown();
    }
    if (failures.isEmpty()) {
      return results;
    }
    Throwable first = failures.firstEntry().getValue();
    if (first instanceof Error error) {
      throw error;
    }
    throw (RuntimeException) first;
  }
}
