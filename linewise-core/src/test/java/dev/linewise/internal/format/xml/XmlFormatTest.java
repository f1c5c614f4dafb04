package dev.linewise.internal.format.xml;

import static java.util.Arrays.asList;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.linewise.UsageException;
import dev.linewise.internal.exec.Scan;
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
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class XmlFormatTest {
  private static Sample xml(String text, String... options) {
    return Sample.of("a.xml", text, "tag=r").with(options);
  }

  private static List<String> fields(String document, String... names) {
    Outcome outcome = SplitKit.spotCheck(xml(document).reading(names), 1);
    assertThat(outcome.error()).isNull();
    return outcome.values().get(0);
  }

  private static Fault error(String document) {
    return SplitKit.spotCheck(xml(document), 1).error();
  }

  @Test
  void anElementGivesAllTheTextInsideIt() {
    assertThat(
            fields(
                "<r><a> x<b>y</b><!-- c --><?p i?><![CDATA[<&z;>]]>\r\n</a><e/></r>",
                "a",
                "a/b",
                "e",
                "b",
                "A",
                "."))
        .containsExactly(" xy<&z;>\n", "y", "", null, null, " xy<&z;>\n");
  }

  @Test
  void attributesAreNormalised() {
    assertThat(
            fields(
                "<r a = 'x\ty' b=\"&lt;'&#10;>\" c=''><p u='kg'/></r>",
                "@a",
                "@b",
                "@c",
                "@u",
                "p/@u"))
        .containsExactly("x y", "<'\n>", "", null, "kg");
  }

  @Test
  void anIndexCountsAllMatchesOfItsPath() {
    assertThat(
            fields(
                "<r><a k='1'><n>p</n></a><a><n>q\"</n><n>s</n></a><a k='3'/></r>",
                "a/n[1]",
                "a/n[2]",
                "a[2]/n[2]",
                "a[3]/n",
                "a/n[*]",
                "a[*]/@k",
                "a/@k[2]",
                "z[*]"))
        .containsExactly(
            "p", "q\"", "s", null, "[\"p\",\"q\\\"\",\"s\"]", "[\"1\",null,\"3\"]", "3", null);
  }

  @Test
  void namesMatchWithTheirPrefixWhereverItIsDeclared() {
    Sample sample =
        xml(
            "<d xmlns='u' xmlns:p='v' xmlns:q='w'><r/><p:r q:k='1' p:k='2' xml:lang='de'"
                + " xmlns:s='x'><q:a>3</q:a><a>4</a><s:a>5</s:a></p:r></d>",
            "tag=p:r");
    Sample reading =
        sample.reading("_tag", "@q:k", "@p:k", "@k", "@xml:lang", "@xmlns:s", "q:a", "a", "s:a");
    assertThat(SplitKit.verify(reading).values())
        .containsExactly(asList("p:r", "1", "2", null, "de", "x", "3", "4", "5"));
  }

  @Test
  void aRecordMayUseAnyNumberOfPrefixes() {
    String many =
        IntStream.range(0, 500).mapToObj(i -> "<p" + i + ":a/>").collect(Collectors.joining());
    assertThat(fields("<r>" + many + "<q:a>1</q:a></r>", "q:a")).containsExactly("1");
  }

  @Test
  void recordsAreFoundAtAnyDepthAndNowhereInMarkup() {
    String document =
        """
        <!DOCTYPE d [<!-- it's <r> --><!ENTITY e "<r>0</r>]>"><?p <r> ?>]>
        <d t="a>b"><![CDATA[<r>]]><g><r>1<r/></r></g>
        <rr/><r
        ><!--</r>-->2</r
        ></d>
        """;
    assertThat(SplitKit.verify(xml(document).reading("_line", "_end_line", ".")).values())
        .containsExactly(List.of("2", "2", "1"), List.of("3", "5", "2"));
  }

  @Test
  void aLongStretchWithoutRecordsIsNotHeldInMemory() {
    Sample sample =
        xml("<d><r/>" + "<x>text</x>\n".repeat(200_000) + "<r/></d>", "max-record-size=64");
    assertThat(SplitKit.spotCheck(sample, 2).records())
        .extracting(Row::line)
        .containsExactly(1L, 200_001L);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "<r>a&b</r>",
        "<r>&</r>",
        "<r>&#0;</r>",
        "<r>&#12</r>",
        "<r k='a&b'/>",
        "<r>1 < 2</r>",
        "<r><a></b></r>",
        "<r><a></r>",
        "<r></a></r>",
        "<r k=1/>",
        "<r k/>",
        "<r k='1' k='2'/>",
        "<r k='1/>",
        "<r k='1>x</r>",
        "<r k='it's'/>",
        "<r k='<p>x</p>'/>",
        "<r><a k='1></a></r>",
        "<r>]]></r>",
        "<r>\u0001</r>",
        "<r>\uffff</r>",
        "<r><!-- -- --></r>",
        "<r><!x></r>",
        "<r>x</r y>",
        "<r>x</r\0>",
        "<r><a>x</a\0></r>",
        "<r\0>x</r>",
        "<r><?xml version='1.0'?></r>"
      })
  void aBadRecordLeavesItsNeighboursAlone(String bad) {
    Sample sample = xml("<d><r>1</r>\n" + bad + "\n<r k='3'>&amp;</r></d>", "on-error=skip");
    for (Sample read : List.of(sample, sample.reading(".", "@k"))) {
      Outcome outcome = SplitKit.spotCheck(read, 1);
      assertThat(outcome.error()).isNull();
      assertThat(outcome.records()).extracting(Row::number).containsExactly(1L, 3L);
      assertThat(outcome.skipped()).extracting(Fault::text).containsExactly(bad);
      assertThat(outcome.skipped().get(0).reason())
          .startsWith("malformed XML: ")
          .endsWith("pseudo-xml")
          .doesNotContain("\n", "row,col");
    }
  }

  @Test
  void anOpenRecordOrRootIsFatalEvenWhenSkipping() {
    Outcome record = SplitKit.verify(xml("<d>\n<r>1</r>\n<r>2\n<r>3</r></d>", "on-error=skip"));
    assertThat(record.error().line()).isEqualTo(3);
    assertThat(record.error().reason()).contains("<r> is never closed");
    Outcome root = SplitKit.verify(xml("<d>\n<r>1</r>\n<r>2</r>\n", "on-error=skip"));
    assertThat(root.error().line()).isEqualTo(3);
    assertThat(root.error().reason()).contains("before its root");
    assertThat(error("<d><r/>\n</r></d>").reason()).contains("more end tags");
    assertThat(error("<d><r/>\n<!-- <r/>\n</d>").line()).isEqualTo(2);
  }

  @Test
  void nestingStopsAtAThousand() {
    String inner = "<a>".repeat(999) + "x" + "</a>".repeat(999);
    assertThat(fields("<r>" + inner + "</r>", "a")).containsExactly("x");
    assertThat(error("<r><a>" + inner + "</a></r>").reason()).contains("nested more than 1000");
  }

  @Test
  void onlyTheRecordSizeLimitsNamesAttributesAndText() {
    String name = "n".repeat(70_000);
    String value = "v".repeat(1_000_000);
    String attributes =
        IntStream.range(0, 2_000).mapToObj(i -> " a" + i + "=''").collect(Collectors.joining());
    Sample sample =
        xml(
            "<r k='"
                + value
                + "'"
                + attributes
                + "><"
                + name
                + ">"
                + value
                + "</"
                + name
                + "></r>");
    Outcome outcome =
        Engines.run(new MemoryStorage().add(sample), Query.of(List.of("@k", name)), 1);
    assertThat(outcome.values().equals(List.of(List.of(value, value)))).isTrue();
  }

  @Test
  void htmlsEntitiesAndTheFilesOwnAreKnownInTextAndAttributes() {
    String document =
        """
        <!DOCTYPE d [
          <!ENTITY co 'J&uuml;rg "&amp;" &sons;'> <!ENTITY sons "S&#246;hne &#38;#60;">
          <!ENTITY copy "(c)"> <!ENTITY copy "second"> <!ENTITY % euro "no">
        ]>
        <d><r k="&co;&nbsp;">&copy;&euro;&amp;uuml;<![CDATA[&co;]]><!-- &no; --></r></d>
        """;
    assertThat(fields(document, "@k", "."))
        .containsExactly("Jürg \"&\" Söhne <\u00a0", "(c)€&uuml;&co;");
  }

  @Test
  void nothingOutsideTheFileIsRead(@TempDir Path folder) throws IOException {
    Path text = Files.writeString(folder.resolve("other.txt"), "outside");
    Path dtd = Files.writeString(folder.resolve("other.dtd"), "<!ENTITY e 'outside'>");
    assertThat(error("<!DOCTYPE r [<!ENTITY e SYSTEM '" + text.toUri() + "'>]><r>&e;</r>").reason())
        .contains("'&e;' is external");
    assertThat(error("<!DOCTYPE r SYSTEM '" + dtd.toUri() + "'><r>&e;</r>").reason())
        .contains("'&e;' is not declared");
    assertThat(
            error("<!DOCTYPE r [<!ENTITY % p SYSTEM '" + dtd.toUri() + "'>%p;]><r>&e;</r>")
                .reason())
        .contains("'&e;' is not declared");
  }

  @Test
  void entitiesCannotGrowWithoutBoundOrHoldMarkup() {
    StringBuilder tenfold = new StringBuilder("<!DOCTYPE r [<!ENTITY e0 ''>");
    for (int i = 1; i <= 20; i++) {
      tenfold.append("<!ENTITY e" + i + " '" + ("&e" + (i - 1) + ";").repeat(10) + "'>");
    }
    assertThat(error(tenfold + "]><r>&e20;</r>").reason()).contains("50 times");
    assertThat(error("<!DOCTYPE r [<!ENTITY e '&e;'>]><r>&e;</r>").reason()).contains("themselves");
    assertThat(error("<!DOCTYPE r [<!ENTITY e '&#60;/r>'>]><r>&e;</r>").reason())
        .contains("markup");
  }

  @ParameterizedTest
  @CsvSource({
    "ISO-8859-1,ISO-8859-1",
    "gb18030,GB18030",
    "utf-16,UTF-8",
    "UTF-16,UTF-16LE",
    "UTF-16,UTF-16"
  })
  void theDeclarationGivesTheCharset(String declared, String actual) {
    String text = "<?xml version='1.0' encoding='" + declared + "'?>\n<r>é</r>";
    Sample sample = Sample.of("a.xml", text.getBytes(Charset.forName(actual)), "tag=r");
    assertThat(SplitKit.spotCheck(sample.reading("."), 1).values()).containsExactly(List.of("é"));
  }

  @Test
  void anUnknownDeclaredCharsetNeedsTheOption() {
    String text = "<?xml version='1.0' encoding='ANSI'?><r/>";
    assertThat(error(text).reason()).contains("'ANSI'", "set charset");
    assertThat(SplitKit.spotCheck(xml(text, "charset=UTF-8"), 1).count()).isEqualTo(1);
  }

  @Test
  void withoutATagItSaysWhichElementsRepeat() {
    Sample sample = Sample.of("a.xml", "<d><h><n/></h><!-- <c/><c/> --><r><n/></r><r><n/></r></d>");
    assertThatThrownBy(() -> new MemoryStorage().add(sample).layout())
        .isInstanceOf(UsageException.class)
        .hasMessageEndingWith("these repeat: 'r', 'n'");
    assertThatThrownBy(() -> new MemoryStorage().add(sample.with("tag=<r>")))
        .isInstanceOf(UsageException.class)
        .hasMessageContaining("bare names");
  }

  @Test
  void everyFieldOfTheGoodRecordsIsFound() {
    Sample sample =
        xml(
            "<r k='1'> <a><b>x</b></a> <p u='kg'>2</p><i"
                + " s='y'/><e/></r><r><bad></r><s>t<n>1</n><n>2</n></s>",
            "tag=r,s",
            "on-error=skip");
    assertThat(FoundFields.in(sample))
        .containsExactly("_tag", "@k", "a/b", "p/@u", "p", "i/@s", "e", "n[1]", "n[*]", ".");
  }

  @Test
  void aCarriageReturnByReferenceSurvivesInAnEntity() {
    String document = "<!DOCTYPE r [<!ENTITY e 'a&#13;&#10;b\r\nc&#38;#13;'>]><r k='&e;'>&e;</r>";
    assertThat(fields(document, ".", "@k")).containsExactly("a\r\nb\nc\r", "a  b c\r");
  }

  @Test
  @Timeout(10)
  void aTagWithVeryManyAttributesIsCheckedInLinearTime() {
    String tag =
        IntStream.range(0, 200_000).mapToObj(i -> " a" + i + "=''").collect(Collectors.joining());
    Sample sample = xml("<r" + tag + "/>\n<r" + tag + " a199999=''/>", "on-error=skip");
    Outcome outcome = Engines.run(new MemoryStorage().add(sample), Query.of(List.of()), 1);
    assertThat(outcome.count()).isEqualTo(1);
    assertThat(outcome.skipped().get(0).reason()).contains("'a199999' twice");
  }

  @ParameterizedTest
  @CsvSource({
    "Kind,@Kind",
    "city,to/city",
    "to.city,to/city",
    "@city,to/city",
    "zip,to/@zip",
    "TO,to",
    "to/ctiy,to/city"
  })
  void anUnknownFieldIsAnsweredWithThePathThatExists(String asked, String meant) {
    Sample sample = xml("<r Kind='1'><to zip='2'><city>x</city></to></r>");
    assertThatThrownBy(() -> checkNames(sample, asked))
        .hasMessageEndingWith(
            "no record has the field '" + asked + "'; did you mean '" + meant + "'?");
    assertThatThrownBy(() -> checkNames(sample.with("explode=" + asked)))
        .hasMessageEndingWith(
            "no record has '" + asked + "' to explode; did you mean '" + meant + "'?");
  }

  private static void checkNames(Sample sample, String... fields) {
    new Scan(List.of(new MemoryStorage().add(sample)), Query.of(List.of(fields)), 1).checkNames();
  }
}
