package dev.linewise.internal.format.xml;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.linewise.UsageException;
import dev.linewise.internal.query.Query;
import dev.linewise.kit.Engines;
import dev.linewise.kit.FoundFields;
import dev.linewise.kit.MemoryStorage;
import dev.linewise.kit.Outcome;
import dev.linewise.kit.Sample;
import dev.linewise.kit.SplitKit;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PseudoXmlFormatTest {
  private static Sample pseudo(String text, String... options) {
    return Sample.of("a.txt", text, "format=pseudo-xml", "tag=doc").with(options);
  }

  private static List<String> fields(String text, String... names) {
    return SplitKit.verify(pseudo(text).reading(names)).values().get(0);
  }

  @Test
  void aFieldIsLiteralTextTrimmedAtAnyDepthInAnyCase() {
    assertThat(
            fields(
                "<Doc><h><T x=1>\n a &amp; <i>b</i> </t ></h><tt>c</tt><e/><open>x</DOC>",
                "_tag",
                "t",
                "H/T",
                "tt/t",
                "e",
                "open"))
        .containsExactly("Doc", "a &amp; <i>b</i>", "a &amp; <i>b</i>", null, "", null);
  }

  @Test
  void repeatsAreCounted() {
    assertThat(fields("<doc><a>1</a><a>\"2\"</a></doc>", "a[1]", "a[2]", "a[3]", "a[*]", "b[*]"))
        .containsExactly("1", "\"2\"", null, "[\"1\",\"\\\"2\\\"\"]", null);
  }

  @Test
  void aCountSkipsAStrayEndTagBeforeMoreRecordsThanABatchHolds() {
    Sample sample = pseudo("</doc>\n" + "<doc>a</doc>\n".repeat(20_000), "on-error=skip");
    Outcome counted = Engines.run(new MemoryStorage().add(sample), Query.counting(), 1);
    assertThat(counted.count()).isEqualTo(20_000);
    assertThat(counted.skipped()).hasSize(1);
  }

  @Test
  void attributesNeedNoQuotes() {
    assertThat(
            fields(
                "<doc ID=2 flag t = 'a > b' url=x/y/> body <img src=p></doc>",
                "@id",
                "@t",
                "@url",
                "@flag",
                "img/@src",
                "."))
        .containsExactly("2", "a > b", "x/y/", null, "p", "body <img src=p>");
  }

  @Test
  void nothingHidesARecordAndTextBetweenThemIsLeftOut() {
    Sample sample =
        pseudo(
            "1 < 2 <docs>\n<!-- <doc>a</doc> -->\n<doc id='1'/>\n<b><doc>c</doc></b> <do",
            "tag=doc,b");
    assertThat(SplitKit.verify(sample).texts())
        .containsExactly("<doc>a</doc>", "<doc id='1'/>", "<b><doc>c</doc></b>");
  }

  @ParameterizedTest
  @ValueSource(strings = {"<doc>b\n<DOC>c</doc>", "<doc>b\n", "<doc id=", "<doc", "<doc>b</doc"})
  void aRecordWithoutItsEndTagIsFatalEvenWhenSkipping(String rest) {
    Outcome outcome = SplitKit.verify(pseudo("<doc>a</doc>\n" + rest, "on-error=skip"));
    assertThat(outcome.texts()).containsExactly("<doc>a</doc>");
    assertThat(outcome.error().line()).isEqualTo(2);
    assertThat(outcome.error().reason()).contains("<doc> is never closed");
  }

  @Test
  void anEndTagWithoutItsStartIsABadRecord() {
    Sample sample = pseudo("<doc>a</doc>\ndoc>b</DOC  >\n</docs><doc>c</doc>", "on-error=skip");
    Outcome outcome = SplitKit.verify(sample);
    assertThat(outcome.texts()).containsExactly("<doc>a</doc>", "<doc>c</doc>");
    assertThat(outcome.skipped()).extracting(Outcome.Fault::line).containsExactly(2L);
  }

  @Test
  void tagsThatAreNeverClosedStillHaveAttributes() {
    assertThat(
            fields(
                "<doc><a id=1><a id=2>x</a><img src=p><img src=q></doc>",
                "a/@id[*]",
                "img[*]/@src",
                "doc/a[1]"))
        .containsExactly("[\"1\",\"2\"]", "[\"p\",\"q\"]", "<a id=2>x");
  }

  @Test
  void needsATag() {
    assertThatThrownBy(() -> new MemoryStorage().add(Sample.of("a.txt", "", "format=pseudo-xml")))
        .isInstanceOf(UsageException.class)
        .hasMessageContaining("needs tag");
  }

  @Test
  void everyFieldIsFound() {
    Sample sample = pseudo("<DOC Id=1><NO>1</NO><p>x<t>a</t><T>b</T></DOC><doc>just text</doc>");
    assertThat(FoundFields.in(sample)).containsExactly("@id", "no", "t[1]", "t[*]", ".");
  }
}
