package dev.linewise.internal.column.value;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;

/** The fields of a record or of a struct, in order. */
public record Schema(List<Field> fields) implements Serializable {
  public static final Schema EMPTY = new Schema(List.of());

  /**
   * A name and its type.
   *
   * @param nullable whether a record may lack the value and still be good
   */
  public record Field(String name, Type type, boolean nullable) implements Serializable {
    public Field(String name, Type type) {
      this(name, type, true);
    }
  }

  @Override
  public String toString() {
    List<String> described = new ArrayList<>();
    for (Field field : fields) {
      described.add(field.name() + ": " + field.type());
    }
    return String.join(", ", described);
  }
}
