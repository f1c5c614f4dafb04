package dev.linewise.spark.internal.scan;

import static java.util.Objects.requireNonNull;

import dev.linewise.internal.exec.Scan;
import dev.linewise.internal.exec.split.Split;
import dev.linewise.internal.query.Query;
import dev.linewise.internal.query.input.InputFile;
import dev.linewise.spark.internal.files.FileColumns;
import dev.linewise.spark.internal.files.ListedFile;
import dev.linewise.spark.internal.files.Listing;
import dev.linewise.spark.internal.files.Sources;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.function.Function;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.connector.expressions.Expressions;
import org.apache.spark.sql.connector.expressions.NamedReference;
import org.apache.spark.sql.connector.metric.CustomMetric;
import org.apache.spark.sql.connector.read.Batch;
import org.apache.spark.sql.connector.read.InputPartition;
import org.apache.spark.sql.connector.read.PartitionReaderFactory;
import org.apache.spark.sql.connector.read.Statistics;
import org.apache.spark.sql.connector.read.SupportsReportStatistics;
import org.apache.spark.sql.connector.read.SupportsRuntimeFiltering;
import org.apache.spark.sql.connector.read.streaming.MicroBatchStream;
import org.apache.spark.sql.sources.Filter;
import org.apache.spark.sql.sources.In;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StringType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** A query over the files as they were when it was made. It is planned once, and only to be run. */
public final class FileScan implements Batch, SupportsReportStatistics, SupportsRuntimeFiltering {
  /** Guessing high is safe: it only keeps a table from being broadcast. */
  private static final int COMPRESSION_RATIO = 10;

  private record Size(OptionalLong sizeInBytes, OptionalLong numRows) implements Statistics {}

  private final Sources sources;
  private final SparkQuery query;
  private final Listing listing;
  private final List<List<String>> identity;
  private final FileColumns fileColumns;
  private final Cluster cluster;
  private final Function<String, MicroBatchStream> streams;
  private boolean checksNames = true;
  private List<ListedFile> kept;
  private @Nullable List<Task> tasks;

  /**
   * {@code kept} are the files of the listing in which a row could pass the query's filters. {@code
   * streams} makes the table's stream, given its checkpoint.
   */
  public FileScan(
      Sources sources,
      SparkQuery query,
      Listing listing,
      List<ListedFile> kept,
      FileColumns fileColumns,
      Function<String, MicroBatchStream> streams) {
    this.streams = streams;
    this.sources = sources;
    this.query = query;
    this.listing = listing;
    this.kept = kept;
    this.fileColumns = fileColumns;
    // Files that are left out still count for _row.
    identity = List.of(names(files()), names(listing.inputs()));
    cluster = new Cluster(sources.session(), sources.hadoop(), files());
  }

  private static List<String> names(List<InputFile> files) {
    return files.stream().map(file -> file.input() + "/" + file.name()).toList();
  }

  /** The files that the query reads. */
  public List<InputFile> files() {
    return kept.stream().map(ListedFile::input).toList();
  }

  /** The bytes of text that the files are taken to hold. */
  public static long size(List<InputFile> files) {
    return files.stream()
        .mapToLong(file -> file.length() * (file.isCompressed() ? COMPRESSION_RATIO : 1))
        .sum();
  }

  @Override
  public StructType readSchema() {
    return query.schema();
  }

  @Override
  public String description() {
    return "Files: "
        + kept.size()
        + ", PushedFilters: "
        + query.filters()
        + (query.limit() == Long.MAX_VALUE ? "" : ", PushedLimit: " + query.limit());
  }

  @Override
  public Statistics estimateStatistics() {
    return new Size(OptionalLong.of(size(files())), OptionalLong.empty());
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

  /** A join may tell, once its other side is known, which folders hold rows that match. */
  @Override
  public NamedReference[] filterAttributes() {
    return query.constants().stream()
        .filter(
            column ->
                !(column.dataType() instanceof StringType)
                    || column.dataType().equals(DataTypes.StringType))
        .map(StructField::name)
        .filter(name -> listing.indexOf(name) >= 0 && name.matches("\\w+"))
        .map(Expressions::column)
        .toArray(NamedReference[]::new);
  }

  @Override
  public synchronized void filter(Filter[] filters) {
    for (Filter filter : filters) {
      if (filter instanceof In in) {
        kept = fileColumns.having(kept, in.attribute(), in.values());
        tasks = null;
      }
    }
  }

  @Override
  public Batch toBatch() {
    return this;
  }

  @Override
  public MicroBatchStream toMicroBatchStream(String checkpoint) {
    return streams.apply(checkpoint);
  }

  /** Lets all its files lack a field or a tag. */
  public FileScan trustingNames() {
    checksNames = false;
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

  /** The rows for the older source API. */
  public JavaRDD<InternalRow> rows() {
    return cluster.rdd(this::tasks).flatMap(readers()::rows);
  }

  private Readers readers() {
    return new Readers(query, RejectsFolders.prepare(files()), cluster.settings());
  }

  private synchronized List<Task> tasks() {
    if (tasks == null) {
      Map<InputFile, ListedFile> listed = new HashMap<>();
      kept.forEach(file -> listed.put(file.input(), file));
      List<StructField> constants = query.constants();

      Function<Split, InternalRow> values =
          split ->
              fileColumns.row(
                  constants,
                  requireNonNull(listed.get(split.file())),
                  split.from(),
                  split.length());
      tasks = query.ignored().without(files(), files -> cluster.tasks(splits(files), values));
    }
    return tasks;
  }

  private List<Split> splits(List<InputFile> files) {
    if (checksNames) {
      query.output().forEach(field -> requireSomewhere(field, files));
    }
    if (checksNames && query.ported() == null) {
      // Spark's own readers give no rows for a tag that no file has.
      new Scan(files, Query.of(List.of()), Runtime.getRuntime().availableProcessors()).checkNames();
    }
    if (query.readsRowNumbers()) {
      query.ignored().without(listing.inputs(), cluster::numberRows);
    }
    return cluster.splits(files, query::need).stream().filter(query::mayMatch).toList();
  }

  /** Headers may differ, but a name that none of them has is a mistake. */
  private void requireSomewhere(TableColumn field, List<InputFile> files) {
    if (!field.isBuiltIn()
        && !files.isEmpty()
        && files.stream().noneMatch(field::isIn)
        && listing.inputs().stream().noneMatch(field::isIn)) {
      files.forEach(field::requireIn);
    }
  }

  /** Lets Spark run equal scans of one query once. */
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof FileScan scan
        && sources.options().equals(scan.sources.options())
        && sources.fileOptions().equals(scan.sources.fileOptions())
        && sources.hadoopSettings().equals(scan.sources.hadoopSettings())
        && query.equals(scan.query)
        && identity.equals(scan.identity);
  }

  @Override
  public int hashCode() {
    return Objects.hash(identity, query);
  }
}
