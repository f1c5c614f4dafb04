package dev.linewise.benchmarks;

import dev.linewise.benchmarks.Case.Access;
import dev.linewise.benchmarks.contenders.Answer;
import dev.linewise.benchmarks.data.Copies;
import dev.linewise.benchmarks.data.DataFolder;
import dev.linewise.benchmarks.data.Sizes;
import dev.linewise.benchmarks.report.Result;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.List;
import org.apache.commons.io.file.PathUtils;

/** Runs the two sides of a case in turn, and reports times only for answers that agree. */
record Runner(DataFolder data, long size, long slowSize, int repeats, PrintWriter log) {
  private static final long SAMPLE_BYTES = 4 << 20;

  /** What a case reads. */
  record Inputs(Path ours, Path peer, Path sample) {}

  Inputs generate(Case benchmark) throws IOException {
    long bytes = benchmark.scale().bytes(size, slowSize);
    int copies = benchmark.scale().copies(size, slowSize);
    Path original = data.get(benchmark.dataset(), bytes);
    return new Inputs(
        copies == 1 ? original : data.get(new Copies(benchmark.dataset(), copies), bytes),
        original,
        data.get(benchmark.dataset(), Math.min(bytes, SAMPLE_BYTES)));
  }

  Result run(Case benchmark) throws IOException, InterruptedException {
    Inputs inputs = generate(benchmark);
    int copies = benchmark.scale().copies(size, slowSize);
    Path scratch = data.newScratch();
    try {
      Side ours =
          new Side(
              benchmark, benchmark.ours(), scratch.resolve("ours"), inputs.ours(), inputs.sample());
      Side peer =
          new Side(
              benchmark, benchmark.peer(), scratch.resolve("peer"), inputs.peer(), inputs.sample());
      ours.loadPageCache();
      peer.loadPageCache();
      if (benchmark.access() == Access.INDEXED) {
        ours.writeIndex();
      }
      for (int round = 0; round < repeats; round++) {
        ours.measure();
        peer.measure();
      }
      requireAgreement(
          benchmark,
          ours.answers(),
          peer.answers().stream().map(answer -> answer.times(copies)).toList());
      String read = Sizes.format(benchmark.scale().bytes(size, slowSize) * copies);
      return new Result(
          benchmark.name(), benchmark.title(), read, copies, ours.best(), peer.best());
    } finally {
      PathUtils.deleteDirectory(scratch);
    }
  }

  /** The page cache holds a file that was just written in another way than one that it has read. */
  Result runOnFreshInput(Case benchmark) throws IOException, InterruptedException {
    Path folder = data.newScratch();
    try {
      return new Runner(new DataFolder(folder), size, slowSize, repeats, log).run(benchmark);
    } finally {
      PathUtils.deleteDirectory(folder);
    }
  }

  private void requireAgreement(Case benchmark, List<Answer> ours, List<Answer> peer)
      throws IOException {
    log.printf("  %-28s %s%n", benchmark.ours().label(), ours.get(0));
    log.printf("  %-28s %s%n", benchmark.peer().label(), peer.get(0));
    for (Answer our : ours) {
      for (Answer their : peer) {
        if (!our.agreesWith(their)) {
          throw new IOException("the answers differ: " + our + " against " + their);
        }
      }
    }
  }
}
