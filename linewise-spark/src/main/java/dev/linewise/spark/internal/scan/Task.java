package dev.linewise.spark.internal.scan;

import java.util.List;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.connector.read.InputPartition;

/**
 * What one Spark task does.
 *
 * @param pieces splits or planning requests, in their wire encoding
 * @param constants for each split of a scan, its values of {@link SparkQuery#constants}
 * @param hosts where most of their bytes are stored
 * @param locations the files that they are of
 */
record Task(
    List<byte[]> pieces, List<InternalRow> constants, List<String> hosts, List<String> locations)
    implements InputPartition {
  @Override
  public String[] preferredLocations() {
    return hosts.toArray(new String[0]);
  }
}
