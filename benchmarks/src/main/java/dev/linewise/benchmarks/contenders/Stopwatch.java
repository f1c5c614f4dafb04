package dev.linewise.benchmarks.contenders;

import java.util.concurrent.Callable;

/** Adds up the time of a query's work, leaving out its set-up and the printing of its answer. */
public final class Stopwatch {
  private long nanos;
  private long planningNanos;

  <T> T time(Callable<T> work) throws Exception {
    long start = System.nanoTime();
    T result = work.call();
    nanos += System.nanoTime() - start;
    return result;
  }

  /** Times planning that is reported beside the query's time, not as a part of it. */
  <T> T timeApart(Callable<T> planning) throws Exception {
    Stopwatch apart = new Stopwatch();
    T result = apart.time(planning);
    planningNanos += apart.nanos;
    return result;
  }

  public double seconds() {
    return nanos / 1e9;
  }

  public double planningSeconds() {
    return planningNanos / 1e9;
  }
}
