package dev.linewise.benchmarks.contenders;

import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;

/** One side of a case. It runs in a process of its own and prints its answer. */
public sealed interface Contender {
  /** The input's name when the data arrives through a pipe. */
  Path STDIN = Path.of("-");

  String label();

  Output output();

  /** A command, timed from its start to its exit. */
  record Program(String label, Output output, Function<Path, List<String>> command)
      implements Contender {}

  /** Java code that times its own work, after a warm-up on a small sample. */
  record Query(String label, Output output, Body body) implements Contender {}

  /** Reads {@code input} and writes the answer to {@code output}. */
  @FunctionalInterface
  interface Body {
    void run(Path input, Path output, Stopwatch stopwatch) throws Exception;
  }
}
