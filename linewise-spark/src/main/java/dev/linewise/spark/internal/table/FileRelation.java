package dev.linewise.spark.internal.table;

import dev.linewise.internal.query.input.InputFile;
import dev.linewise.spark.internal.bridge.Scala;
import dev.linewise.spark.internal.files.Sources;
import dev.linewise.spark.internal.scan.FileScan;
import java.util.List;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SQLContext;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.sources.BaseRelation;
import org.apache.spark.sql.sources.CatalystScan;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import scala.collection.Seq;

/** A table for the older source API, through which Spark 3.5 reads its catalog's tables. */
final class FileRelation extends BaseRelation implements CatalystScan {
  private final Sources sources;
  private final StructType schema;

  FileRelation(Sources sources, StructType schema) {
    this.sources = sources;
    this.schema = schema;
    SessionHook.install(sources.session());
  }

  @Override
  public SQLContext sqlContext() {
    return sources.session().sqlContext();
  }

  @Override
  public StructType schema() {
    return TableSchemas.shown(sources, schema);
  }

  Sources sources() {
    return sources;
  }

  List<InputFile> files() {
    return sources.list(schema).inputs();
  }

  @Override
  public long sizeInBytes() {
    return FileScan.size(files());
  }

  @Override
  public boolean needConversion() {
    return false;
  }

  @Override
  public RDD<Row> buildScan(Seq<Attribute> columns, Seq<Expression> filters) {
    return scan(columns, filters);
  }

  /** {@code buildScan} as Scala 2.13 declares it. */
  public RDD<Row> buildScan(
      scala.collection.immutable.Seq<Attribute> columns,
      scala.collection.immutable.Seq<Expression> filters) {
    return scan(columns, filters);
  }

  /** Without conversion, Spark takes what is typed as its public rows for its internal ones. */
  @SuppressWarnings("unchecked")
  private RDD<Row> scan(Seq<Attribute> columns, Seq<Expression> filters) {
    QueryBuilder query = new QueryBuilder(sources, schema, false);
    StructType shown = schema();
    query.pruneColumns(
        new StructType(
            Scala.list(columns).stream()
                .map(column -> shown.apply(column.name()))
                .toArray(StructField[]::new)));
    query.pushFilters(filters);
    return (RDD<Row>) (RDD<?>) query.build().rows().rdd();
  }
}
