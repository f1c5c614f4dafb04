package dev.linewise.spark.internal.value;

import dev.linewise.Option;
import dev.linewise.ReadOptions;
import dev.linewise.UsageException;
import dev.linewise.internal.bytes.Bytes;
import dev.linewise.internal.bytes.Texts;
import dev.linewise.internal.number.Numbers;
import java.math.BigInteger;
import java.time.ZoneId;
import java.time.ZoneOffset;
import org.apache.spark.sql.types.BinaryType;
import org.apache.spark.sql.types.CharType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.StringType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.VarcharType;

/** The types that a column can have. */
public final class Vectors {
  private Vectors() {}

  /** Throws {@link UsageException} if text cannot be read as this column's type. */
  public static void check(StructField field) {
    of(field, ReadOptions.defaults(), ZoneOffset.UTC);
  }

  /** A vector for files with these options. {@code zone} is that of timestamps that name none. */
  public static FieldVector of(StructField field, ReadOptions options, ZoneId zone) {
    DataType type = field.dataType();
    if (type instanceof StringType
        || type instanceof VarcharType
        || type instanceof CharType
        || type instanceof BinaryType) {
      return new TextVector(field);
    }
    if (!(type instanceof DecimalType decimal)) {
      return new WordVector(field, parser(field, options, zone));
    }
    Numbers numbers = new Numbers(options);
    if (decimal.precision() > Decimal.MAX_LONG_DIGITS()) {
      return new WideDecimalVector(field, decimal, numbers);
    }
    long most = BigInteger.TEN.pow(decimal.precision()).longValueExact() - 1;
    return new WordVector(field, new ExactParser(numbers, decimal.scale(), -most, most));
  }

  private static ValueParser parser(StructField field, ReadOptions options, ZoneId zone) {
    Numbers numbers = new Numbers(options);
    char mark = options.is(Option.DECIMAL, ",") ? ',' : '.';
    return switch (field.dataType().typeName()) {
      case "byte" -> new ExactParser(numbers, 0, Byte.MIN_VALUE, Byte.MAX_VALUE);
      case "short" -> new ExactParser(numbers, 0, Short.MIN_VALUE, Short.MAX_VALUE);
      case "integer" -> new ExactParser(numbers, 0, Integer.MIN_VALUE, Integer.MAX_VALUE);
      case "long" -> new ExactParser(numbers, 0, Long.MIN_VALUE, Long.MAX_VALUE);
      case "float" -> new FloatingParser(numbers, true, mark);
      case "double" -> new FloatingParser(numbers, false, mark);
      case "boolean" -> Vectors::truth;
      case "date" -> new TimeParser(zone)::date;
      case "timestamp" -> new TimeParser(zone)::timestamp;
      case "timestamp_ntz" -> new TimeParser(zone)::localTimestamp;
      default ->
          throw new UsageException(
              String.format(
                  "%s cannot be %s; read it as STRING, or give a nested field a column of its own,"
                      + " such as `user.id` or `address/city`",
                  Texts.quoted(field.name()), field.dataType().sql()));
    };
  }

  private static long truth(byte[] bytes, int from, int to) {
    String word = Bytes.string(bytes, from, to);
    if (word.equalsIgnoreCase("true") || word.equals("1")) {
      return 1;
    }
    if (word.equalsIgnoreCase("false") || word.equals("0")) {
      return 0;
    }
    throw new Misfit("is none of true, false, 1 and 0; correct it, or read the column as STRING");
  }
}
