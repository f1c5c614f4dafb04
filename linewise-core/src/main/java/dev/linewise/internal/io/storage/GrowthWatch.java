package dev.linewise.internal.io.storage;

/** How long the unfinished last line of a file is watched, to see whether it goes on. */
final class GrowthWatch {
  /** For how many milliseconds after its listing a file with a buffered writer is watched. */
  static final String BUFFER_WAIT = "linewise.buffer-wait";

  private static final long USUAL_BUFFER_WAIT = 10_000;
  private static final long RECENT_MILLIS = 60_000;
  private static final int BUFFER = 4096;

  private GrowthWatch() {}

  /** Such a writer sends whole buffers, and may pause in mid-line for long between two. */
  static boolean suspectsBuffer(long length, long modifiedMillis, long listedMillis) {
    return length % BUFFER == 0 && listedMillis - modifiedMillis < RECENT_MILLIS;
  }

  /** When the watch ends. It does not count from its own start, so many files share one wait. */
  static long deadline(long length, long modifiedMillis, long listedMillis) {
    long usual = Math.min(listedMillis, modifiedMillis) + Long.getLong(StoredFile.GROWTH_WAIT, 0);
    return suspectsBuffer(length, modifiedMillis, listedMillis)
        ? Math.max(usual, listedMillis + Long.getLong(BUFFER_WAIT, USUAL_BUFFER_WAIT))
        : usual;
  }
}
