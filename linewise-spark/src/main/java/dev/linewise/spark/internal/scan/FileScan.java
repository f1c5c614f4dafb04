package dev.linewise.spark.internal.scan;

import dev.linewise.internal.input.InputFile;
import dev.linewise.internal.read.Projection;
import dev.linewise.internal.read.Split;
import java.util.List;
import java.util.Objects;
import java.util.OptionalLong;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.connector.metric.CustomMetric;
import org.apache.spark.sql.connector.read.Batch;
import org.apache.spark.sql.connector.read.InputPartition;
import org.apache.spark.sql.connector.read.PartitionReaderFactory;
import org.apache.spark.sql.connector.read.Statistics;
import org.apache.spark.sql.connector.read.SupportsReportStatistics;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** A query over the files as they were when it was made. It is planned once, and only to be run. */
public final class FileScan implements Batch, SupportsReportStatistics {
  /** Guessing high is safe: it only keeps a table from being broadcast. */
  private static final int COMPRESSION_RATIO = 10;

  private record Size(OptionalLong sizeInBytes, OptionalLong numRows) implements Statistics {}

  private final Sources sources;
  private final Query query;
  private final List<InputFile> files;
  private final Cluster cluster;
  private @Nullable List<Task> tasks;

  public FileScan(Sources sources, Query query) {
    this.sources = sources;
    this.query = query;
    files = RejectsFolders.forScan(sources).list();
    cluster = new Cluster(sources.session(), sources.hadoop(), files);
  }

  /** The bytes of text that the files are taken to hold. */
  public static long size(List<InputFile> files) {
    return files.stream()
        .mapToLong(file -> file.length() * (file.codec() == null ? 1 : COMPRESSION_RATIO))
        .sum();
  }

  @Override
  public StructType readSchema() {
    return new StructType(query.output().stream().map(Field::column).toArray(StructField[]::new));
  }

  @Override
  public String description() {
    return "Files: "
        + files.size()
        + ", PushedFilters: "
        + query.filters()
        + (query.limit() == Long.MAX_VALUE ? "" : ", PushedLimit: " + query.limit());
  }

  @Override
  public Statistics estimateStatistics() {
    return new Size(OptionalLong.of(size(files)), OptionalLong.empty());
  }

  /** Spark would otherwise plan the scan to find out, even for {@code explain()}. */
  @Override
  public ColumnarSupportMode columnarSupportMode() {
    return ColumnarSupportMode.SUPPORTED;
  }

  @Override
  public CustomMetric[] supportedCustomMetrics() {
    return new CustomMetric[] {new SkippedMetric()};
  }

  @Override
  public Batch toBatch() {
    return this;
  }

  @Override
  public InputPartition[] planInputPartitions() {
    return tasks().toArray(new InputPartition[0]);
  }

  @Override
  public PartitionReaderFactory createReaderFactory() {
    return readers();
  }

  /** The same rows for the older source API. */
  public JavaRDD<InternalRow> rows() {
    return cluster.rdd(this::tasks).flatMap(readers()::rows);
  }

  private Readers readers() {
    return new Readers(query, cluster.settings());
  }

  private synchronized List<Task> tasks() {
    if (tasks == null) {
      query.output().forEach(this::requireSomewhere);
      List<Split> splits = cluster.splits(query::need);
      tasks = cluster.tasks(splits.stream().filter(query::mayMatch).toList());
    }
    return tasks;
  }

  /** Headers may differ, but a name that none of them has is a mistake. */
  private void requireSomewhere(Field field) {
    if (!field.isBuiltIn()
        && files.stream().allMatch(file -> Projection.find(file, field.nameIn(file)) == null)) {
      files.forEach(file -> Projection.require(file, field.source()));
    }
  }

  /** Lets Spark run equal scans of one query once. */
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof FileScan scan
        && sources.equals(scan.sources)
        && query.equals(scan.query);
  }

  @Override
  public int hashCode() {
    return Objects.hash(sources, query);
  }
}
