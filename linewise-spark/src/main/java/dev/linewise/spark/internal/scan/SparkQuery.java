package dev.linewise.spark.internal.scan;

import dev.linewise.internal.column.FieldNames;
import dev.linewise.internal.column.OnError;
import dev.linewise.internal.column.ScanPosition;
import dev.linewise.internal.column.value.ConversionPolicy;
import dev.linewise.internal.exec.plan.SplitDetail;
import dev.linewise.internal.exec.split.Split;
import dev.linewise.internal.query.Binder;
import dev.linewise.internal.query.BuiltInColumn;
import dev.linewise.internal.query.Field;
import dev.linewise.internal.query.Query;
import dev.linewise.internal.query.input.InputFile;
import dev.linewise.spark.internal.files.IgnoredFiles;
import dev.linewise.spark.internal.port.PortedQuery;
import java.io.Serializable;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.spark.sql.sources.Filter;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/**
 * What Spark asks of a table.
 *
 * @param schema the columns it reads, in its order
 * @param output those of them that are read from records
 * @param others the rest of the table's columns that are read from records
 * @param ported what a ported job takes from records beside their positions; null for other jobs
 * @param schemaIsGiven whether the user chose the columns, so that each file must have one of them
 * @param filters only narrow what is read; Spark still applies them
 * @param limit the most rows that any one task need give
 * @param zone the zone of timestamps that name none
 */
public record SparkQuery(
    StructType schema,
    List<TableColumn> output,
    List<TableColumn> others,
    @Nullable PortedQuery ported,
    boolean schemaIsGiven,
    List<Filter> filters,
    long limit,
    ZoneId zone,
    IgnoredFiles ignored)
    implements Serializable {

  /** The columns of the schema that have one value for a whole split. */
  List<StructField> constants() {
    Set<String> read = new HashSet<>(ported == null ? List.of() : ported.read());
    output.forEach(field -> read.add(field.column().name()));
    return Arrays.stream(schema.fields()).filter(column -> !read.contains(column.name())).toList();
  }

  /** A file with none of a schema's fields, such as a README, would give rows of nulls. */
  void requireSomeField(InputFile file) {
    if (ported != null) {
      ported.format().check(file, ported.data());
    }
    List<TableColumn> fields =
        Stream.concat(output.stream(), others.stream())
            .filter(field -> !field.isBuiltIn())
            .toList();
    if (schemaIsGiven
        && !fields.isEmpty()
        && fields.stream().noneMatch(field -> field.isIn(file))) {
      fields.get(0).requireIn(file);
    }
  }

  /**
   * The columns to load from a file, the output first. Where bad records are skipped or kept, all
   * fields are checked, so that every query sees the same rows.
   */
  List<TableColumn> loaded(InputFile file) {
    Stream<TableColumn> checked =
        others.stream().filter(field -> onError(file) != OnError.FAIL && isChecked(field));
    return Stream.concat(output.stream(), checked).toList();
  }

  /** Its fields are the loaded columns, and then those of a ported job. */
  Query queryOf(InputFile file) {
    List<Field> fields = new ArrayList<>();
    loaded(file).forEach(field -> fields.add(field.typedIn(file)));
    fields.addAll(ported == null ? List.of() : ported.fields());
    boolean counting = fields.isEmpty() && onError(file) == OnError.FAIL;
    Span lines = wanted(file, BuiltInColumn.LINE, Span.ALL);
    Query query =
        Query.ofFields(fields)
            .converting(
                ported == null ? ConversionPolicy.Exact.RULES : ported.format().conversion(), zone)
            .withDepth(counting ? Query.Depth.COUNT : Query.Depth.ANY_FIELDS)
            .onLines(lines.first(), lines.last());
    // A row that is left out is not checked, so a bad one would not be counted or listed.
    var pushed =
        onError(file) == OnError.SKIP
            ? null
            : new Comparisons((column, value, ordered) -> comparedAs(file, column, value, ordered))
                .allOf(filters);
    return pushed == null ? query : query.where(pushed);
  }

  private @Nullable String comparedAs(
      InputFile file, String column, Object value, boolean ordered) {
    var index = schema.getFieldIndex(column);
    if (index.isEmpty()
        || (value instanceof String
            && !schema.apply(column).dataType().equals(DataTypes.StringType))) {
      return null;
    }
    if (ported != null) {
      return ported.comparedAs(column, value, ordered);
    }
    return output.stream()
        .filter(field -> field.column().name().equals(column) && !field.isBuiltIn())
        .map(field -> field.refIn(file) instanceof Field.Named named ? named.name() : null)
        .filter(Objects::nonNull)
        .findFirst()
        .orElse(null);
  }

  long lastRecord(InputFile file) {
    return wanted(file, BuiltInColumn.RECORD, Span.ALL).last();
  }

  SplitDetail need(InputFile file) {
    // A ported job's tasks take their bad records themselves, and need a line only to fail.
    InputFile read = ported == null ? file : file.with(OnError.FAIL.asOptions());
    return SplitDetail.of(read, queryOf(file), Math.min(limit, lastRecord(file)));
  }

  boolean readsRowNumbers() {
    return output.stream().anyMatch(field -> field.source().equals(FieldNames.ROW));
  }

  /** Whether a record of the split could pass the filters. */
  boolean mayMatch(Split split) {
    ScanPosition start = split.start() == null ? ScanPosition.ZERO : split.start().position();
    ScanPosition end = split.end();
    Span lines = new Span(start.line(), end == null ? Long.MAX_VALUE : end.line());
    // One more than it holds, so that a split with no records still reports what is wrong in it.
    Span records = new Span(start.records() + 1, end == null ? Long.MAX_VALUE : end.records() + 1);
    return !wanted(split.file(), BuiltInColumn.LINE, lines).isEmpty()
        && !wanted(split.file(), BuiltInColumn.RECORD, records).isEmpty();
  }

  private Span wanted(InputFile file, BuiltInColumn builtIn, Span within) {
    Span span = within;
    for (TableColumn field : filters.isEmpty() ? List.<TableColumn>of() : output) {
      if (Binder.builtIn(file, field.refIn(file)) == builtIn) {
        span = span.passing(filters, field.column().name());
      }
    }
    return span;
  }

  private static OnError onError(InputFile file) {
    return OnError.of(file.options());
  }

  private static boolean isChecked(TableColumn field) {
    return !field.isBuiltIn() || field.source().equals(FieldNames.TEXT);
  }
}
