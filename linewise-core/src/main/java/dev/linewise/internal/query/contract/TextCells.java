package dev.linewise.internal.query.contract;

import static java.util.Objects.requireNonNull;

import dev.linewise.UsageException;
import dev.linewise.internal.bytes.Wire;
import dev.linewise.internal.column.ValueKind;
import dev.linewise.internal.column.value.Conversion;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The values of the types {@code string} and {@code any}, and the JSON of {@code object} and {@code
 * array}.
 */
final class TextCells extends Cells {
  private static final String LABEL = "[\\p{Alnum}](?:[\\p{Alnum}-]*[\\p{Alnum}])?";
  private static final String ATOM = "[\\w!#$%&'*+/=?^`{|}~-]+";

  /** The formats of a string, and the pattern of each. */
  static final Map<String, String> FORMATS =
      Map.of(
          "email", ATOM + "(?:\\." + ATOM + ")*@" + LABEL + "(?:\\." + LABEL + ")+",
          "uri", "[A-Za-z][A-Za-z0-9+.-]*:[^\\s<>\"{}|\\\\^`]+",
          "uuid", "[0-9a-fA-F]{8}-[0-9a-fA-F]{4}-[0-9a-fA-F]{4}-[0-9a-fA-F]{4}-[0-9a-fA-F]{12}",
          "binary", "(?:[A-Za-z0-9+/]{4})*(?:[A-Za-z0-9+/]{2}==|[A-Za-z0-9+/]{3}=)?");

  private final boolean holdsJson;
  private final @Nullable WholeMatcher format;

  TextCells(ContractField field, Conversion conversion) {
    super(field, conversion);
    holdsJson = field.type == FieldType.OBJECT || field.type == FieldType.ARRAY;
    String pattern = field.format == null ? null : FORMATS.get(field.format);
    format = pattern == null ? null : new WholeMatcher(pattern);
  }

  @Override
  public int nextUnfit(int from) {
    int size = batch.size();
    boolean allFit =
        field.type == FieldType.ANY || (!holdsJson && format == null && !column.hasKinds());
    for (int row = from; row < size && !allFit; row++) {
      if (!column.isMissing(row) && !fits(row)) {
        return row;
      }
    }
    return size;
  }

  @Override
  String described() {
    return format == null ? field.type.key() : requireNonNull(field.format);
  }

  @Override
  void write(int row, Wire.Writer out) {
    if (holdsJson) {
      out.text(requireNonNull(json(row)).toJson(Set.of(), true));
    } else {
      out.bytes(batch.bytes(), column.starts[row], column.ends[row]);
    }
  }

  /** Whether a value is its slice, and has at most as many characters as that has bytes. */
  boolean isPlain() {
    return !holdsJson;
  }

  /** The characters of a text, or the members or elements of JSON. */
  int length(int row) {
    if (holdsJson) {
      return requireNonNull(json(row)).size();
    }
    byte[] bytes = batch.bytes();
    int characters = 0;
    for (int at = column.starts[row]; at < column.ends[row]; at++) {
      characters += (bytes[at] & 0xc0) == 0x80 ? 0 : 1;
    }
    return characters;
  }

  private boolean fits(int row) {
    if (holdsJson) {
      JsonValue value = json(row);
      return value != null && (field.type == FieldType.OBJECT ? value.isObject() : value.isArray());
    }
    return column.kind(row) == ValueKind.TEXT
        && (format == null || format.matches(batch.bytes(), column.starts[row], column.ends[row]));
  }

  /** Null if the text is no JSON. */
  private @Nullable JsonValue json(int row) {
    try {
      return JsonValue.parse("", batch.bytes(), column.starts[row], column.ends[row]);
    } catch (UsageException e) {
      return null;
    }
  }
}
