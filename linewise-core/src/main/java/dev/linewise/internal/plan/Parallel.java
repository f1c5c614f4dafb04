package dev.linewise.internal.plan;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Function;

/** Blocking work on a pool of its own. */
public final class Parallel {
  private Parallel() {}

  /** The results in the items' order. Throws what the earliest failing item threw. */
  public static <T, R> List<R> map(List<T> items, int threads, Function<T, R> work) {
    if (items.size() < 2 || threads < 2) {
      return items.stream().map(work).toList();
    }
    ExecutorService pool = Executors.newFixedThreadPool(Math.min(threads, items.size()));
    try {
      List<CompletableFuture<R>> futures = new ArrayList<>();
      for (T item : items) {
        futures.add(CompletableFuture.supplyAsync(() -> work.apply(item), pool));
      }
      return futures.stream().map(CompletableFuture::join).toList();
    } catch (CompletionException e) {
      if (e.getCause() instanceof Error error) {
        throw error;
      }
      throw e.getCause() instanceof RuntimeException cause ? cause : e;
    } finally {
      pool.shutdownNow();
    }
  }
}
