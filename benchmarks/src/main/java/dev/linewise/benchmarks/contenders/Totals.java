package dev.linewise.benchmarks.contenders;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;

/** A count and a sum for each key, as a program that uses a reader would keep them. */
final class Totals {
  private final Map<String, Total> byKey = new HashMap<>();

  /** One group's share. */
  static final class Total {
    long count;
    double sum;

    void add(long values, double theirSum) {
      count += values;
      sum += theirSum;
    }

    @Override
    public String toString() {
      return count + "\t" + sum;
    }
  }

  static String parity(long line) {
    return line % 2 == 0 ? "even" : "odd";
  }

  Total of(String key) {
    return byKey.computeIfAbsent(key, unused -> new Total());
  }

  void add(String key, double value) {
    of(key).add(1, value);
  }

  Map<String, Total> byKey() {
    return byKey;
  }

  Totals merge(Totals other) {
    other.byKey.forEach((key, total) -> of(key).add(total.count, total.sum));
    return this;
  }

  /** Writes what {@link Output#GROUPS} reads. */
  void write(Path output) throws IOException {
    Files.write(
        output, byKey.entrySet().stream().map(e -> e.getKey() + "\t" + e.getValue()).toList());
  }
}
