package dev.linewise.spark.internal.value;

import static java.util.Objects.requireNonNull;

import dev.linewise.UsageException;
import dev.linewise.internal.column.FieldNames;
import dev.linewise.internal.column.value.Schema;
import dev.linewise.internal.column.value.Type;
import dev.linewise.internal.problem.Texts;
import java.util.Arrays;
import java.util.Map;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.BinaryType;
import org.apache.spark.sql.types.CharType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.Metadata;
import org.apache.spark.sql.types.StringType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.types.VarcharType;

/** Spark's types as core's, and back. */
public final class Types {
  private static final Map<Type.Kind, DataType> PLAIN =
      Map.ofEntries(
          Map.entry(Type.Kind.STRING, DataTypes.StringType),
          Map.entry(Type.Kind.BOOLEAN, DataTypes.BooleanType),
          Map.entry(Type.Kind.TINYINT, DataTypes.ByteType),
          Map.entry(Type.Kind.SMALLINT, DataTypes.ShortType),
          Map.entry(Type.Kind.INT, DataTypes.IntegerType),
          Map.entry(Type.Kind.BIGINT, DataTypes.LongType),
          Map.entry(Type.Kind.FLOAT, DataTypes.FloatType),
          Map.entry(Type.Kind.DOUBLE, DataTypes.DoubleType),
          Map.entry(Type.Kind.DATE, DataTypes.DateType),
          Map.entry(Type.Kind.TIMESTAMP, DataTypes.TimestampType),
          Map.entry(Type.Kind.TIMESTAMP_NTZ, DataTypes.TimestampNTZType));

  private Types() {}

  /** Throws {@link UsageException} if text cannot be read as this column's type. */
  public static Schema.Field toCore(StructField field) {
    return new Schema.Field(field.name(), toCore(field.dataType(), field.name()), field.nullable());
  }

  private static boolean isNested(DataType type) {
    return type instanceof StructType || type instanceof ArrayType || type instanceof MapType;
  }

  public static StructType toSpark(Schema schema) {
    return new StructType(
        schema.fields().stream()
            .map(
                field ->
                    new StructField(field.name(), toSpark(field.type()), true, Metadata.empty()))
            .toArray(StructField[]::new));
  }

  public static DataType toSpark(Type type) {
    return switch (type.kind()) {
      case DECIMAL -> new DecimalType(type.precision(), type.scale());
      case STRUCT -> toSpark(type.members());
      case ARRAY -> new ArrayType(toSpark(type.member(0)), true);
      case MAP -> new MapType(toSpark(type.member(0)), toSpark(type.member(1)), true);
      default -> requireNonNull(PLAIN.get(type.kind()));
    };
  }

  private static Type toCore(DataType type, String column) {

    if (type instanceof StringType
        || type instanceof VarcharType
        || type instanceof CharType
        || type instanceof BinaryType) {
      return Type.STRING;
    }
    if (type instanceof DecimalType decimal) {
      return Type.decimal(decimal.precision(), decimal.scale());
    }
    if (type instanceof StructType struct) {
      return Type.struct(new Schema(Arrays.stream(struct.fields()).map(Types::toCore).toList()));
    }
    if (type instanceof ArrayType array) {
      return Type.array(toCore(array.elementType(), column), array.containsNull());
    }
    if (type instanceof MapType map && !isNested(map.keyType())) {
      Type key = toCore(map.keyType(), column);
      return Type.map(key, toCore(map.valueType(), column), map.valueContainsNull());
    }
    for (Map.Entry<Type.Kind, DataType> plain : PLAIN.entrySet()) {
      if (plain.getValue().equals(type)) {
        return Type.of(plain.getKey());
      }
    }
    throw new UsageException(
        Texts.quoted(column)
            + " cannot be "
            + type.sql()
            + "; read it as STRING, and convert it with Spark's functions");
  }

  /** Whether some struct in it has two fields whose names differ only in case. */
  public static boolean hasLookalikes(DataType type) {
    return type.existsRecursively(
        part ->
            part instanceof StructType struct
                && Arrays.stream(struct.fieldNames()).map(FieldNames::folded).distinct().count()
                    < struct.size());
  }
}
