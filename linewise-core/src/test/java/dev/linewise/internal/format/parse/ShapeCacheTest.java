package dev.linewise.internal.format.parse;

import static org.assertj.core.api.Assertions.assertThat;

import dev.linewise.internal.read.Selection;
import dev.linewise.kit.Engines;
import dev.linewise.kit.MemoryStore;
import dev.linewise.kit.Outcome;
import dev.linewise.kit.Sample;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Holds the cache to what the parser alone says, on records that are damaged or irregular. */
class ShapeCacheTest {
  private static final int COPIES = 40;
  private static final int FILES = 150;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      value = {
        "{\"a\":\"xy\",\"b\":-1.5e3,\"c\":{\"d\":null},\"A\":true} | a,b,c.d,B,z",
        "{\"a\": [1, \"é\"], \"b\": 0, \"b\": false, \"c\": []}    | a[2],b,b[2],c,c[*]",
        "{\"a\":\"908172\",\"9081720\":[10,20]}                    | a,9081720[1]",
        "{\"z\":{\"k1\":[1,\"\\u00e9\\n\"],\"k2\":{}},\"a\":\"x\"}  | a",
        "{\"a\":{\"b\":1},\"c\":[2]}                               | a,c[*]",
        "[1,\"x\",2]                                               | [1],[2],[3]"
      })
  void json(String record, String fields) {
    compare(
        "a.jsonl",
        record,
        fields,
        "\"|\\|\\n|0|1|-|+|.|e|E|,|:|{|}|[|]| |\t|null|n|u|é|\u0001|\u007f");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      value = {
        "<r k=\"12\" j='x'><a>text</a> <b u='v'>é</b><e></e></r> | _tag,@k,@j,a,b,b/@u,e,z",
        "<r xmlns:p='u'><p:a>one</p:a><p:a>two</p:a><e/></r>     | @xmlns:p,p:a,p:a[2],e",
        "<r><a>x<i>y</i></a><n>1</n></r>                         | a,a/i,n[*]",
        "<r><z k='&#xA;&lt;'>&#233;<![CDATA[<]]>y</z><a>1</a></r> | a",
        "<r>words</r>                                            | ."
      })
  void xml(String record, String fields) {
    compare(
        "a.xml",
        record,
        fields,
        "\"|'|<|>|&|&amp;|&uuml;|]]|]]>|<![CDATA[|#|;|0|D8|/|=|:| |\t|\n|\r|x|é|\u0001|\u007f|\u0085|，|\ufffd|\uffff");
  }

  /** Each record is made of pieces of others, and a tenth of them are damaged. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "a.jsonl | b",
        "a.jsonl | a,b",
        "a.jsonl | a.b",
        "a.jsonl | b[2],a[1].b",
        "a.jsonl | b.a[*]",
        "a.jsonl | q",
        "a.jsonl | b,b.a",
        "a.jsonl | a,a[*]",
        "a.jsonl | .,A",
        "a.xml | a",
        "a.xml | @k,b/@k",
        "a.xml | a/b,_tag",
        "a.xml | a[2],b/a[2]/@j",
        "a.xml | .",
        "a.xml | q"
      })
  void irregularRecords(String file, String fields) {
    Random random = new Random(fields.hashCode());
    for (int i = 0; i < 8; i++) {
      StringBuilder text = new StringBuilder();
      for (int left = 1000; left > 0; left--) {
        String record = file.endsWith("xml") ? anyXml(random, 0) : anyJson(random, 0);
        boolean damaged = left < 500 && record.length() > 12 && random.nextInt(10) == 0;
        text.append(
                damaged
                    ? record.replaceFirst(
                        oneOf(random, "]", ",", ":", "</a>", "</z>", " j"),
                        oneOf(random, "", "}", " k"))
                    : record)
            .append('\n');
      }
      assertThat(asTheParserReads(file, text.toString(), fields).count()).isGreaterThan(500);
    }
  }

  private static void compare(String file, String record, String fields, String tokens) {
    Random random = new Random(record.hashCode());
    long good = 0;
    long bad = 0;
    for (int i = 0; i < FILES; i++) {
      StringBuilder text = new StringBuilder(record + "\n");
      for (int copy = 0; copy < COPIES; copy++) {
        text.append(damage(record, tokens.split("\\|"), random)).append('\n');
      }
      Outcome outcome = asTheParserReads(file, text.toString(), fields);
      good += outcome.count();
      bad += outcome.skipped().size();
    }
    assertThat(List.of(good, bad)).allMatch(count -> count > 2 * FILES);
  }

  private static Outcome asTheParserReads(String file, String text, String fields) {
    Selection selection = Selection.of(List.of(fields.split(",", -1)));
    Sample sample = Sample.of(file, text, "tag=r", "format=" + file.substring(2), "on-error=skip");
    Outcome cached = Engines.run(new MemoryStore().add(sample), selection, 1);
    // Raw data is always left to the parser.
    Outcome parsed = Engines.run(new MemoryStore().add(sample.with("charset=raw")), selection, 1);
    assertThat(cached.skipped()).isEqualTo(parsed.skipped());
    assertThat(cached).isEqualTo(parsed);
    return cached;
  }

  private static String anyJson(Random random, int depth) {
    int kind = depth == 0 ? 0 : random.nextInt(depth < 3 ? 6 : 1) + (depth < 3 ? 0 : 2);
    if (kind > 1) {
      return oneOf(random, "1", "-2.5", "null", "\"x\"", "\"y\"", "\"\\n\"", "true");
    }
    List<String> parts = new ArrayList<>();
    for (int left = random.nextInt(4); left > 0; left--) {
      String key = kind == 0 ? "\"" + oneOf(random, "a", "A", "b", "z", "z7", "a.b") + "\":" : "";
      parts.add(key + anyJson(random, depth + 1));
    }
    String inside = String.join(",", parts) + oneOf(random, "", "", " ");
    return kind == 0 ? "{" + inside + "}" : "[" + inside + "]";
  }

  private static String anyXml(Random random, int depth) {
    String name = depth == 0 ? "r" : oneOf(random, "a", "b", "z", "p:z");
    String start = name + oneOf(random, "", "", " k='1'", " j=\"&lt;\" k='2'");
    StringBuilder inside = new StringBuilder();
    for (int left = random.nextInt(depth < 2 ? 4 : 2); left > 0; left--) {
      inside.append(
          depth < 3 && random.nextInt(depth + 2) < 2
              ? anyXml(random, depth + 1)
              : oneOf(random, "x", "y", " ", "\r\n", "&amp;", "<![CDATA[<]]>"));
    }
    return random.nextInt(8) == 0
        ? "<" + start + "/>"
        : "<" + start + ">" + inside + "</" + name + ">";
  }

  private static String oneOf(Random random, String... choices) {
    return choices[random.nextInt(choices.length)];
  }

  /** Spares both ends, so that most records are still found. */
  private static String damage(String record, String[] tokens, Random random) {
    StringBuilder damaged = new StringBuilder(record);
    for (int edits = random.nextInt(3); edits > 0; edits--) {
      int at = 3 + random.nextInt(damaged.length() - 7);
      damaged.replace(at, at + random.nextInt(2), tokens[random.nextInt(tokens.length)]);
    }
    return damaged.toString();
  }
}
