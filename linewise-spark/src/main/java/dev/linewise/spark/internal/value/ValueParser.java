package dev.linewise.spark.internal.value;

/** Reads the values of one type that Spark holds in at most 64 bits. */
interface ValueParser {
  /**
   * The bits of the value in a slice of a padded array. The slice is trimmed and not empty.
   *
   * @throws Misfit if the type cannot hold it
   */
  long parse(byte[] bytes, int from, int to);
}
