package dev.linewise.internal.plan;

import java.util.List;

/** Runs one round of planning in parallel: on threads, or as an engine's tasks. */
public interface ScanRunner {
  /**
   * What {@link ScanRequest#run()} gives for each request, in their order. There is at least one.
   */
  List<List<ScanResult>> run(List<ScanRequest> requests);

  static ScanRunner onThreads(int threads) {
    return requests -> Parallel.mapFiles(requests, ScanRequest::file, threads, ScanRequest::run);
  }
}
