package dev.linewise.internal.format.json;

import static java.util.Arrays.asList;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import dev.linewise.internal.query.Query;
import dev.linewise.kit.Engines;
import dev.linewise.kit.FoundFields;
import dev.linewise.kit.MemoryStorage;
import dev.linewise.kit.Outcome;
import dev.linewise.kit.Outcome.Fault;
import dev.linewise.kit.Outcome.Row;
import dev.linewise.kit.Sample;
import dev.linewise.kit.SplitKit;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class JsonLinesFormatTest {
  /** Single quotes stand for double ones. */
  private static Sample json(String text, String... options) {
    return Sample.of("a.jsonl", text.replace('\'', '"'), options);
  }

  private static List<String> fields(String line, String... names) {
    Outcome outcome = SplitKit.spotCheck(json(line, "format=jsonl").reading(names), 1);
    assertThat(outcome.error()).isNull();
    return outcome.values().get(0).stream()
        .map(v -> v == null ? null : v.replace('"', '\''))
        .toList();
  }

  @Test
  void numbersKeepTheirDigitsAndNullIsMissing() {
    assertThat(
            fields(
                "{'a':1.50,'b':-0,'c':1E+400,'d':12345678901234567890123,'e':null,'f':true,'g':'null'}",
                "a",
                "b",
                "c",
                "d",
                "e",
                "f",
                "g",
                "h"))
        .containsExactly(
            "1.50", "-0", "1E+400", "12345678901234567890123", null, "true", "null", null);
  }

  @Test
  void escapesAreResolvedInKeysAndValues() {
    assertThat(
            fields("{'\\u0061':'x\\n\\'\\u00e9\\ud83d\\ude00\\\\','上':'海','e':''}", "a", "上", "e"))
        .containsExactly("x\n'é😀\\", "海", "");
  }

  @Test
  void halfASurrogatePairBecomesTheReplacementCharacter() {
    assertThat(fields("{'a':'cut\\ud83d','b':'\\ude00\\ud83d\\u0041\\ud83d\\n'}", "a", "b"))
        .containsExactly("cut\ufffd", "\ufffd\ufffdA\ufffd\n");
  }

  @Test
  void everyEscapeMeansWhatItDoesToJackson() throws IOException {
    StringBuilder text = new StringBuilder("\"\\\"\\\\\\/\\b\\f\\n\\r\\t\\uD83D\\uDE00é");
    for (int unit = 0; unit <= 0xffff; unit += 61) {
      text.append(Character.isSurrogate((char) unit) ? "" : "\\u%04x".formatted(unit));
    }
    String line = text + "\"";

    try (JsonParser json = new JsonFactory().createParser(line)) {
      json.nextToken();
      assertThat(SplitKit.spotCheck(Sample.of("a.jsonl", line).reading("."), 1).values())
          .containsExactly(List.of(json.getText()));
    }
  }

  @Test
  void objectsAndArraysGiveTheirTextAsWritten() {
    assertThat(fields("{'u': { 'id' : 7 } , 'a':[1, 'x\\n'], 'e':{}}", "u", "u.id", "a", "e"))
        .containsExactly("{ 'id' : 7 }", "7", "[1, 'x\\n']", "{}");
  }

  @Test
  void aDotJoinsKeysOrIsPartOfOne() {
    assertThat(fields("{'a.b':{'c':1},'a':{'b.d':2},'x[1]':3}", "a.b.c", "a.b.d", "x[1]", "a.c"))
        .containsExactly("1", "2", "3", null);
  }

  @Test
  void anExactNameBeatsALooseOneWhereverItStands() {
    assertThat(
            fields(
                "{' City ':1,'city':2,'U':{'ID':3},'N':4,'n':null}",
                "city",
                "CITY[1]",
                "u.id",
                "n"))
        .containsExactly("2", "1", "3", null);
  }

  @Test
  void indexesCountElementsAndRepeatedKeys() {
    assertThat(
            fields(
                "{'a':['x', null, 3],'k':1,'k':2,'s':'one','e':[],'n':null}",
                "a[1]",
                "a[2]",
                "a[4]",
                "a[*]",
                "k[1]",
                "k[2]",
                "k[*]",
                "s[1]",
                "s[*]",
                "e[*]",
                "n[*]",
                "z[*]"))
        .containsExactly(
            "x", null, null, "['x',null,3]", "1", "2", "[1,2]", "one", "['one']", "[]", null, null);
  }

  @Test
  void pathsLookThroughArrays() {
    assertThat(
            fields(
                "{'i':[{'q':0},{'p':1},{'p':2}],'m':[[1,2],[3,4]]}",
                "i.p[1]",
                "i[3].p",
                "i[1].p",
                "i[*].p",
                "i.p[*]",
                "i.p[2]",
                "m[2][1]"))
        .containsExactly("1", "2", null, "[null,1,2]", "[1,2]", "2", "3");
  }

  @Test
  void aRecordMayBeAnyValue() {
    Sample sample = json("42\n'x'\n [1,2] \r\nnull\nfalse").reading(".", "[2]");
    assertThat(SplitKit.verify(sample).values())
        .containsExactly(
            asList("42", null),
            asList("x", null),
            asList("[1,2]", "2"),
            asList(null, null),
            asList("false", null));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{'a':",
        "{'a':{}",
        "{'a':1}{'a':1}",
        "{'a':1} 2",
        "1 2",
        "{'a':1},",
        "{a:1}",
        "{'a':01}",
        "{'a':1.}",
        "{'a':-}",
        "{'a':1e}",
        "{'a':NaN}",
        "{'a':'x}",
        "{'a':'x''y'}",
        "{'a':'x'1}",
        "{'a':'\\q'}",
        "{'a':'\t'}",
        "{'a':nul}",
        "{'a':truex}",
        "{'a':1,}",
        "{'a':[1}",
        "[[1]",
        "{'b':[,]}",
        "}",
        "'",
        "// note",
        "\0\0{}"
      })
  void aBadLineLeavesItsNeighboursAlone(String bad) {
    Sample sample = json("{'a':1}\n" + bad + "\n{'a':3}\n", "on-error=skip");
    for (Sample read : List.of(sample, sample.reading("a"))) {
      Outcome outcome = SplitKit.spotCheck(read, 1);
      assertThat(outcome.records()).extracting(Row::number).containsExactly(1L, 3L);
      assertThat(outcome.skipped()).extracting(Fault::line).containsExactly(2L);
      assertThat(outcome.skipped().get(0).reason())
          .startsWith("malformed JSON: ")
          .doesNotContain("\n", "Source", "line:", "`");
    }
  }

  @Test
  void aValueDoesNotRunOverItsLine() {
    Outcome outcome = SplitKit.verify(json("{'a':\n1}\n{}\n{'a':[{}\n,{}]}\n", "on-error=skip"));
    assertThat(outcome.skipped()).extracting(Fault::line).containsExactly(1L, 2L, 4L, 5L);
    assertThat(outcome.texts()).containsExactly("{}");
  }

  @Test
  void commentsAndBlanksStandBetweenRecords() {
    Sample sample = json("# top\n{'a':1}\n\n# {\n{'a':'\\n'}\n", "comment=#").reading("_line", "a");
    assertThat(SplitKit.verify(sample).values())
        .containsExactly(List.of("2", "1"), List.of("5", "\n"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      value = {
        "[{'a':1},{'a':2}]           | a JSON array",
        "[1,2,3]N                    | a JSON array",
        "[N  {'a':1},N  {'a':2}N]N   | a JSON array",
        "[{'a':1},N{'a':2}]          | a JSON array",
        "{N  'a': 1N}N               | spread over several lines",
        "{N  'a': 1N}N{N  'a': 2N}N  | spread over several lines"
      })
  void otherLayoutsAreRefusedEvenWhenCountingOrSkipping(String text, String cause) {
    Sample sample = json(text.replace('N', '\n'), "on-error=skip");
    Outcome count = Engines.run(new MemoryStorage().add(sample), Query.counting(), 1);
    assertThat(count.error()).isEqualTo(SplitKit.spotCheck(sample, 1).error());
    assertThat(count.error().line()).isEqualTo(1);
    assertThat(count.error().reason()).contains(cause, "format=json");
  }

  @Test
  void aLongArrayIsRefusedFromItsTop() {
    Sample spread = json("[\n" + "{'a':'some text'},\n".repeat(20_000) + "{}]", "on-error=skip");
    assertThat(SplitKit.spotCheck(spread, 1).error().reason()).contains("a JSON array");
    Sample oneLine = json("[" + "{'a':1},".repeat(200_000) + "{}]", "max-record-size=1k");
    assertThat(SplitKit.spotCheck(oneLine, 1).error().reason()).contains("format=json");
  }

  @Test
  void valuesRunTogetherAreNotCountedAsOne() {
    Outcome count =
        Engines.run(new MemoryStorage().add(json("{'a':1}{'a':2}")), Query.counting(), 1);
    assertThat(count.error().reason()).contains("format=json");
  }

  @Test
  void countingNoticesALineThatIsCutShort() {
    Outcome count =
        Engines.run(new MemoryStorage().add(json("{}\n{}\n{'a':")), Query.counting(), 1);
    assertThat(count.error().line()).isEqualTo(3);
  }

  @Test
  void nestingStopsAtAThousand() {
    String deepest = "[".repeat(1000) + "7" + "]".repeat(1000);
    Sample sample = json(deepest + "\n[" + deepest + "]\n1", "on-error=skip").reading("a");
    Outcome outcome = SplitKit.spotCheck(sample, 1);
    assertThat(outcome.records()).extracting(Row::line).containsExactly(1L, 3L);
    assertThat(outcome.skipped().get(0).reason()).contains("nested more than 1000");
  }

  @Test
  void onlyTheRecordSizeLimitsKeysNumbersAndStrings() {
    String digits = "1".repeat(5_000);
    String text = "x".repeat(21_000_000);
    Sample sample =
        json("{'" + "k".repeat(60_000) + "':0,'n':" + digits + ",'s':'\\t" + text + "'}");
    Outcome outcome = Engines.run(new MemoryStorage().add(sample), Query.of(List.of("n", "s")), 1);
    assertThat(outcome.values().equals(List.of(List.of(digits, "\t" + text)))).isTrue();
  }

  @Test
  void everyFieldOfTheGoodRecordsIsFound() {
    Sample sample =
        json(
            "{'a':1,'u':{'id':2,'e':{}}}\n{'bad':}\n{'l':[{'x':1}],'n':null,'a':1,'a':2}\n7",
            "on-error=skip");
    assertThat(FoundFields.in(sample))
        .containsExactly("a[1]", "a[*]", "u.id", "u.e", "l", "n", ".");
  }

  @Test
  void aVerdictDoesNotDependOnTheRecordsAround() {
    String half = "{'v':10,'m':{'k\\ud83d':0}}\n";
    assertThat(fields(half, "v", "m.k\ufffd")).containsExactly("10", "0");
    Sample after = json("{'v':1,'m':{'k1':0}}\n" + half).reading("v");
    assertThat(SplitKit.verify(after).values()).containsExactly(List.of("1"), List.of("10"));
  }

  @Test
  void nonFiniteNumbersNeedTheOptionThatTheirErrorNames() {
    Sample sample = json("{'a':[NaN]}\n{'a':-Infinity}\nInfinity\n{'a':-NaN}\n", "on-error=skip");
    assertThat(SplitKit.spotCheck(sample, 1).skipped())
        .extracting(fault -> fault.reason().contains("non-finite=true"))
        .containsExactly(true, true, true, false);
    assertThat(SplitKit.spotCheck(sample.with("non-finite=true").reading("a", "[1]"), 1).values())
        .containsExactly(
            asList("[NaN]", "{\"a\":[NaN]}"),
            asList("-Infinity", "{\"a\":-Infinity}"),
            asList(null, "Infinity"));
  }

  @Test
  void moreKeysThanAreRememberedAreStillFound() {
    StringBuilder line = new StringBuilder("{");
    for (int i = 0; i < 30_000; i++) {
      line.append("'k").append(i).append("':{'v':").append(i).append("},");
    }
    String text = line + "'" + "long".repeat(100) + "':1}\n";
    Query query = Query.of(List.of("k3.v", "K29999.v", "long".repeat(100)));
    assertThat(Engines.run(new MemoryStorage().add(json(text + text)), query, 1).values())
        .containsExactly(List.of("3", "29999", "1"), List.of("3", "29999", "1"));
  }
}
