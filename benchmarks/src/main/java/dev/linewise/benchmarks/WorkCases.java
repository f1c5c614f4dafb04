package dev.linewise.benchmarks;

import dev.linewise.benchmarks.contenders.Contender;
import dev.linewise.benchmarks.contenders.DuckDb;
import dev.linewise.benchmarks.contenders.Spark;
import dev.linewise.benchmarks.contenders.Work;
import dev.linewise.benchmarks.data.Shape;
import dev.linewise.benchmarks.data.SmallFiles;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** Makes the cases that take their name, title and input from a {@link Work}. */
final class WorkCases {
  private WorkCases() {}

  static Case caseOf(String group, Work work, Contender ours, Contender peer) {
    return new Case(group + "/" + work.name(), work.title(), work.dataset(), ours, peer)
        .at(work.dataset() instanceof SmallFiles ? Scale.EIGHTH : Scale.FULL);
  }

  static List<Case> everyShape(
      String group, Function<Work, Contender> ours, Function<Work, Contender> peer) {
    List<Case> cases = new ArrayList<>();
    for (Work work : Work.EVERYWHERE) {
      cases.add(caseOf(group, work, ours.apply(work), peer.apply(work)));
    }
    return cases;
  }

  /** DuckDB, except for XML, which it does not read. */
  static Contender fastestPeer(Work work) {
    return work.shape() == Shape.XML ? Spark.own(work) : DuckDb.stats(work);
  }
}
