package dev.linewise.spark.internal.files;

import static java.util.Objects.requireNonNull;
import static org.apache.spark.sql.types.DataTypes.LongType;
import static org.apache.spark.sql.types.DataTypes.StringType;
import static org.apache.spark.sql.types.DataTypes.TimestampType;

import dev.linewise.hadoop.internal.HadoopStorage;
import dev.linewise.internal.query.input.InputFile;
import dev.linewise.spark.internal.bridge.Scala;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.catalyst.CatalystTypeConverters;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.BoundReference;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.catalyst.expressions.GetStructField;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.Metadata;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/** The columns whose values are known without opening a file, and the filters on them. */
public final class FileColumns {
  public static final StructField METADATA =
      new StructField(
          "_metadata",
          new StructType()
              .add("file_path", StringType, false)
              .add("file_name", StringType, false)
              .add("file_size", LongType, false)
              .add("file_block_start", LongType, false)
              .add("file_block_length", LongType, false)
              .add("file_modification_time", TimestampType, false),
          false,
          Metadata.empty());

  /** Gives a column's value in a range of a file, as Spark keeps it in a row. */
  private interface Value {
    @Nullable Object of(ListedFile file, long from, long length);
  }

  private final Map<String, Value> values = new HashMap<>();
  private boolean metadata;

  /** The column is the folder column at this index. */
  public void addFolder(StructField column, int index) {
    values.put(
        column.name(), (file, from, length) -> file.folderValues().get(index, column.dataType()));
  }

  public void addText(StructField column, Function<InputFile, @Nullable String> text) {
    values.put(
        column.name(), (file, from, length) -> UTF8String.fromString(text.apply(file.input())));
  }

  /** The table has {@link #METADATA}, and no column of its own by that name. */
  public void addMetadata() {
    metadata = true;
  }

  public boolean has(String column) {
    return values.containsKey(column) || isMetadata(column);
  }

  /** The values of some of these columns in a range of a file. */
  public InternalRow row(List<StructField> columns, ListedFile file, long from, long length) {
    @Nullable Object[] row = new Object[columns.size()];
    for (int i = 0; i < row.length; i++) {
      StructField column = columns.get(i);
      Value value = values.get(column.name());
      row[i] = (value != null ? value : metadata(column.dataType())).of(file, from, length);
    }
    return new GenericInternalRow(row);
  }

  /** The files in which a row could pass all the filters. */
  public List<ListedFile> passing(List<ListedFile> files, List<Expression> filters) {
    List<ListedFile> kept = files;
    for (Expression filter : filters) {
      if (filter.deterministic() && isKnown(filter)) {
        List<Value> inputs = new ArrayList<>();
        Expression bound = bind(filter, inputs);
        kept = kept.stream().filter(file -> mayPass(bound, inputs, file)).toList();
      }
    }
    return kept;
  }

  /** The files in which a column has one of these values, given as a user would get them. */
  public List<ListedFile> having(List<ListedFile> files, String column, Object[] wanted) {
    Value value = values.get(column);
    if (value == null || !Arrays.stream(wanted).allMatch(FileColumns::hasPlainEquals)) {
      return files;
    }
    Set<Object> set =
        Arrays.stream(wanted)
            .map(CatalystTypeConverters::convertToCatalyst)
            .collect(Collectors.toSet());
    return files.stream().filter(file -> set.contains(value.of(file, 0, 0))).toList();
  }

  /** Spark takes 0.0 for -0.0, and compares bytes by their content. */
  private static boolean hasPlainEquals(@Nullable Object value) {
    return !(value instanceof Double
        || value instanceof Float
        || value instanceof byte[]
        || value instanceof BigDecimal);
  }

  private boolean isKnown(Expression expression) {
    if (expression instanceof GetStructField field && isMetadata(field.child())) {
      return !field.extractFieldName().startsWith("file_block");
    }
    if (expression instanceof Attribute column) {
      return values.containsKey(column.name());
    }
    return Scala.listOf(Expression.class, expression, "children").stream().allMatch(this::isKnown);
  }

  private boolean isMetadata(Expression expression) {
    return expression instanceof Attribute column && isMetadata(column.name());
  }

  private boolean isMetadata(String column) {
    return metadata && column.equals(METADATA.name());
  }

  /** Makes the expression read a row of the values that it adds to {@code inputs}. */
  private Expression bind(Expression expression, List<Value> inputs) {
    if (expression instanceof GetStructField field && isMetadata(field.child())) {
      inputs.add(metadataField(field.extractFieldName()));
    } else if (expression instanceof Attribute column) {
      inputs.add(requireNonNull(values.get(column.name())));
    } else {
      return expression.mapChildren(child -> bind(child, inputs));
    }
    return new BoundReference(inputs.size() - 1, expression.dataType(), true);
  }

  private static boolean mayPass(Expression filter, List<Value> inputs, ListedFile file) {
    Object[] row = inputs.stream().map(input -> input.of(file, 0, 0)).toArray();
    try {
      return Objects.equals(filter.eval(new GenericInternalRow(row)), true);
    } catch (Exception e) {
      // Spark applies the filter to each row as well, and there reports what is wrong with it.
      return true;
    }
  }

  private static Value metadata(DataType type) {
    String[] names = ((StructType) type).fieldNames();
    return (file, from, length) ->
        new GenericInternalRow(
            Arrays.stream(names).map(name -> metadataField(name).of(file, from, length)).toArray());
  }

  private static Value metadataField(String name) {
    return (file, from, length) ->
        switch (name) {
          case "file_path" -> UTF8String.fromString(path(file));
          case "file_name" -> UTF8String.fromString(path(file).replaceFirst(".*/", ""));
          case "file_size" -> file.input().length();
          case "file_block_start" -> from;
          case "file_block_length" -> length;
          default -> file.status().get().getModificationTime() * 1000;
        };
  }

  /** Here Spark writes {@code file:/a}, where {@code input_file_name()} has {@code file:///a}. */
  private static String path(ListedFile file) {
    return new Path(HadoopStorage.pathOf(file.input().file()).toString()).toUri().toString();
  }
}
