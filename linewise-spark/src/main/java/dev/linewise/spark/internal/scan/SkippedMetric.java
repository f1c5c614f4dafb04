package dev.linewise.spark.internal.scan;

import org.apache.spark.sql.connector.metric.CustomSumMetric;
import org.apache.spark.sql.connector.metric.CustomTaskMetric;

/** How many bad records a scan left out. Spark makes one by its class name. */
public final class SkippedMetric extends CustomSumMetric {
  private static final String NAME = "skippedRecords";

  /** One task's count. */
  record Count(long value) implements CustomTaskMetric {
    @Override
    public String name() {
      return NAME;
    }
  }

  @Override
  public String name() {
    return NAME;
  }

  @Override
  public String description() {
    return "number of bad records skipped";
  }
}
