package dev.linewise.benchmarks.contenders;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.MappingIterator;
import com.fasterxml.jackson.databind.ObjectMapper;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import dev.linewise.benchmarks.contenders.Contender.Query;
import java.io.IOException;
import java.nio.file.Path;

/** The usual Java parsers on one thread, adding up the amounts by city. */
public final class JavaParsers {
  private JavaParsers() {}

  /** Takes cells by their index, which is its fastest way. */
  public static Query fastCsv(Work work) {
    int key = work.columns().indexOf(work.key());
    int value = work.columns().indexOf(work.value());
    return adding(
        "FastCSV",
        (input, totals) -> {
          try (CsvReader<CsvRecord> rows = CsvReader.builder().ofCsvRecord(input)) {
            rows.skipLines(1);
            for (CsvRecord row : rows) {
              totals.add(row.getField(key), Double.parseDouble(row.getField(value)));
            }
          }
        });
  }

  /** Goes through the tokens of flat records, and makes no object of them. */
  public static Query jacksonTokens() {
    return adding(
        "Jackson's tokens",
        (input, totals) -> {
          try (JsonParser tokens = new JsonFactory().createParser(input.toFile())) {
            while (tokens.nextToken() == JsonToken.START_OBJECT) {
              String city = "";
              double amount = 0;
              for (String name = tokens.nextFieldName();
                  name != null;
                  name = tokens.nextFieldName()) {
                tokens.nextToken();
                switch (name) {
                  case "city" -> city = tokens.getText();
                  case "amount" -> amount = tokens.getDoubleValue();
                  default -> tokens.skipChildren();
                }
              }
              totals.add(city, amount);
            }
          }
        });
  }

  /** Makes a tree of each record, which is safe to keep. */
  public static Query jacksonTrees(Work work) {
    JsonPointer key = JsonPointer.compile("/" + work.key().replace('.', '/'));
    JsonPointer value = JsonPointer.compile("/" + work.value().replace('.', '/'));
    return adding(
        "Jackson's trees",
        (input, totals) -> {
          try (MappingIterator<JsonNode> records =
              new ObjectMapper().readerFor(JsonNode.class).readValues(input.toFile())) {
            records.forEachRemaining(
                record -> totals.add(record.at(key).asText(), record.at(value).asDouble()));
          }
        });
  }

  private interface Adder {
    void addAll(Path input, Totals totals) throws IOException;
  }

  private static Query adding(String label, Adder adder) {
    return new Query(
        label,
        Output.GROUPS,
        (input, output, stopwatch) -> {
          Totals totals = new Totals();
          stopwatch
              .time(
                  () -> {
                    adder.addAll(input, totals);
                    return totals;
                  })
              .write(output);
        });
  }
}
