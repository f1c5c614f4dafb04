package dev.linewise.spark.internal.table;

import dev.linewise.internal.format.FieldNames;
import dev.linewise.spark.internal.scan.Field;
import dev.linewise.spark.internal.scan.FileScan;
import dev.linewise.spark.internal.scan.Query;
import dev.linewise.spark.internal.scan.Sources;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.catalyst.util.DateTimeUtils;
import org.apache.spark.sql.connector.read.SupportsPushDownFilters;
import org.apache.spark.sql.connector.read.SupportsPushDownLimit;
import org.apache.spark.sql.connector.read.SupportsPushDownRequiredColumns;
import org.apache.spark.sql.sources.Filter;
import org.apache.spark.sql.types.StructType;

/** Collects what Spark pushes down. Spark still applies the filters and the limit itself. */
final class QueryBuilder
    implements SupportsPushDownRequiredColumns, SupportsPushDownFilters, SupportsPushDownLimit {
  private static final List<String> PRUNING = List.of(FieldNames.LINE, FieldNames.RECORD);

  private final Sources sources;
  private final Map<String, Field> fields = new LinkedHashMap<>();
  private List<String> output;
  private List<Filter> filters = List.of();
  private long limit = Long.MAX_VALUE;

  QueryBuilder(Sources sources, StructType schema) {
    this.sources = sources;
    Columns.fields(schema).forEach(field -> fields.put(field.column().name(), field));
    output = List.of(schema.fieldNames());
  }

  @Override
  public void pruneColumns(StructType required) {
    select(required.fieldNames());
  }

  void select(String[] columns) {
    output = List.of(columns);
  }

  @Override
  public Filter[] pushFilters(Filter[] all) {
    filters =
        Arrays.stream(all)
            .filter(filter -> Arrays.stream(filter.references()).anyMatch(this::prunes))
            .toList();
    return all;
  }

  private boolean prunes(String column) {
    Field field = fields.get(column);
    return field != null && PRUNING.contains(field.source());
  }

  @Override
  public Filter[] pushedFilters() {
    return filters.toArray(new Filter[0]);
  }

  @Override
  public boolean pushLimit(int rows) {
    limit = rows;
    return true;
  }

  @Override
  public FileScan build() {
    Map<String, Field> others = new LinkedHashMap<>(fields);
    others.keySet().removeAll(output);
    ZoneId zone =
        DateTimeUtils.getZoneId(sources.session().sessionState().conf().sessionLocalTimeZone());
    List<Field> read = output.stream().map(fields::get).toList();
    return new FileScan(
        sources, new Query(read, List.copyOf(others.values()), filters, limit, zone));
  }
}
