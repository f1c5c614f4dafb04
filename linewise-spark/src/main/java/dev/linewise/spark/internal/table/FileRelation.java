package dev.linewise.spark.internal.table;

import dev.linewise.spark.internal.scan.FileScan;
import dev.linewise.spark.internal.scan.Sources;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SQLContext;
import org.apache.spark.sql.sources.BaseRelation;
import org.apache.spark.sql.sources.Filter;
import org.apache.spark.sql.sources.PrunedFilteredScan;
import org.apache.spark.sql.types.StructType;

/** The same table for the older source API, through which Spark 3.5 reads its catalog's tables. */
public final class FileRelation extends BaseRelation implements PrunedFilteredScan {
  private final Sources sources;
  private final StructType schema;

  public FileRelation(Sources sources, StructType schema) {
    this.sources = sources;
    this.schema = schema;
  }

  @Override
  public SQLContext sqlContext() {
    return sources.session().sqlContext();
  }

  @Override
  public StructType schema() {
    return schema;
  }

  @Override
  public long sizeInBytes() {
    return FileScan.size(sources.list());
  }

  @Override
  public boolean needConversion() {
    return false;
  }

  /** Without conversion, Spark takes what is typed as its public rows for its internal ones. */
  @Override
  @SuppressWarnings("unchecked")
  public RDD<Row> buildScan(String[] columns, Filter[] filters) {
    QueryBuilder query = new QueryBuilder(sources, schema);
    query.select(columns);
    query.pushFilters(filters);
    return (RDD<Row>) (RDD<?>) query.build().rows().rdd();
  }
}
