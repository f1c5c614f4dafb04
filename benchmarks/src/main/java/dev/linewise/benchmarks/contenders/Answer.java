package dev.linewise.benchmarks.contenders;

import java.util.Locale;
import java.util.SplittableRandom;

/**
 * What a contender printed, reduced to something comparable.
 *
 * @param records how many lines or values it saw
 * @param checksum of the part that must match exactly
 * @param sum the groups' sums, each weighted by its key; peers add doubles, so it matches nearly
 */
public record Answer(long records, long checksum, double sum) {
  private static final double TOLERANCE = 1e-9;

  static final Answer NOTHING = new Answer(0, 0, 0);

  /** Groups may be added in any order, and each in several parts. */
  Answer withGroup(String key, long count, double total) {
    SplittableRandom weights = new SplittableRandom(key.hashCode());
    return new Answer(
        records + count,
        checksum + weights.nextLong() * count,
        sum + weights.nextDouble(1, 2) * total);
  }

  /** False for an empty answer too: two contenders that read nothing prove nothing. */
  public boolean agreesWith(Answer other) {
    return records > 0
        && records == other.records
        && checksum == other.checksum
        && Math.abs(sum - other.sum) <= TOLERANCE * Math.abs(sum);
  }

  /** The totals of this many copies of the input. */
  public Answer times(int copies) {
    return new Answer(records * copies, checksum * copies, sum * copies);
  }

  @Override
  public String toString() {
    return String.format(
        Locale.ROOT, "records %d  checksum %016x  sum %.8e", records, checksum, sum);
  }
}
