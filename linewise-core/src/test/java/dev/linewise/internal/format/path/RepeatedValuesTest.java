package dev.linewise.internal.format.path;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.linewise.kit.FoundFields;
import dev.linewise.kit.MemoryStorage;
import dev.linewise.kit.OneDecoder;
import dev.linewise.kit.Outcome;
import dev.linewise.kit.Sample;
import dev.linewise.kit.SplitKit;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RepeatedValuesTest {
  private static final String ORDERS =
      """
      <d><o id='1'><s n='x'><i q='2'/><i q='3'/></s><s n='y'><i q='4'/></s><s n='z'/></o>
      <o id='2'><s n='w'/></o>
      <o id='3'><s n='u'/><s n='v'/></o></d>
      """;

  private static List<String> json(String text, String explode, String... fields) {
    return rows(
        Sample.of("a.jsonl", text.replace('\'', '"'), "explode=" + explode).reading(fields));
  }

  private static List<String> rows(Sample sample) {
    Outcome outcome = SplitKit.spotCheck(sample, 2);
    assertThat(outcome.error()).isNull();
    return outcome.values().stream().map(row -> row.toString().replace('"', '\'')).toList();
  }

  @ParameterizedTest
  @ValueSource(strings = {"xml", "pseudo-xml"})
  void eachRowHasTheFieldsOfItsOwnParents(String format) {
    Sample sample = Sample.of("a.xml", ORDERS, "format=" + format, "tag=o", "explode=s/i");
    assertThat(rows(sample.reading("_record", "_tag", "@id", "s/@n", "s/i/@q", "s/i[1]/@q")))
        .containsExactly(
            "[1, o, 1, x, 2, 2]",
            "[1, o, 1, x, 3, 2]",
            "[1, o, 1, y, 4, 4]",
            "[2, o, 2, w, null, null]",
            "[3, o, 3, null, null, null]");
  }

  @ParameterizedTest
  @ValueSource(strings = {"xml", "pseudo-xml"})
  void allTheAdviceOnSeveralValuesWorks(String format) {
    Sample sample = Sample.of("a.xml", ORDERS, "format=" + format, "tag=o", "on-error=skip");
    assertThat(SplitKit.verify(sample.reading("s/@n")).error().reason())
        .isEqualTo(
            "the field 's/@n' meets several values at 's'; write s[1]/@n for the first or s[*]/@n for an array of all, or set explode=s for a row each");
    assertThat(rows(sample.reading("s[1]/@n", "s[*]/@n")).get(0)).isEqualTo("[x, ['x','y','z']]");
    assertThat(rows(sample.with("explode=s").reading("s/@n"))).hasSize(6);
  }

  @Test
  void aFieldThatRepeatsBesideTheExplodedPathIsStillAnError() {
    Sample sample = Sample.of("a.xml", ORDERS, "tag=o", "explode=s").reading("s/i/@q");
    assertThat(SplitKit.verify(sample).error().reason()).contains("explode=s/i in place of s");
  }

  @Test
  void anIndexCountsInAValueThatIsAnArrayAndOtherwiseInItsParent() {
    assertThat(json("{'m':[[1,2],[3,4]]}", "m", "m", "m[2]"))
        .containsExactly("[[1,2], 2]", "[[3,4], 4]");
    assertThat(json("{'i':[{'n':1},{'n':2}]}", "i", "i.n", "i[1].n", "i[*].n"))
        .containsExactly("[1, 1, [1,2]]", "[2, 1, [1,2]]");
  }

  @Test
  void theExplodedPathMayHoldIndexes() {
    String text = "{'i':[{'n':1,'t':[5]},{'n':2,'t':[6,7]}]}";
    assertThat(json(text, "i[*]", "i.n", "i[*].n")).containsExactly("[1, 1]", "[2, 2]");
    assertThat(json(text, "i[2].t", "i.n", "i.t")).containsExactly("[2, 6]", "[2, 7]");
    assertThat(json("[{'n':1},{'n':2}]\n[]\n", ".", "n")).containsExactly("[1]", "[2]", "[null]");
  }

  @Test
  void keysWithDotsAreExplodedLikeNestedOnes() {
    assertThat(json("{'a.b':[1,2],'a.c':3}\n{'a':{'b':[4]},'a.c':5}\n", "a.b", "a.b", "a.c"))
        .containsExactly("[1, 3]", "[2, 3]", "[4, 5]");
  }

  @Test
  void aBadRecordAmongExplodedOnesIsSkippedOnce() {
    String text = "{\"t\":[1,2]}\n{\"t\":[3,4,]}\n{\"t\":null}\n{\"t\":[null,5]}\n";
    Sample sample = Sample.of("a.jsonl", text, "explode=t", "on-error=skip").reading("_line", "t");
    assertThat(rows(sample))
        .containsExactly("[1, 1]", "[1, 2]", "[3, null]", "[4, null]", "[4, 5]");
    assertThat(SplitKit.spotCheck(sample, 1).skipped()).hasSize(1);
  }

  @Test
  void aRecordMayGiveFarMoreRowsThanItsBatchHasRecords() {
    String values =
        IntStream.range(0, 50_000).mapToObj(i -> "" + i).collect(Collectors.joining(","));
    Sample sample = Sample.of("a.jsonl", "{\"k\":\"\\t\",\"t\":[" + values + "]}", "explode=t");
    OneDecoder decoder =
        new OneDecoder(new MemoryStorage().add(sample).syntax(), List.of("k", "t"));
    assertThat(decoder.rows(new String(sample.content(), UTF_8), ""))
        .hasSize(50_000)
        .endsWith(List.of("\t", "49999"));
  }

  @Test
  void everyFieldThatIsFoundCanBeRead() {
    Sample xml = Sample.of("a.xml", "<o><i/><i/></o><o><i><off>1</off></i></o>", "tag=o");
    Sample json = Sample.of("a.jsonl", "{\"i\":[{\"q\":1},2]}\n{\"i\":{\"off\":1}}\n");
    assertThat(FoundFields.in(xml)).containsExactly("i[1]", "i[*]", "i/off[1]", "i/off[*]");
    assertThat(FoundFields.in(json)).containsExactly("i", "i.off[1]", "i.off[*]");
    assertThat(FoundFields.in(xml.with("explode=i"))).containsExactly("i", "i/off");
    assertThat(FoundFields.in(json.with("explode=i"))).containsExactly("i.q", "i", "i.off");
    for (Sample sample : List.of(xml, json, xml.with("explode=i"), json.with("explode=i"))) {
      assertThat(rows(sample.reading(FoundFields.in(sample).toArray(String[]::new)))).isNotEmpty();
    }
  }
}
