package dev.linewise.internal.query.contract;

import dev.linewise.internal.column.time.DeclaredTimes;
import dev.linewise.internal.column.value.Type;
import dev.linewise.internal.problem.Problem;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The types of Table Schema that are checked. */
public enum FieldType {
  STRING(Type.Kind.STRING, null),
  INTEGER(Type.Kind.BIGINT, null),
  NUMBER(Type.Kind.DOUBLE, null),
  BOOLEAN(Type.Kind.BOOLEAN, null),
  DATE(Type.Kind.DATE, DeclaredTimes.Unit.DATE),
  DATETIME(Type.Kind.TIMESTAMP, DeclaredTimes.Unit.DATETIME),
  TIME(Type.Kind.STRING, DeclaredTimes.Unit.TIME),
  YEAR(Type.Kind.INT, DeclaredTimes.Unit.YEAR),
  YEARMONTH(Type.Kind.STRING, DeclaredTimes.Unit.YEARMONTH),
  OBJECT(Type.Kind.STRING, null),
  ARRAY(Type.Kind.STRING, null),
  ANY(Type.Kind.STRING, null);

  private final Type.Kind column;

  /** Null unless its values are times. */
  final DeclaredTimes.@Nullable Unit unit;

  FieldType(Type.Kind column, DeclaredTimes.@Nullable Unit unit) {
    this.column = column;
    this.unit = unit;
  }

  /** Its name in a contract. */
  public String key() {
    return name().toLowerCase(Locale.ROOT);
  }

  /** The type of a column that holds its values. */
  public Type columnType() {
    return Type.of(column);
  }

  boolean isNumeric() {
    return this == INTEGER || this == NUMBER;
  }

  /** Whether a rule means anything for it. */
  boolean takes(Problem.Rule rule) {
    return switch (rule) {
      case MINIMUM, MAXIMUM, EXCLUSIVE_MINIMUM, EXCLUSIVE_MAXIMUM -> isNumeric() || unit != null;
      case MIN_LENGTH, MAX_LENGTH ->
          this == STRING || this == ANY || this == OBJECT || this == ARRAY;
      case PATTERN -> this == STRING || this == ANY;
      default -> true;
    };
  }
}
