package dev.linewise.benchmarks.report;

import static java.util.stream.Collectors.joining;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;

/** Results as text. */
public final class Table {
  private static final String HEADER =
      """
      | case | work | input | Linewise | peer | its time | ratio | peak MiB, ours / peer's |
      |---|---|--:|--:|---|--:|--:|--:|
      """;

  private Table() {}

  public static String line(Result result) {
    return time(result.ours()) + " against " + peerTime(result) + ": " + ratio(result);
  }

  public static String markdown(List<Result> results) {
    return results.stream().map(Table::row).collect(joining("", HEADER, ""));
  }

  static String ratio(Result result) {
    return rounded(result.ratio()) + "x";
  }

  private static String row(Result result) {
    List<String> cells =
        List.of(
            "`" + result.name() + "`",
            result.title(),
            result.size(),
            time(result.ours()),
            result.peer().label(),
            peerTime(result),
            ratio(result),
            memory(result.ours()) + " / " + memory(result.peer()));
    return "| " + String.join(" | ", cells) + " |\n";
  }

  private static String peerTime(Result result) {
    return time(result.peer())
        + (result.copies() == 1 ? "" : " on 1/" + result.copies() + " of it");
  }

  private static String time(Measurement run) {
    String planning =
        run.planningSeconds() == 0 ? "" : " + " + rounded(run.planningSeconds()) + " s planning";
    return rounded(run.seconds()) + " s" + planning;
  }

  private static String memory(Measurement run) {
    return run.peakBytes() == 0 ? "-" : Long.toString(Math.max(1, run.peakBytes() >> 20));
  }

  /** Times move too much between runs for a third digit to mean anything. */
  private static String rounded(double value) {
    return new BigDecimal(value, new MathContext(2)).toPlainString();
  }
}
