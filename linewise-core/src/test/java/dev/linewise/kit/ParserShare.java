package dev.linewise.kit;

import dev.linewise.internal.format.Column;
import dev.linewise.internal.format.Syntax;
import dev.linewise.internal.format.parse.Outliner;
import dev.linewise.internal.format.parse.PartDecoder;
import dev.linewise.internal.format.parse.PlainValues;
import dev.linewise.internal.format.parse.ShapeCache;
import dev.linewise.internal.input.InputFile;
import dev.linewise.internal.read.Rows;
import dev.linewise.internal.read.Selection;
import dev.linewise.internal.read.Split;
import dev.linewise.internal.read.SplitReader;
import java.util.List;
import java.util.Random;
import java.util.function.Function;

/** Tells whether a {@link ShapeCache} spares its parser any work, which no result shows. */
public final class ParserShare {
  private ParserShare() {}

  /** How many records, with those made up for lessons, the parser sees while one field is read. */
  public static int of(
      Sample sample, Function<Syntax, PartDecoder> parsers, Outliner outliner, PlainValues values) {
    InputFile file = new MemoryStore().add(sample);
    PartDecoder parser = parsers.apply(file.syntax());
    int[] seen = {0};
    PartDecoder counting =
        (batch, records, columns) -> {
          seen[0] += records.cardinality();
          parser.decode(batch, records, columns);
        };
    ShapeCache cache = new ShapeCache(file.syntax(), counting, outliner, values);
    try (SplitReader reader =
        new SplitReader(Split.whole(file), Selection.of(List.of()), bad -> {})) {
      for (Rows rows = reader.next(); rows != null; rows = reader.next()) {
        Column column = new Column();
        column.reserveSlices(rows.batch().size());
        cache.decode(rows.batch(), new Column[] {column});
      }
    }
    return seen[0];
  }

  /** 5000 lines, in each of which {@code %s} is a run of these parts, and {@code %d} any number. */
  public static String irregular(String record, String... parts) {
    Random random = new Random(1);
    StringBuilder text = new StringBuilder();
    for (int i = 0; i < 5000; i++) {
      StringBuilder run = new StringBuilder();
      for (int left = random.nextInt(20); left > 0; left--) {
        run.append(parts[random.nextInt(parts.length)].formatted(random.nextInt(99_999)));
      }
      text.append(record.formatted(run, i)).append('\n');
    }
    return text.toString();
  }
}
