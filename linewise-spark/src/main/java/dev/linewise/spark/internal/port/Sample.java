package dev.linewise.spark.internal.port;

import dev.linewise.ReadOptions;
import dev.linewise.internal.query.input.InputFile;
import java.util.List;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.StructType;

/** The files from which a format infers its columns. */
public interface Sample {
  /**
   * Linewise's inference.
   *
   * @param doubtful whether it met a value that Spark might judge otherwise
   */
  record Inferred(StructType schema, boolean doubtful, boolean hasBadRecords) {
    boolean isSparks() {
      return !doubtful && !hasBadRecords;
    }
  }

  SparkSession session();

  List<InputFile> files();

  /** These files, with these options in place of their own. */
  Sample with(ReadOptions options);

  /** What Linewise infers under these rules. */
  Inferred types(SparkValues rules);

  /** The text of the sampled records, or only of the bad ones, for Spark's inference. */
  JavaRDD<String> records(boolean onlyBad);
}
