package dev.linewise.cli.parquet;

import static java.util.Objects.requireNonNull;
import static org.apache.parquet.schema.LogicalTypeAnnotation.TimeUnit.MICROS;
import static org.apache.parquet.schema.LogicalTypeAnnotation.dateType;
import static org.apache.parquet.schema.LogicalTypeAnnotation.decimalType;
import static org.apache.parquet.schema.LogicalTypeAnnotation.stringType;
import static org.apache.parquet.schema.LogicalTypeAnnotation.timestampType;
import static org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName.BINARY;
import static org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName.BOOLEAN;
import static org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName.DOUBLE;
import static org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName.FIXED_LEN_BYTE_ARRAY;
import static org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName.INT32;
import static org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName.INT64;

import dev.linewise.internal.column.number.Numbers;
import dev.linewise.internal.column.value.Type;
import dev.linewise.internal.op.write.OutputColumn;
import java.util.List;
import org.apache.parquet.schema.GroupType;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.Types;

/** The Parquet types of columns. Every value may be null, but for a map's keys. */
final class ParquetSchema {
  /** The bytes of a decimal that does not fit a long. */
  static final int WIDE_BYTES = 16;

  private ParquetSchema() {}

  static MessageType of(List<OutputColumn> columns) {
    Types.MessageTypeBuilder message = Types.buildMessage();
    columns.forEach(column -> message.addField(of(column.name(), requireNonNull(column.type()))));
    return message.named("schema");
  }

  static boolean isWide(Type type) {
    return type.kind() == Type.Kind.DECIMAL && type.precision() > Numbers.LONG_DIGITS;
  }

  private static org.apache.parquet.schema.Type of(String name, Type type) {
    return switch (type.kind()) {
      case STRING -> Types.optional(BINARY).as(stringType()).named(name);
      case BOOLEAN -> Types.optional(BOOLEAN).named(name);
      case INT -> Types.optional(INT32).named(name);
      case BIGINT -> Types.optional(INT64).named(name);
      case DOUBLE -> Types.optional(DOUBLE).named(name);
      case DECIMAL ->
          (isWide(type)
                  ? Types.optional(FIXED_LEN_BYTE_ARRAY).length(WIDE_BYTES)
                  : Types.optional(INT64))
              .as(decimalType(type.scale(), type.precision()))
              .named(name);
      case DATE -> Types.optional(INT32).as(dateType()).named(name);
      case TIMESTAMP, TIMESTAMP_NTZ ->
          Types.optional(INT64)
              .as(timestampType(type.kind() == Type.Kind.TIMESTAMP, MICROS))
              .named(name);
      case STRUCT -> {
        Types.GroupBuilder<GroupType> group = Types.optionalGroup();
        type.members().fields().forEach(member -> group.addField(of(member.name(), member.type())));
        yield group.named(name);
      }
      case ARRAY -> Types.optionalList().element(of("element", type.member(0))).named(name);
      case MAP ->
          Types.optionalMap()
              .key(BINARY)
              .as(stringType())
              .value(of("value", type.member(1)))
              .named(name);
      default -> throw new IllegalArgumentException(type + " is no type of a conversion");
    };
  }
}
