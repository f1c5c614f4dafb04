package dev.linewise.kit;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.linewise.Linewise;
import dev.linewise.LinewiseException;
import dev.linewise.Option;
import dev.linewise.ReadOptions;
import dev.linewise.RecordReader;
import java.io.ByteArrayInputStream;

/**
 * The Jazzer target for contracts and filters. An input's first line is a contract if it starts
 * with a brace, and otherwise a filter. The rest is a table or JSON Lines to read under it. The
 * read must end well or in one of our own errors.
 */
public final class ParserFuzzer {
  private ParserFuzzer() {}

  public static void fuzzerTestOneInput(byte[] input) {
    String[] parts = new String(input, UTF_8).split("\n", 2);
    String data = parts.length > 1 ? parts[1] : "";
    try (RecordReader records =
        Linewise.read(
                new ByteArrayInputStream(data.getBytes(UTF_8)),
                data.startsWith("{") ? "a.jsonl" : "a.csv")
            .options(
                ReadOptions.defaults()
                    .with(parts[0].startsWith("{") ? Option.CONTRACT : Option.WHERE, parts[0])
                    .with(Option.ON_ERROR, Option.ON_ERROR.choices().get(input.length % 3)))
            .open()) {
      records.forEach(record -> record.fieldNames().forEach(record::field));
    } catch (LinewiseException refused) {
      // Most inputs are malformed, and are rightly refused.
    }
  }
}
