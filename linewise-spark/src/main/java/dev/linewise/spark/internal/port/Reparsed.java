package dev.linewise.spark.internal.port;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.linewise.spark.internal.bridge.Scala;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.catalyst.util.BadRecordException;
import org.apache.spark.sql.execution.RowToColumnConverter;
import org.apache.spark.sql.execution.vectorized.OnHeapColumnVector;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.vectorized.ColumnVector;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/** The rows of one batch, of which some are Linewise's and some come from Spark's parser. */
final class Reparsed {
  private static final int CAPACITY = 64;

  /**
   * What Spark's parser made of a record.
   *
   * @param reason null if the record is good
   */
  record Result(List<InternalRow> rows, @Nullable String reason) {}

  private final PortedQuery query;
  private final SparkFormat.@Nullable Parser parser;
  private final RowToColumnConverter appender;
  private final OnHeapColumnVector[] values;
  private final OnHeapColumnVector corrupt = new OnHeapColumnVector(CAPACITY, DataTypes.StringType);
  private final OnHeapColumnVector errors = new OnHeapColumnVector(CAPACITY, DataTypes.StringType);

  /** For each row: its record's row in Linewise's vectors. */
  private int[] records = new int[CAPACITY];

  /** For each row: its row in Linewise's vectors or, with its bits inverted, in {@link #values}. */
  private int[] sources = new int[CAPACITY];

  private int size;
  private int parsed;

  Reparsed(PortedQuery query) {
    this.query = query;
    parser = query.format().parser(query);
    appender = new RowToColumnConverter(query.parsed());
    values = OnHeapColumnVector.allocateColumns(CAPACITY, query.parsed());
  }

  void clear() {
    Stream.concat(Arrays.stream(values), Stream.of(corrupt, errors))
        .forEach(OnHeapColumnVector::reset);
    size = 0;
    parsed = 0;
  }

  Result parse(UTF8String record) {
    if (parser == null) {
      return new Result(nulls(), "the record is bad");
    }
    try {
      return new Result(Scala.list(parser.parse(record)), null);
    } catch (Exception e) {
      // Scala does not declare it, so it cannot be caught by name.
      if (!(e instanceof BadRecordException bad)) {
        throw e;
      }
      InternalRow[] partial = bad.partialResults().apply();
      return new Result(
          partial.length > 0 ? List.of(partial) : nulls(),
          String.valueOf(bad.getCause()).lines().findFirst().orElse(""));
    }
  }

  private List<InternalRow> nulls() {
    return List.of(new GenericInternalRow(values.length));
  }

  /** Adds a row that Linewise has converted. */
  void keep(int record) {
    addRow(record, record, null, null);
  }

  /** Adds the rows of a {@link Result}. {@code error} is null if the record is good. */
  void add(int record, List<InternalRow> rows, UTF8String text, @Nullable String error) {

    for (InternalRow row : rows) {
      appender.convert(row, values);
      addRow(record, ~parsed++, text, error);
    }
  }

  /** Makes the columns that have a row for each record follow these rows, and adds the others. */
  int splice(Map<String, ColumnVector> converted, Map<String, ColumnVector> columns) {
    columns.replaceAll((name, vector) -> new SplicedVector(vector, vector, records, size));
    for (String name : query.read()) {
      var index = query.parsed().getFieldIndex(name);
      if (index.isDefined()) {
        ColumnVector others = values[(Integer) index.get()];
        columns.put(
            name, new SplicedVector(converted.getOrDefault(name, others), others, sources, size));
      } else {
        columns.put(name, name.equals(query.format().corruptColumn()) ? corrupt : errors);
      }
    }
    return size;
  }

  private void addRow(int record, int source, @Nullable UTF8String text, @Nullable String error) {
    if (size == records.length) {
      records = Arrays.copyOf(records, 2 * size);
      sources = Arrays.copyOf(sources, 2 * size);
    }
    records[size] = record;
    sources[size++] = source;
    if (error == null || text == null) {
      corrupt.appendNull();
      errors.appendNull();
    } else {
      append(corrupt, text.toString());
      append(errors, error);
    }
  }

  private static void append(OnHeapColumnVector vector, String text) {
    byte[] bytes = text.getBytes(UTF_8);
    vector.appendByteArray(bytes, 0, bytes.length);
  }
}
