package dev.linewise.benchmarks;

/** How a case's input follows from the size that the user asks for. */
enum Scale {
  FULL,
  /** For work that takes the peer long. */
  QUARTER,
  /** For inputs that are slow to make or to read. */
  EIGHTH,
  /** A handful of lines, whatever the size. */
  TINY,
  /** The peer reads the slow size, and we read as many copies of that as make up the full one. */
  SLOW_PEER,
  /** For showing how time and memory grow. */
  EIGHTFOLD;

  private static final long A_FEW_LINES = 56;

  /** The size of the peer's input. */
  long bytes(long size, long slowSize) {
    return switch (this) {
      case FULL -> size;
      case EIGHTFOLD -> 8 * size;
      case QUARTER -> Math.max(1, size / 4);
      case EIGHTH -> Math.max(1, size / 8);
      case TINY -> A_FEW_LINES;
      case SLOW_PEER -> Math.min(size, slowSize);
    };
  }

  /** How many copies of the peer's input we read; its time and totals are multiplied to match. */
  int copies(long size, long slowSize) {
    return this == SLOW_PEER ? (int) (size / bytes(size, slowSize)) : 1;
  }
}
