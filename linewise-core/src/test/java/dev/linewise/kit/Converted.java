package dev.linewise.kit;

import dev.linewise.internal.column.value.ConversionPolicy;
import dev.linewise.internal.column.value.FloatingVector;
import dev.linewise.internal.column.value.ParsedVector;
import dev.linewise.internal.column.value.Schema;
import dev.linewise.internal.column.value.Type;
import dev.linewise.internal.exec.split.Split;
import dev.linewise.internal.exec.split.SplitReader;
import dev.linewise.internal.query.Field;
import dev.linewise.internal.query.Query;
import dev.linewise.internal.query.Rows;
import dev.linewise.internal.query.input.InputFile;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;

/** Converts texts, each a line of one file, through a bound query. */
public final class Converted {
  /** The zone of timestamps that name none. */
  public static final ZoneId ZONE = ZoneId.of("Europe/Berlin");

  private Converted() {}

  /**
   * The value of each text, as a {@code Long} or a {@code Double}. Throws for the first that does
   * not fit.
   */
  public static List<Object> values(Type.Kind kind, List<String> texts, String... options) {
    InputFile file = new MemoryStorage().add(Sample.of("a.txt", String.join("\n", texts), options));
    Field field = Field.typed(new Field.Named("_text"), new Schema.Field("v", Type.of(kind)));
    Query query = Query.ofFields(List.of(field)).converting(ConversionPolicy.Exact.RULES, ZONE);
    List<Object> values = new ArrayList<>();
    try (SplitReader reader = new SplitReader(Split.whole(file), query, bad -> {})) {
      for (Rows rows = reader.next(); rows != null; rows = reader.next()) {
        ParsedVector vector = (ParsedVector) rows.vector(0);
        for (int row = 0; row < rows.batch().size(); row++) {
          values.add(
              vector instanceof FloatingVector real
                  ? (Object) real.getDouble(row)
                  : (Object) vector.getLong(row));
        }
      }
    }
    return values;
  }

  public static long word(Type.Kind kind, String text, String... options) {
    return (Long) values(kind, List.of(text), options).get(0);
  }
}
