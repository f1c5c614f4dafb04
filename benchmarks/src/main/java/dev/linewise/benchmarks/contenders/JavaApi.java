package dev.linewise.benchmarks.contenders;

import dev.linewise.LineRecord;
import dev.linewise.Linewise;
import dev.linewise.ReadOptions;
import dev.linewise.RecordReader;
import dev.linewise.benchmarks.contenders.Contender.Query;
import java.util.Objects;
import java.util.function.BiConsumer;

/**
 * Linewise as a library: it hands over keys and numbers on all cores, and the program does the
 * adding.
 */
public final class JavaApi {
  private JavaApi() {}

  public static Query stats(Work work) {
    return new Query(
        "the Java API",
        Output.GROUPS,
        (input, output, stopwatch) -> {
          Linewise files = Linewise.read(input).options(ReadOptions.of(work.options()));
          stopwatch
              .time(() -> files.collect(Totals::new, adder(work), Totals::merge))
              .write(output);
        });
  }

  /**
   * On one thread, in file order: with the reader as the view of each record, or with its
   * iterator's copies.
   */
  public static Query inOrder(Work work, boolean copies) {
    return new Query(
        copies ? "the Java API's iterator" : "the Java API's reader",
        Output.GROUPS,
        (input, output, stopwatch) ->
            stopwatch
                .time(() -> addInOrder(Linewise.read(input), adder(work), copies))
                .write(output));
  }

  private static Totals addInOrder(
      Linewise files, BiConsumer<Totals, LineRecord> add, boolean copies) {
    Totals totals = new Totals();
    try (RecordReader records = files.open()) {
      if (copies) {
        records.forEach(record -> add.accept(totals, record));
      } else {
        while (records.next()) {
          add.accept(totals, records);
        }
      }
    }
    return totals;
  }

  static BiConsumer<Totals, LineRecord> adder(Work work) {
    if (work.valueType().equals("BIGINT")) {
      return (totals, record) ->
          totals.add(Totals.parity(record.line()), (double) record.longField("_text"));
    }
    if (work.isOddEven()) {
      return (totals, record) ->
          totals.add(Totals.parity(record.line()), record.doubleField("_text"));
    }
    String key = work.key();
    String value = work.value();
    return (totals, record) ->
        totals.add(Objects.requireNonNull(record.field(key)), record.doubleField(value));
  }
}
