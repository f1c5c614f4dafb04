package dev.linewise.spark.internal.scan;

import dev.linewise.internal.format.FieldNames;
import dev.linewise.internal.format.Mark;
import dev.linewise.internal.format.OnError;
import dev.linewise.internal.input.InputFile;
import dev.linewise.internal.plan.Need;
import dev.linewise.internal.read.Projection;
import dev.linewise.internal.read.Selection;
import dev.linewise.internal.read.Split;
import dev.linewise.spark.internal.files.IgnoredFiles;
import java.io.Serializable;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.apache.spark.sql.sources.Filter;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/**
 * What Spark asks of a table.
 *
 * @param schema the columns it reads, in its order
 * @param output those of them that are read from records
 * @param others the rest of the table's columns that are read from records
 * @param schemaIsGiven whether the user chose the columns, so that each file must have one of them
 * @param filters only narrow what is read; Spark still applies them
 * @param limit the most rows that any one task need give
 * @param zone that of timestamps that name none
 */
public record Query(
    StructType schema,
    List<Field> output,
    List<Field> others,
    boolean schemaIsGiven,
    List<Filter> filters,
    long limit,
    ZoneId zone,
    IgnoredFiles ignored)
    implements Serializable {

  /** The columns of the schema that have one value for a whole split. */
  List<StructField> constants() {
    List<String> read = output.stream().map(field -> field.column().name()).toList();
    return Arrays.stream(schema.fields()).filter(column -> !read.contains(column.name())).toList();
  }

  /** A file with none of a schema's fields, such as a README, would give rows of nulls. */
  void requireSomeField(InputFile file) {
    List<Field> fields =
        Stream.concat(output.stream(), others.stream())
            .filter(field -> !field.isBuiltIn())
            .toList();
    if (schemaIsGiven
        && !fields.isEmpty()
        && fields.stream().noneMatch(field -> field.isIn(file))) {
      Projection.require(file, fields.get(0).source());
    }
  }

  /**
   * The columns to load from a file, the output first. Where bad records are skipped, all fields
   * are checked, so that every query sees the same rows.
   */
  List<Field> loaded(InputFile file) {
    Stream<Field> checked = others.stream().filter(field -> skips(file) && isChecked(field));
    return Stream.concat(output.stream(), checked).toList();
  }

  Selection selection(InputFile file) {
    List<String> names = loaded(file).stream().map(field -> field.selectedIn(file)).toList();
    boolean counting = names.isEmpty() && !skips(file);
    Span lines = wanted(file, FieldNames.LINE, Span.ALL);
    return Selection.of(names)
        .withDepth(counting ? Selection.Depth.COUNT : Selection.Depth.ANY_FIELDS)
        .onLines(lines.first(), lines.last());
  }

  long lastRecord(InputFile file) {
    return wanted(file, FieldNames.RECORD, Span.ALL).last();
  }

  Need need(InputFile file) {
    return Need.of(file, selection(file), Math.min(limit, lastRecord(file)));
  }

  /** Whether a record of the split could pass the filters. */
  boolean mayMatch(Split split) {
    Mark start = split.start() == null ? Mark.ZERO : split.start().mark();
    Mark end = split.end();
    Span lines = new Span(start.line(), end == null ? Long.MAX_VALUE : end.line());
    // One more than it holds, so that a split with no records still reports what is wrong in it.
    Span records = new Span(start.records() + 1, end == null ? Long.MAX_VALUE : end.records() + 1);
    return !wanted(split.file(), FieldNames.LINE, lines).isEmpty()
        && !wanted(split.file(), FieldNames.RECORD, records).isEmpty();
  }

  private Span wanted(InputFile file, String position, Span within) {
    Span span = within;
    for (Field field : filters.isEmpty() ? List.<Field>of() : output) {
      if (field.meaningIn(file).equals(position)) {
        span = span.passing(filters, field.column().name());
      }
    }
    return span;
  }

  private static boolean skips(InputFile file) {
    return OnError.of(file.options()) == OnError.SKIP;
  }

  private static boolean isChecked(Field field) {
    return !field.isBuiltIn() || field.source().equals(FieldNames.TEXT);
  }
}
