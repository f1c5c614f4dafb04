package dev.linewise.spark.internal.stream;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.spark.sql.connector.read.streaming.Offset;

/** The last entry of the {@link FileLog} that has been taken; -1 before the first. */
final class BatchOffset extends Offset {
  private static final Pattern JSON = Pattern.compile("\\{\"linewiseBatch\":(-?\\d{1,18})}");

  final long batch;

  BatchOffset(long batch) {
    this.batch = batch;
  }

  static BatchOffset parse(String json) {
    Matcher found = JSON.matcher(json);
    if (!found.matches()) {
      throw FileLog.ofAnotherSource();
    }
    return new BatchOffset(Long.parseLong(found.group(1)));
  }

  @Override
  public String json() {
    return "{\"linewiseBatch\":" + batch + "}";
  }
}
