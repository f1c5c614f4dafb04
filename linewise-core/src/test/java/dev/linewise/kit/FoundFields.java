package dev.linewise.kit;

import dev.linewise.internal.exec.split.Split;
import dev.linewise.internal.exec.split.SplitReader;
import dev.linewise.internal.format.FieldFinder;
import dev.linewise.internal.query.Query;
import dev.linewise.internal.query.Rows;
import dev.linewise.internal.query.input.InputFile;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Runs a format's field finder, as schema inference does. */
public final class FoundFields {
  private FoundFields() {}

  public static List<String> in(Sample sample) {
    InputFile file = new MemoryStorage().add(sample);
    Set<String> names = new LinkedHashSet<>();
    try (SplitReader reader = new SplitReader(Split.whole(file), Query.of(List.of()), bad -> {})) {
      for (Rows rows = reader.next(); rows != null; rows = reader.next()) {
        file.syntax().fieldFinder().find(rows.batch(), names);
      }
    }
    return FieldFinder.fields(names);
  }
}
