package dev.linewise.benchmarks.report;

/**
 * A case whose two sides agreed.
 *
 * @param copies how many times larger our input was than the peer's
 */
public record Result(
    String name, String title, String size, int copies, Measurement ours, Measurement peer) {
  /** How many times faster we were, per byte. */
  public double ratio() {
    return peer.seconds() * copies / ours.seconds();
  }
}
