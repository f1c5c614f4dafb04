package dev.linewise.cli.columns;

import dev.linewise.Option;
import dev.linewise.internal.column.FieldNames;
import dev.linewise.internal.column.value.ConversionPolicy;
import dev.linewise.internal.column.value.Schema;
import dev.linewise.internal.column.value.TimeVector;
import dev.linewise.internal.column.value.Type;
import dev.linewise.internal.exec.TopRows;
import dev.linewise.internal.query.Binder;
import dev.linewise.internal.query.Field;
import dev.linewise.internal.query.FieldSource;
import dev.linewise.internal.query.Query;
import dev.linewise.internal.query.Rows;
import dev.linewise.internal.query.input.InputFile;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The types that contracts and formats give fields. */
final class DeclaredTypes {
  /** How many files are asked whether a field's times have a zone. */
  private static final int MOST_ASKED = 8;

  private final List<InputFile> files;

  /** The types of the contract, for one file of each way of reading. */
  private final Map<InputFile, Map<String, Type>> byContract = new LinkedHashMap<>();

  DeclaredTypes(List<InputFile> files) {
    this.files = files;
    Set<List<Object>> seen = new HashSet<>();
    for (InputFile file : files) {
      if (declares(file) && seen.add(List.of(file.options(), file.format().name()))) {
        byContract.put(file, file.declaredTypes());
      }
    }
  }

  static boolean declares(InputFile file) {
    return file.contract() != null || file.fields().hasTypes();
  }

  /** Null unless all that give the field a type agree. */
  @Nullable Type of(String source) {
    Set<Type> types = new HashSet<>();
    byContract.forEach(
        (file, declared) -> {
          List<String> names = List.copyOf(declared.keySet());
          int index = FieldNames.indexOf(names, source);
          Type type =
              index >= 0
                  ? declared.get(names.get(index))
                  : Binder.find(file, source) instanceof FieldSource.Own own
                      ? file.fields().typeOf(own.name())
                      : null;
          if (type != null) {
            types.add(type);
          }
        });
    return types.size() == 1 ? types.iterator().next() : null;
  }

  /** A contract does not say whether times have a zone, so the first of them does. */
  Type ofTimestamps(String source) {
    Query query =
        Query.ofFields(
            List.of(Field.typed(new Field.Named(source), new Schema.Field(source, Type.MOMENT))));
    boolean[] zoned = {files.stream().anyMatch(file -> file.options().isSet(Option.TIME_ZONE))};
    Predicate<Rows> showsTime =
        rows -> {
          TimeVector times = (TimeVector) rows.vector(0);
          for (int row = 0; row < times.count(); row++) {
            if (!times.isNull(row)) {
              zoned[0] |= times.offset(row) != TimeVector.NO_ZONE;
              return true;
            }
          }
          return false;
        };
    for (InputFile file : files.subList(0, Math.min(files.size(), MOST_ASKED))) {
      if (TopRows.anyMatch(file, query, showsTime)) {
        break;
      }
    }
    return Type.of(zoned[0] ? Type.Kind.TIMESTAMP : Type.Kind.TIMESTAMP_NTZ);
  }

  /** Refuses a value that such a type would change in Parquet. */
  enum Policy implements ConversionPolicy {
    LOSSLESS;

    @Override
    public String adviceOnLoss() {
      return "give --infer-schema, which chooses a type that holds it";
    }
  }
}
