package dev.linewise.spark.internal.table;

import dev.linewise.spark.internal.files.Sources;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.connector.catalog.MetadataColumn;
import org.apache.spark.sql.connector.catalog.SupportsMetadataColumns;
import org.apache.spark.sql.connector.catalog.SupportsRead;
import org.apache.spark.sql.connector.catalog.TableCapability;
import org.apache.spark.sql.connector.read.ScanBuilder;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.util.CaseInsensitiveStringMap;

/** Files under a schema. Positions that the schema does not name are hidden columns. */
final class FileTable implements SupportsRead, SupportsMetadataColumns {
  private record Hidden(String name, DataType dataType, boolean isNullable)
      implements MetadataColumn {}

  private final String source;
  private final StructType schema;
  private final boolean isInferred;
  private final Map<String, String> options;
  private final Function<Map<String, String>, Sources> parser;
  private final Sources sources;

  /** {@code parser} tells what options mean under the name {@code source}. */
  FileTable(
      String source,
      StructType schema,
      boolean isInferred,
      Map<String, String> options,
      Function<Map<String, String>, Sources> parser) {
    this.source = source;
    this.schema = schema;
    this.isInferred = isInferred;
    this.options = options;
    this.parser = parser;
    sources = parser.apply(options);
    sources.check();
    if (sources.port() == null) {
      Columns.check(schema);
    }
  }

  @Override
  public String name() {
    return source + " " + sources;
  }

  /** Spark 3.5 has deprecated this, and still requires it. */
  @Override
  @SuppressWarnings("deprecation")
  public StructType schema() {
    return TableSchemas.shown(sources, schema);
  }

  /** Spark asks whenever it analyses a query of the table, with that query's session active. */
  @Override
  public Set<TableCapability> capabilities() {
    SessionHook.install(SparkSession.active());
    HiddenStreamColumns.install(SparkSession.active());
    return Set.of(TableCapability.BATCH_READ, TableCapability.MICRO_BATCH_READ);
  }

  @Override
  public MetadataColumn[] metadataColumns() {
    return Columns.hidden(schema).stream()
        .map(column -> new Hidden(column.name(), column.dataType(), column.nullable()))
        .toArray(MetadataColumn[]::new);
  }

  /** A query on a catalog's table may bring options of its own, which win. */
  @Override
  public ScanBuilder newScanBuilder(CaseInsensitiveStringMap ofQuery) {
    Map<String, String> all = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    all.putAll(options);
    all.putAll(ofQuery.asCaseSensitiveMap());
    return new QueryBuilder(parser.apply(all), schema, isInferred);
  }

  Sources sources() {
    return sources;
  }
}
