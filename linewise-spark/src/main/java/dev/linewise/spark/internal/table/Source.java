package dev.linewise.spark.internal.table;

import dev.linewise.spark.internal.bridge.Scala;
import dev.linewise.spark.internal.files.KeptIndex;
import dev.linewise.spark.internal.files.Sources;
import java.util.HashMap;
import java.util.Map;
import org.apache.spark.sql.SQLContext;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.util.CaseInsensitiveMap;
import org.apache.spark.sql.connector.catalog.Table;
import org.apache.spark.sql.connector.catalog.TableProvider;
import org.apache.spark.sql.connector.expressions.Transform;
import org.apache.spark.sql.sources.BaseRelation;
import org.apache.spark.sql.sources.DataSourceRegister;
import org.apache.spark.sql.sources.RelationProvider;
import org.apache.spark.sql.sources.SchemaRelationProvider;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.util.CaseInsensitiveStringMap;
import org.jspecify.annotations.Nullable;

/** The data source, under any of its names. Spark makes one for each table. */
public abstract class Source
    implements DataSourceRegister, TableProvider, RelationProvider, SchemaRelationProvider {
  private final @Nullable String format;
  private final KeptIndex kept = new KeptIndex();

  /** Spark asks for this before the table, if it was given no schema. */
  private TableSchemas.@Nullable Inferred inferred;

  /** {@code format} is the one of Spark's whose options it takes; null for Linewise's own. */
  protected Source(@Nullable String format) {
    this.format = format;
  }

  @Override
  public final String shortName() {
    return format == null ? "linewise" : "linewise-" + format;
  }

  @Override
  public final boolean supportsExternalMetadata() {
    return true;
  }

  @Override
  public final StructType inferSchema(CaseInsensitiveStringMap options) {
    inferred = TableSchemas.infer(sources(SparkSession.active(), options.asCaseSensitiveMap()));
    return inferred.schema();
  }

  @Override
  public final Table getTable(
      StructType schema, Transform[] partitioning, Map<String, String> options) {
    SparkSession session = SparkSession.active();
    // A catalog's table has the columns that it was made with.
    boolean whole = inferred != null || SparkOptions.areTableProperties(options);
    return new FileTable(
        shortName(),
        whole ? schema : TableSchemas.complete(sources(session, options), schema),
        inferred != null,
        SparkOptions.withoutTableProperties(options),
        // Spark 3.5 makes a reader's session the active one only once the table is queried.
        given -> sources(SparkSession.active(), given));
  }

  @Override
  public final BaseRelation createRelation(
      SQLContext context, scala.collection.immutable.Map<String, String> options) {
    inferred = TableSchemas.infer(sources(context.sparkSession(), asWritten(options)));
    return createRelation(context, options, inferred.schema());
  }

  @Override
  public final BaseRelation createRelation(
      SQLContext context,
      scala.collection.immutable.Map<String, String> options,
      StructType schema) {
    return new FileRelation(sources(context.sparkSession(), asWritten(options)), schema);
  }

  private Sources sources(SparkSession session, Map<String, String> options) {
    return SparkOptions.parse(
        session, options, format, inferred == null ? null : inferred.ofFiles(), kept);
  }

  private static Map<String, String> asWritten(
      scala.collection.immutable.Map<String, String> options) {
    Map<String, String> asWritten = new HashMap<>();
    Scala.list(
            options instanceof CaseInsensitiveMap<String> folded ? folded.originalMap() : options)
        .forEach(entry -> asWritten.put(entry._1(), entry._2()));
    return asWritten;
  }
}
