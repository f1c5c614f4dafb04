package dev.linewise.internal.format.path;

import static org.assertj.core.api.Assertions.assertThat;

import dev.linewise.internal.format.Syntax;
import dev.linewise.kit.MemoryStorage;
import dev.linewise.kit.OneDecoder;
import dev.linewise.kit.Sample;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Holds known layouts to what the parser alone says, on records that are irregular or damaged. */
class RecordLayoutsTest {
  private static final String[] DAMAGE =
      "\"|'|\\|\\n|\\u|0|-|.|e|,|:|{|}|[|]| |\t|null|<|>|/|=|&|&e;|]]>|<!--|<![CDATA[|\0|\u0001|\uffff|é| k='3'|"
          .split("\\|", -1);

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "a.jsonl | a,n.a,q | | 800",
        "a.jsonl | A,n.b | | 1200",
        "a.jsonl | a,n | | 80",
        "a.jsonl | a,i.a,i.n.b | i | 600",
        "a.jsonl | n.a,n.t | n.t | 700",
        "a.xml | _tag,@k,a,n/a,n/@j | | 1700",
        "a.xml | b,n | | 100",
        "a.xml | @k,i/a,i/@k,i/n/b | i | 1700",
        "a.xml | n/a,n/t | n/t | 1700",
        "a.jsonl | +. | | 1200",
        "a.jsonl | a,+n,+i,+m | | 800",
        "a.jsonl | +n,n.a,+n.t | | 800",
        "a.jsonl | +.,+i,+i.n,i.a,+n | i | 500",
        "a.jsonl | +n,+n.t | n.t | 500",
        "a.xml | +. | | 1700",
        "a.xml | a,+n,+i,+@k | | 1500",
        "a.xml | +n,n/a,+n/t | | 1500",
        "a.xml | +.,+i,+i/n,i/@k,+n | i | 1500"
      })
  void theyGiveWhatTheParserGives(String file, String list, String explode, int fewestServed) {
    Sample sample = Sample.of(file, "<!DOCTYPE r [<!ENTITY e 'own'>]>", "on-error=skip");
    sample = file.endsWith("xml") ? sample.with("tag=r") : Sample.of(file, "", "on-error=skip");
    Syntax syntax =
        new MemoryStorage()
            .add(explode == null ? sample : sample.with("explode=" + explode))
            .syntax();
    List<String> fields = List.of(list.split(","));
    // A field with an index keeps a decoder from using layouts.
    OneDecoder plain = new OneDecoder(syntax, List.of((list + ",z[1]").split(",")));
    Random random = new Random(list.hashCode());
    long parsed = 0;
    for (int run = 0; run < 12; run++) {
      OneDecoder cached = new OneDecoder(syntax, fields);
      for (int i = 0; i < 400; i++) {
        StringBuilder record =
            new StringBuilder(file.endsWith("xml") ? element(random, "r", 0) : object(random, 0));
        if (i > 50 && record.length() > 4 && random.nextInt(4) == 0) {
          int at = 3 + random.nextInt(record.length() - 3);
          record.replace(at, at + random.nextInt(2), pick(random, DAMAGE));
        }
        List<List<String>> expected = plain.rows(record.toString(), "");
        assertThat(cached.rows(record.toString(), pick(random, DAMAGE)))
            .as("%s", record)
            .isEqualTo(
                expected == null
                    ? null
                    : expected.stream().map(row -> row.subList(0, fields.size())).toList());
      }
      parsed += ((PathDecoder) cached.decoder).parsedRecords;
    }
    // Layouts leave damaged records to the parser, and a field that is an object.
    assertThat(12 * 400 - parsed).as("records that a layout served").isGreaterThan(fewestServed);
  }

  @Test
  void keysThatAreDataAndArraysOfAnyLengthNeedNoParser() {
    OneDecoder decoder =
        new OneDecoder(new MemoryStorage().add(Sample.of("a.jsonl", "")).syntax(), List.of("v"));
    for (int i = 0; i < 2000; i++) {
      String record = "{\"m\":{\"k" + i + "\":[" + "1,".repeat(i % 9) + "null]},\"v\":" + i + "}";
      assertThat(decoder.rows(record, "")).containsExactly(List.of("" + i));
    }
    assertThat(((PathDecoder) decoder.decoder).parsedRecords).isLessThan(50);
  }

  private static String object(Random random, int depth) {
    List<String> members = new ArrayList<>();
    for (String key : keys(random, depth)) {
      String value =
          switch (key) {
            case "n" -> random.nextInt(6) == 0 ? scalar(random) : object(random, depth + 1);
            case "i", "t" -> {
              List<String> elements = new ArrayList<>();
              while (random.nextInt(3) > 0) {
                elements.add(key.equals("i") ? object(random, depth + 1) : scalar(random));
              }
              yield random.nextInt(8) == 0
                  ? scalar(random)
                  : "[" + String.join(",", elements) + "]";
            }
            case "m" -> "{\"id" + random.nextInt(99) + "\":" + scalar(random) + "}";
            default -> scalar(random);
          };
      members.add("\"" + key + "\":" + value);
    }
    return "{" + String.join(",", members) + "}";
  }

  private static String element(Random random, String name, int depth) {
    StringBuilder inside = new StringBuilder();
    for (String key : name.matches("[rni]") ? keys(random, depth) : List.<String>of()) {
      do {
        inside.append(element(random, key, depth + 1));
      } while (key.matches("[it]") && random.nextBoolean());
    }
    String start =
        "<" + name + (name.matches("[rni]") ? pick(random, "", " k='%'", " k='%' j=\"%\"") : "");
    String text = pick(random, "", "x", "&lt;&e;", "a\r\nb", "<![CDATA[<]]>é", "1<!-- c -->");
    return start.replace("%", pick(random, "1", "&amp;", "a\tb"))
        + (inside.isEmpty() && random.nextInt(8) == 0
            ? "/>"
            : ">" + (inside.isEmpty() ? text : inside) + "</" + name + ">");
  }

  /** Mostly in one order and once each, as in real files. */
  private static List<String> keys(Random random, int depth) {
    List<String> keys = new ArrayList<>();
    for (String key :
        depth == 0
            ? List.of("a", "n", "i", "m")
            : depth == 1 ? List.of("a", "t", "n") : List.of("b")) {
      if (random.nextInt(3) > 0) {
        keys.add(key);
      }
    }
    if (random.nextInt(25) == 0) {
      keys.add(
          random.nextInt(keys.size() + 1),
          pick(random, "a", "A", "b", depth == 0 ? "n" : "t", "n.a", "i.a"));
    }
    return keys;
  }

  private static String scalar(Random random) {
    return pick(random, "0", "-12.5e3", "null", "true", "\"\"", "\"x\"", "\"\\u00e9\\n\"");
  }

  private static String pick(Random random, String... choices) {
    return choices[random.nextInt(choices.length)];
  }
}
