package dev.linewise.internal.column.value;

import java.io.Serializable;
import java.util.List;

/**
 * What a column holds. It prints as in SQL.
 *
 * @param precision the most digits of a decimal
 * @param scale how many of them follow the mark
 * @param members a struct's fields, an array's element, or a map's key and value
 */
public record Type(Kind kind, int precision, int scale, Schema members) implements Serializable {
  /** The kinds of type, by their names in SQL. */
  public enum Kind {
    STRING,
    BOOLEAN,
    TINYINT,
    SMALLINT,
    INT,
    BIGINT,
    FLOAT,
    DOUBLE,
    DECIMAL,
    /** Any number exactly, at whatever scale it has. Queries imply it, and users never name it. */
    NUMBER,
    /** A {@link #NUMBER}, or one that has a name, such as NaN. It is implied too. */
    REAL,
    /** Days since 1970. */
    DATE,
    /** An instant, in microseconds since 1970. */
    TIMESTAMP,
    /** A clock's reading with no zone, in microseconds since 1970. */
    TIMESTAMP_NTZ,
    /**
     * A date or a timestamp as it was written, with its offset if it has one. It is implied too.
     */
    MOMENT,
    STRUCT,
    ARRAY,
    MAP
  }

  public static final Type STRING = of(Kind.STRING);
  public static final Type NUMBER = of(Kind.NUMBER);
  public static final Type MOMENT = of(Kind.MOMENT);

  /** The type of a kind that has neither digits nor members to be given. */
  public static Type of(Kind kind) {
    return new Type(kind, 0, 0, Schema.EMPTY);
  }

  public static Type decimal(int precision, int scale) {
    return new Type(Kind.DECIMAL, precision, scale, Schema.EMPTY);
  }

  public static Type struct(Schema fields) {
    return new Type(Kind.STRUCT, 0, 0, fields);
  }

  public static Type array(Type element, boolean holdsNulls) {
    Schema.Field member = new Schema.Field("element", element, holdsNulls);
    return new Type(Kind.ARRAY, 0, 0, new Schema(List.of(member)));
  }

  public static Type map(Type key, Type value, boolean holdsNulls) {
    List<Schema.Field> entry =
        List.of(new Schema.Field("key", key, false), new Schema.Field("value", value, holdsNulls));
    return new Type(Kind.MAP, 0, 0, new Schema(entry));
  }

  public boolean isNested() {
    return kind == Kind.STRUCT || kind == Kind.ARRAY || kind == Kind.MAP;
  }

  public boolean isTime() {
    return kind == Kind.DATE || kind == Kind.TIMESTAMP || kind == Kind.TIMESTAMP_NTZ;
  }

  /** The type of the member at this index. */
  public Type member(int index) {
    return members.fields().get(index).type();
  }

  @Override
  public String toString() {
    return switch (kind) {
      case DECIMAL -> "DECIMAL(" + precision + "," + scale + ")";
      case STRUCT -> "STRUCT<" + members + ">";
      case ARRAY -> "ARRAY<" + member(0) + ">";
      case MAP -> "MAP<" + member(0) + ", " + member(1) + ">";
      default -> kind.name();
    };
  }
}
