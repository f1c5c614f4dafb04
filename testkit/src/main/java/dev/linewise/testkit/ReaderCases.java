package dev.linewise.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Loads the cases kept as resources beside this class. Use them in a parameterized test with
 * {@code @MethodSource("dev.linewise.testkit.ReaderCases#all")}.
 *
 * <p>A case is one JSON line: {@code name}, {@code file}, its content ({@code text} as UTF-8, or
 * {@code hex}), {@code options}, {@code fields}, and either {@code records} or an {@code error}
 * with an optional {@code line} and {@code mentions}. A {@code contract} becomes that option.
 */
public final class ReaderCases {
  private ReaderCases() {}

  /** The cases that read fields. */
  public static List<ReaderCase> all() {
    return everyCase().filter(sample -> !isOfStats(sample) && !sample.ofCheck()).toList();
  }

  /**
   * The cases that read fields, without those about a field that no record has. A reader that takes
   * fields from one record at a time cannot know that, and gives such a field as missing.
   */
  public static List<ReaderCase> recordByRecord() {
    return all().stream().filter(sample -> !sample.unseenField()).toList();
  }

  /**
   * The cases of {@code stats}. Their one record is the sum, or their records are each group's key
   * and count.
   */
  public static List<ReaderCase> stats() {
    return everyCase().filter(ReaderCases::isOfStats).toList();
  }

  /**
   * The cases that sum a value whose meaning is at stake, for readers that have no {@code stats}.
   */
  public static List<ReaderCase> sumsOfValues() {
    return Stream.of("values", "contracts")
        .flatMap(group -> load(group).stream())
        .filter(sample -> sample.value() != null)
        .toList();
  }

  /** The cases of {@code check}. */
  public static List<ReaderCase> faults() {
    return everyCase().filter(ReaderCase::ofCheck).toList();
  }

  private static boolean isOfStats(ReaderCase sample) {
    ReaderCase.Failure error = sample.error();
    return sample.value() != null || sample.by() != null || (error != null && error.ofUsage());
  }

  private static Stream<ReaderCase> everyCase() {
    return Stream.of(
            "lines",
            "formats",
            "files",
            "edges",
            "tables",
            "scan",
            "documents",
            "guesses",
            "values",
            "contracts")
        .flatMap(group -> load(group).stream());
  }

  /** The cases of one resource, such as lines or tables. */
  public static List<ReaderCase> load(String group) {
    try (JsonParser json =
        new JsonFactory().createParser(ReaderCases.class.getResourceAsStream(group + ".jsonl"))) {
      List<ReaderCase> cases = new ArrayList<>();
      while (json.nextToken() != null) {
        cases.add(readCase(json));
      }
      return cases;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static ReaderCase readCase(JsonParser json) throws IOException {
    Map<String, String> texts = new LinkedHashMap<>();
    Map<String, String> options = new LinkedHashMap<>();
    List<String> fields = List.of();
    List<List<@Nullable String>> records = new ArrayList<>();
    ReaderCase.Failure error = null;
    for (String key = json.nextFieldName(); key != null; key = json.nextFieldName()) {
      json.nextToken();
      switch (key) {
        case "options" -> options.putAll(readObject(json));
        case "contract" -> options.put(key, copy(json));
        case "fields" -> fields = readArray(json).stream().map(String::valueOf).toList();
        case "records", "groups", "faults" -> {
          texts.put(key, "");
          while (json.nextToken() != JsonToken.END_ARRAY) {
            records.add(readArray(json));
          }
        }
        case "error" -> {
          Map<String, String> parts = readObject(json);
          String line = parts.get("line");
          error =
              new ReaderCase.Failure(
                  line == null ? null : Long.valueOf(line),
                  parts.get("mentions"),
                  "2".equals(parts.get("exit")));
        }
        default -> texts.put(key, json.getText());
      }
    }
    String text = texts.get("text");
    String value = texts.get("value");
    if (texts.containsKey("sum")) {
      records.add(Collections.singletonList(texts.get("sum")));
    }
    return new ReaderCase(
        requireNonNull(texts.get("name")),
        requireNonNull(texts.get("file")),
        text != null
            ? text.getBytes(UTF_8)
            : HexFormat.of().parseHex(requireNonNull(texts.get("hex"))),
        options,
        value == null ? fields : List.of(value),
        value,
        texts.get("by"),
        records,
        error,
        texts.containsKey("unseen"),
        texts.containsKey("faults"));
  }

  private static String copy(JsonParser json) throws IOException {
    StringWriter text = new StringWriter();
    try (JsonGenerator out = new JsonFactory().createGenerator(text)) {
      for (int depth = 0; ; json.nextToken()) {
        if (json.currentToken().isNumeric()) {
          out.writeNumber(json.getText());
        } else {
          out.copyCurrentEvent(json);
        }
        depth +=
            json.currentToken().isStructStart() ? 1 : json.currentToken().isStructEnd() ? -1 : 0;
        if (depth == 0) {
          break;
        }
      }
    }
    return text.toString();
  }

  private static Map<String, String> readObject(JsonParser json) throws IOException {
    Map<String, String> object = new LinkedHashMap<>();
    for (String key = json.nextFieldName(); key != null; key = json.nextFieldName()) {
      json.nextToken();
      object.put(key, json.getText());
    }
    return object;
  }

  private static List<@Nullable String> readArray(JsonParser json) throws IOException {
    List<@Nullable String> values = new ArrayList<>();
    while (json.nextToken() != JsonToken.END_ARRAY) {
      values.add(json.getValueAsString());
    }
    return values;
  }
}
