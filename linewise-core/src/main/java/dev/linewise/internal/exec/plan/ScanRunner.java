package dev.linewise.internal.exec.plan;

import java.util.List;

/** Runs one round of planning in parallel: on threads, or as an engine's tasks. */
public interface ScanRunner {
  /** What {@link RangeScan#run()} gives for each request, in their order. There is at least one. */
  List<List<RangeResult>> run(List<RangeScan> requests);

  static ScanRunner onThreads(int threads) {
    return requests -> Parallel.mapFiles(requests, RangeScan::file, threads, RangeScan::run);
  }
}
