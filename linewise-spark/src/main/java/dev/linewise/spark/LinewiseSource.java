package dev.linewise.spark;

import dev.linewise.spark.internal.files.Sources;
import dev.linewise.spark.internal.table.FileRelation;
import dev.linewise.spark.internal.table.FileTable;
import dev.linewise.spark.internal.table.SparkOptions;
import dev.linewise.spark.internal.table.TableSchemas;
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
import scala.Tuple2;
import scala.collection.Iterator;

/**
 * The data source {@code linewise}. Spark finds it by that name:
 *
 * <pre>{@code
 * spark.read().format("linewise").option("tag", "order").load("data/web");
 * }</pre>
 *
 * <p>Without a schema, the columns are the positions and then every field, as a string. With one,
 * fields are found by name and typed, and positions that it does not name can still be selected.
 */
public final class LinewiseSource
    implements DataSourceRegister, TableProvider, RelationProvider, SchemaRelationProvider {

  /** Spark makes a source for each table, and asks it for the schema first if there is none. */
  private boolean inferred;

  @Override
  public String shortName() {
    return "linewise";
  }

  @Override
  public boolean supportsExternalMetadata() {
    return true;
  }

  @Override
  public StructType inferSchema(CaseInsensitiveStringMap options) {
    inferred = true;
    return TableSchemas.infer(
        SparkOptions.parse(SparkSession.active(), options.asCaseSensitiveMap()));
  }

  @Override
  public Table getTable(StructType schema, Transform[] partitioning, Map<String, String> options) {
    SparkSession session = SparkSession.active();
    // A catalog's table has the columns that it was made with.
    boolean whole = inferred || SparkOptions.areTableProperties(options);
    return new FileTable(
        session,
        whole ? schema : TableSchemas.complete(SparkOptions.parse(session, options), schema),
        options);
  }

  @Override
  public BaseRelation createRelation(
      SQLContext context, scala.collection.immutable.Map<String, String> options) {
    Sources sources = sources(context, options);
    return new FileRelation(sources, TableSchemas.infer(sources));
  }

  @Override
  public BaseRelation createRelation(
      SQLContext context,
      scala.collection.immutable.Map<String, String> options,
      StructType schema) {
    return new FileRelation(sources(context, options), schema);
  }

  private static Sources sources(
      SQLContext context, scala.collection.immutable.Map<String, String> options) {
    Iterator<Tuple2<String, String>> entries =
        (options instanceof CaseInsensitiveMap<String> folded ? folded.originalMap() : options)
            .iterator();
    Map<String, String> asWritten = new HashMap<>();
    while (entries.hasNext()) {
      Tuple2<String, String> entry = entries.next();
      asWritten.put(entry._1(), entry._2());
    }
    return SparkOptions.parse(context.sparkSession(), asWritten);
  }
}
