package dev.linewise.internal.format;

import static java.util.Arrays.asList;
import static org.assertj.core.api.Assertions.assertThat;

import dev.linewise.kit.Sample;
import dev.linewise.kit.SplitKit;
import org.junit.jupiter.api.Test;

/** Made-up data in the layouts of well-known collections. */
class KnownLayoutsTest {
  @Test
  void stackExchangeRows() {
    String text =
        """
        \ufeff<?xml version="1.0" encoding="utf-8"?>\r
        <posts>\r
          <row Id="1" Score="4" Body="&lt;p&gt;Is 2 &gt; 1?&lt;/p&gt;&#xA;" Tags="&lt;math&gt;" />\r
          <row Id="2" ParentId="1" Score="-1" Body="" />\r
          <row Id="3" ParentId="1" Score="12" Body="Yes" />\r
        </posts>""";
    Sample sample =
        Sample.of("Posts.xml", text, "tag=row").reading("_line", "@ParentId", "@Score", "@Body");
    assertThat(SplitKit.verify(sample).values())
        .containsExactly(
            asList("3", null, "4", "<p>Is 2 > 1?</p>\n"),
            asList("4", "1", "-1", ""),
            asList("5", "1", "12", "Yes"));
  }

  @Test
  void wikipediaPages() {
    String text =
        """
        <mediawiki xmlns="urn:export" xmlns:xsi="urn:instance" xsi:schemaLocation="a b" xml:lang="en">
          <siteinfo><namespaces><namespace key="0" /></namespaces></siteinfo>
          <page>
            <title>Line</title>
            <id>10</id>
            <revision>
              <id>77</id>
              <text bytes="30" xml:space="preserve">A [[line]]&lt;ref&gt;
        &lt;page&gt;&amp;nbsp;</text>
            </revision>
          </page>
          <page>
            <title>Row</title>
            <id>11</id>
            <redirect title="Line" />
          </page>
        </mediawiki>
        """;
    Sample sample =
        Sample.of("pages.xml", text, "tag=page")
            .reading("_line", "_end_line", "id", "revision/id", "redirect/@title", "revision/text");
    assertThat(SplitKit.verify(sample).values())
        .containsExactly(
            asList("3", "11", "10", "77", null, "A [[line]]<ref>\n<page>&nbsp;"),
            asList("12", "16", "11", null, "Line", null));
  }

  @Test
  void dblpPublications() {
    String text =
        """
        <?xml version="1.0" encoding="ISO-8859-1"?>
        <!DOCTYPE dblp SYSTEM "dblp.dtd">
        <dblp>
        <article key="j/A1"><author>M&uuml;ller-Gruppe</author>
        <author orcid="0">&Eacute;quipe B</author><title>On H<sub>2</sub>O.</title>
        </article><inproceedings key="c/B2">
        <author>Team C</author><title>Splits.</title>
        </inproceedings><www key="h/3"><title>Home</title></www>
        </dblp>
        """;
    Sample sample =
        Sample.of("dblp.xml", text, "tag=article,inproceedings")
            .reading("_line", "_tag", "@key", "author[2]", "author[*]", "title");
    assertThat(SplitKit.verify(sample).values())
        .containsExactly(
            asList(
                "4", "article", "j/A1", "Équipe B", "[\"Müller-Gruppe\",\"Équipe B\"]", "On H2O."),
            asList("6", "inproceedings", "c/B2", null, "[\"Team C\"]", "Splits."));
  }

  @Test
  void trecDocuments() {
    String text =
        """
        <DOC>
        <DOCNO> XY-0001 </DOCNO>
        <F P=105> North </F>
        <TEXT>
        <P>R&D rose <5%.
        </TEXT>
        </DOC>
        <DOC>
        <DOCNO> XY-0002 </DOCNO>
        <TEXT>One</TEXT><TEXT>Two &hyph;</TEXT>
        </DOC>
        """;
    Sample sample =
        Sample.of("xy", text, "format=pseudo-xml", "tag=DOC")
            .reading("_line", "docno", "f/@p", "text[1]", "text[2]");
    assertThat(SplitKit.verify(sample).values())
        .containsExactly(
            asList("1", "XY-0001", "105", "<P>R&D rose <5%.", null),
            asList("8", "XY-0002", null, "One", "Two &hyph;"));
  }

  @Test
  void movieLensTitles() {
    String text = "1::Splits: The Film (2027)::Drama|Comedy\n2::\"Lines\", Part 2 (2028)::Drama\n";
    Sample sample =
        Sample.of("movies.dat", text, "format=csv", "delimiter=::", "header=false", "quote=none");
    assertThat(SplitKit.verify(sample.reading("c2", "c3")).values())
        .containsExactly(
            asList("Splits: The Film (2027)", "Drama|Comedy"),
            asList("\"Lines\", Part 2 (2028)", "Drama"));
  }

  @Test
  void alignedColumns() {
    String text = "Station X\n  yyyy  mm   tmax\n  1853   1    8.4 \n  1853  12    ---\n";
    Sample sample =
        Sample.of(
            "x.txt", text, "format=csv", "delimiter=whitespace", "skip-lines=1", "missing=---");
    assertThat(SplitKit.verify(sample.reading("_line", "mm", "tmax")).values())
        .containsExactly(asList("3", "1", "8.4"), asList("4", "12", null));
  }

  @Test
  void accessLog() {
    String text =
        """
        10.0.0.7 - - [02/Jan/2027:10:00:01 +0000] "GET /a?q=1 HTTP/1.1" 200 512 "-" "curl/8"
        10.0.0.8 - - [02/Jan/2027:10:00:02 +0000] "HEAD / HTTP/1.1" 304 - "-" "curl/8"
        """;
    Sample sample =
        Sample.of("access.log", text, "pattern=\" (?<status>\\d{3}) (?<bytes>\\S+)", "missing=-");
    assertThat(SplitKit.verify(sample.reading("status", "bytes")).values())
        .containsExactly(asList("200", "512"), asList("304", null));
  }

  @Test
  void fastqReadsWhoseQualitiesStartLikeAName() {
    String text = "@r1 x\nGATT\n+\n@III\n@r2\nACA\n+r2\n+@I\n";
    Sample sample =
        Sample.of(
            "a.fastq",
            text,
            "format=multiline",
            "lines-per-record=4",
            "pattern=@(?<id>\\S+).*\\R(?<bases>\\w+)");
    assertThat(SplitKit.verify(sample.reading("_line", "id", "bases")).values())
        .containsExactly(asList("1", "r1", "GATT"), asList("5", "r2", "ACA"));
  }
}
