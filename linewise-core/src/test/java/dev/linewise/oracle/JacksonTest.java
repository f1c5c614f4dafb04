package dev.linewise.oracle;

import static java.util.Arrays.asList;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.linewise.kit.MemoryStorage;
import dev.linewise.kit.OneDecoder;
import dev.linewise.kit.Sample;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/**
 * Holds the JSON parser to Jackson's verdicts, and paths to a plain reading of their rules on
 * Jackson's tokens.
 */
class JacksonTest {
  private static final JsonFactory JSON = new JsonFactory();
  private static final String[] DAMAGE =
      "\"|\\|\\n|\\u|\\ud83d|0|1|-|+|.|e|E|,|:|{|}|[|]| |\t|\n|null|n|u|é|\0|\u0001|\u007f|"
          .split("\\|", -1);

  /** A value as it is written and as a field, with its members or elements. */
  private record Value(String key, String json, String text, List<Value> inside) {
    boolean isArray() {
      return json.startsWith("[");
    }

    List<Value> opened() {
      return isArray() ? inside : List.of(this);
    }
  }

  private static final class SeveralValues extends Exception {}

  @Test
  void aDamagedRecordIsBadExactlyWhenJacksonSaysSo() {
    Random random = new Random(1);
    int good = 0;
    for (String field : List.of("z", "a[*].b[*]", ".")) {
      OneDecoder decoder = decoder(List.of(field));
      for (int i = 0; i < 6000; i++) {
        StringBuilder json = new StringBuilder(anyJson(random, random.nextInt(9) == 0 ? 3 : 0));
        for (int edits = random.nextInt(3); edits > 0; edits--) {
          int at = random.nextInt(json.length() + 1);
          json.replace(at, at + random.nextInt(2), pick(random, DAMAGE));
        }
        // RFC 8259 allows half a surrogate pair in a key, and Jackson does not.
        boolean wellFormed = parse(json.toString().replace("\\ud8", "\\ue8")) != null;
        good += wellFormed ? 1 : 0;
        List<List<String>> rows = decoder.rows(json.toString(), pick(random, DAMAGE));
        assertThat(rows == null || !rows.isEmpty()).as("%s", json).isEqualTo(wellFormed);
      }
    }
    assertThat(good).isBetween(6000, 12_000);
  }

  @Test
  void pathsGiveWhatTheirRulesSay() {
    Random random = new Random(2);
    int values = 0;
    int errors = 0;
    for (int query = 0; query < 400; query++) {
      List<String> fields = Stream.generate(() -> anyPath(random)).limit(2).distinct().toList();
      OneDecoder decoder = decoder(fields);
      for (int i = 0; i < 60; i++) {
        String json = anyJson(random, 0);
        List<String> row = new ArrayList<>();
        try {
          for (String field : fields) {
            Value value = follow(List.of(parse(json)), steps(field));
            row.add(value == null ? null : value.text);
            values += value == null ? 0 : 1;
          }
          assertThat(decoder.rows(json, "")).as("%s of %s", fields, json).containsExactly(row);
        } catch (SeveralValues e) {
          errors++;
          assertThat(decoder.rows(json, "")).as("%s of %s", fields, json).isNull();
        }
      }
    }
    assertThat(Math.min(values, errors)).isGreaterThan(1000);
  }

  @Test
  void explodedRowsAreTheValuesOfThePath() {
    Random random = new Random(3);
    OneDecoder decoder = decoder(List.of("a.b", "a.c[*]", "b[*]"), "explode=a.b");
    int most = 0;
    for (int i = 0; i < 5000; i++) {
      String json = anyJson(random, 0);
      Value record = parse(json);
      List<List<String>> expected = new ArrayList<>();
      for (Value parent : objects(members(List.of(record), "a"))) {
        for (Value child : members(List.of(parent), "b")) {
          for (Value value : child.text == null ? List.<Value>of() : child.opened()) {
            expected.add(asList(value.text, all(parent, "c"), all(record, "b")));
          }
        }
      }
      most = Math.max(most, expected.size());
      List<List<String>> rows = decoder.rows(json, "");
      if (expected.isEmpty()) {
        assertThat(rows).as(json).singleElement().satisfies(row -> assertThat(row.get(0)).isNull());
      } else {
        assertThat(rows).as(json).isEqualTo(expected);
      }
    }
    assertThat(most).isGreaterThan(4);
  }

  private static OneDecoder decoder(List<String> fields, String... options) {
    Sample sample = Sample.of("a.jsonl", "", options).with("on-error=skip");
    return new OneDecoder(new MemoryStorage().add(sample).syntax(), fields);
  }

  private static List<String> steps(String path) {
    return List.of(path.replace("[", ".[").split("\\."));
  }

  private static String all(Value parent, String key) {
    try {
      Value array = follow(List.of(parent), List.of(key, "[*]"));
      return array == null ? null : array.text;
    } catch (SeveralValues e) {
      throw new AssertionError(e);
    }
  }

  private static Value follow(List<Value> values, List<String> steps) throws SeveralValues {
    boolean indexToCome = steps.stream().anyMatch(step -> step.startsWith("["));
    if (!indexToCome && (steps.isEmpty() ? values : objects(values)).size() > 1) {
      throw new SeveralValues();
    } else if (steps.isEmpty() || values.isEmpty()) {
      return values.isEmpty() ? null : values.get(0);
    }
    String step = steps.get(0);
    List<String> rest = steps.subList(1, steps.size());
    List<Value> opened = values.stream().flatMap(value -> value.opened().stream()).toList();
    if (!step.startsWith("[")) {
      return follow(members(values, step), rest);
    } else if (!step.equals("[*]")) {
      return follow(opened.stream().skip(step.charAt(1) - '1').limit(1).toList(), rest);
    }
    List<String> entries = new ArrayList<>();
    for (Value each : opened) {
      Value entry = follow(List.of(each), rest);
      entries.add(entry == null ? "null" : entry.json);
    }
    String array = "[" + String.join(",", entries) + "]";
    return values.size() == 1 && values.get(0).text == null
        ? null
        : new Value("", array, array, null);
  }

  /** The values, with every array replaced by what is in it. */
  private static List<Value> objects(List<Value> values) {
    List<Value> found = new ArrayList<>();
    values.forEach(value -> found.addAll(value.isArray() ? objects(value.inside) : List.of(value)));
    return found;
  }

  private static List<Value> members(List<Value> values, String key) {
    List<Value> found = new ArrayList<>();
    for (Value object : objects(values)) {
      boolean exact = object.inside.stream().anyMatch(member -> member.key.equals(key));
      object.inside.stream()
          .filter(member -> exact ? member.key.equals(key) : member.key.equalsIgnoreCase(key))
          .forEach(found::add);
    }
    return found;
  }

  /** Null if the text is not one value. */
  private static Value parse(String text) {
    try (JsonParser json = JSON.createParser(text.toCharArray())) {
      Value value = json.nextToken() == null ? null : read(json, "", text);
      return json.nextToken() == null ? value : null;
    } catch (IOException malformed) {
      return null;
    }
  }

  private static Value read(JsonParser json, String key, String source) throws IOException {
    JsonToken token = json.currentToken();
    int start = (int) json.currentTokenLocation().getCharOffset();
    String text = json.getText();
    List<Value> inside = new ArrayList<>();
    while (token.isStructStart() && !json.nextToken().isStructEnd()) {
      String name = token == JsonToken.START_OBJECT ? json.currentName() : "";
      if (token == JsonToken.START_OBJECT) {
        json.nextToken();
      }
      inside.add(read(json, name, source));
    }
    boolean bare = token.isScalarValue() && token != JsonToken.VALUE_STRING;
    String written =
        bare ? text : source.substring(start, (int) json.currentLocation().getCharOffset());
    return new Value(
        key,
        written,
        token == JsonToken.VALUE_NULL ? null : token.isScalarValue() ? text : written,
        inside);
  }

  private static String anyPath(Random random) {
    List<String> steps = new ArrayList<>();
    for (int left = 1 + random.nextInt(3); left > 0; left--) {
      steps.add(
          pick(random, "a", "a", "A", "b")
              + pick(random, "", "", "", "", "[1]", "[2]", "[*]", "[2][1]"));
    }
    return String.join(".", steps);
  }

  private static String anyJson(Random random, int depth) {
    int kind = depth == 0 ? 0 : depth < 4 ? random.nextInt(4) : 2;
    if (kind > 1) {
      return pick(
          random,
          "0",
          "-2.5",
          "1234567890e+3",
          "null",
          "true",
          "false",
          "\"\"",
          "\"x\"",
          "\"a longer text, \\\"é\\\" \\u4e0a\\n\"");
    }
    List<String> parts = new ArrayList<>();
    for (int left = random.nextInt(4); left > 0; left--) {
      String key = pick(random, "a", "\\u0061", "A", "b", "b", "c", "id " + random.nextInt(999));
      String name = kind == 0 ? "\"" + key + pick(random, "\":", "\":", "\": ", "\" :\n ") : "";
      parts.add(pick(random, "", "", " ") + name + anyJson(random, depth + 1));
    }
    String inside = String.join(",", parts) + pick(random, "", "", " ");
    return kind == 0 ? "{" + inside + "}" : "[" + inside + "]";
  }

  private static String pick(Random random, String... choices) {
    return choices[random.nextInt(choices.length)];
  }
}
