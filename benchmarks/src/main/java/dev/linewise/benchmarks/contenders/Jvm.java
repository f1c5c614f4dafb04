package dev.linewise.benchmarks.contenders;

import dev.linewise.benchmarks.contenders.Contender.Program;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** The Java runtime itself as a peer: no program starts faster than this. */
public final class Jvm {
  private Jvm() {}

  /** The runtime that runs the benchmark. */
  public static String executable() {
    return Path.of(System.getProperty("java.home"), "bin", "java").toString();
  }

  /** The least program that sums odd and even lines of integers. */
  public static Program bare() {
    return new Program(
        "a bare JVM",
        Output.GROUPS,
        input ->
            List.of(
                executable(),
                "-cp",
                System.getProperty("java.class.path"),
                OddEven.class.getName(),
                input.toString()));
  }

  /** Uses no lambda or string concatenation, whose first use would add to the start-up. */
  static final class OddEven {
    private OddEven() {}

    public static void main(String[] arguments) throws IOException {
      long[] counts = new long[2];
      long[] sums = new long[2];
      try (BufferedReader in = Files.newBufferedReader(Path.of(arguments[0]))) {
        int parity = 0;
        for (String line = in.readLine(); line != null; line = in.readLine(), parity ^= 1) {
          counts[parity]++;
          sums[parity] += Long.parseLong(line);
        }
      }
      System.out.println(
          String.join("\t", "odd", Long.toString(counts[0]), Long.toString(sums[0])));
      System.out.println(
          String.join("\t", "even", Long.toString(counts[1]), Long.toString(sums[1])));
    }
  }
}
