package dev.linewise.oracle;

import static org.assertj.core.api.Assertions.assertThat;

import dev.linewise.internal.format.Syntax;
import dev.linewise.kit.MemoryStorage;
import dev.linewise.kit.OneDecoder;
import dev.linewise.kit.Outcome;
import dev.linewise.kit.Sample;
import dev.linewise.kit.SplitKit;
import java.io.ByteArrayInputStream;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.xml.parsers.DocumentBuilder;
import javax.xml.parsers.DocumentBuilderFactory;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import org.junit.jupiter.api.Test;
import org.w3c.dom.Element;
import org.w3c.dom.Node;
import org.xml.sax.InputSource;
import org.xml.sax.SAXException;
import org.xml.sax.helpers.DefaultHandler;

class JdkXmlTest {
  private static final String[] FIELDS = {"_tag", ".", "@k", "a[1]", "a[2]", "a/b[1]", "n:c/@k[1]"};
  private static final List<String> NAMES = List.of("r", "s", "rr", "a", "a", "b", "n:c");
  private static final List<String> VALUES =
      List.of(
          "",
          "x",
          "17",
          " y ",
          "é上𠀀",
          ">",
          "/>",
          "&amp;&lt;",
          "&#233;&#x20000;",
          "\n",
          "\r\n",
          "\r",
          "\t");
  private static final List<String> MARKUP =
      List.of("<!-- <r> -->", "<!--</r>-->", "<![CDATA[</r><r>&]]]>", "<?pi <r>?>", "\"", "'");
  private static final List<String> PROLOGS =
      List.of("", "<?xml version=\"1.0\"?>\n", "<!DOCTYPE d [<!ENTITY e \"<r>\"><!-- ]> -->]>\r\n");

  @Property(seed = "1", tries = 100, shrinking = ShrinkingMode.OFF)
  void recordsAndFieldsAgree(@ForAll Random random) throws Exception {
    // As in real files, most records have one of a few shapes.
    List<String> shapes =
        List.of(element(random, "r", 2), element(random, "s", 2), element(random, "w", 2));
    StringBuilder body = new StringBuilder();
    for (int left = random.nextInt(12); left > 0; left--) {
      body.append(pick(random, shapes))
          .append(random.nextInt(4) == 0 ? pick(random, MARKUP) : "\n");
    }
    String filled =
        Pattern.compile("%")
            .matcher(body)
            .replaceAll(hole -> Matcher.quoteReplacement(pick(random, VALUES)));
    Sample sample =
        Sample.of("a.xml", pick(random, PROLOGS) + "<d xmlns:n='u'>" + filled + "</d>", "tag=r,s");
    List<List<String>> expected = new ArrayList<>();
    collect(
        DocumentBuilderFactory.newDefaultInstance()
            .newDocumentBuilder()
            .parse(new ByteArrayInputStream(sample.content()))
            .getDocumentElement(),
        expected);

    Outcome outcome = SplitKit.spotCheck(sample.reading(FIELDS), 2);
    assertThat(outcome.error()).as("%s", sample).isNull();
    assertThat(outcome.values()).as("%s", sample).isEqualTo(expected);
  }

  @Test
  void aDamagedRecordIsBadExactlyWhenTheJdkSaysSo() throws Exception {
    String[] damage =
        ("\"|'|<|>|&|&amp;|&#|&#x|]]|]]>|<![CDATA[|<!--|--|-->|<?|?>|<?xml |#|;|0|D8|/|=| |\t|\n|\r|x|é|×|·"
                + "|\0|\u0001|\u007f|\u0085|\uffff|<b>|</b>| k='2'|")
            .split("\\|", -1);
    DocumentBuilder jdk = DocumentBuilderFactory.newDefaultInstance().newDocumentBuilder();
    jdk.setErrorHandler(new DefaultHandler());
    Random random = new Random(1);
    int[] verdicts = new int[2];
    Syntax syntax =
        new MemoryStorage().add(Sample.of("a.xml", "", "tag=r", "on-error=skip")).syntax();
    OneDecoder decoder = new OneDecoder(syntax, List.of(".", "@k"));
    for (int i = 0; i < 6000; i++) {
      StringBuilder xml =
          new StringBuilder(
              "<r k='1&#233;' j=\"&lt;\"><a>te&#xA;xt</a> <b u='v'/><![CDATA[<]]><!-- c --><?p i?></r>");
      for (int edits = random.nextInt(3); edits > 0; edits--) {
        int at = 3 + random.nextInt(xml.length() - 5);
        xml.replace(at, at + random.nextInt(2), damage[random.nextInt(damage.length)]);
      }
      List<List<String>> expected = new ArrayList<>();
      try {
        Element root =
            jdk.parse(new InputSource(new StringReader(xml.toString()))).getDocumentElement();
        expected.add(Arrays.asList(root.getTextContent(), attribute(List.of(root))));
      } catch (SAXException malformed) {
        verdicts[1]++;
      }
      verdicts[0] += expected.size();
      assertThat(decoder.rows(xml.toString(), "</r>")).as("%s", xml).isEqualTo(expected);
    }
    assertThat(Math.min(verdicts[0], verdicts[1])).isGreaterThan(1500);
  }

  /** With {@code %} where a value goes. */
  private static String element(Random random, String name, int depth) {
    String start = "<" + name + pick(random, List.of("", "", " k='%'", "\n j=\"%\" k = \"%%\" "));
    if (random.nextInt(6) == 0) {
      return start + "/>";
    }
    StringBuilder xml = new StringBuilder(start + ">");
    for (int left = 1 + random.nextInt(4); left > 0; left--) {
      xml.append(
          depth > 0 && random.nextInt(3) > 0
              ? element(random, pick(random, NAMES), depth - 1)
              : random.nextInt(5) == 0 ? pick(random, MARKUP) : "%");
    }
    return xml + "</" + name + pick(random, List.of(">", ">", "\n>"));
  }

  private static void collect(Element element, List<List<String>> records) {
    if (!List.of("r", "s").contains(element.getTagName())) {
      children(List.of(element), null).forEach(child -> collect(child, records));
      return;
    }
    List<Element> self = List.of(element);
    records.add(
        Arrays.asList(
            element.getTagName(),
            element.getTextContent(),
            attribute(self),
            text(children(self, "a"), 0),
            text(children(self, "a"), 1),
            text(children(children(self, "a"), "b"), 0),
            attribute(children(self, "n:c"))));
  }

  private static List<Element> children(List<Element> parents, String name) {
    List<Element> children = new ArrayList<>();
    for (Element parent : parents) {
      for (Node node = parent.getFirstChild(); node != null; node = node.getNextSibling()) {
        if (node instanceof Element child && (name == null || name.equals(child.getTagName()))) {
          children.add(child);
        }
      }
    }
    return children;
  }

  private static String text(List<Element> elements, int index) {
    return index < elements.size() ? elements.get(index).getTextContent() : null;
  }

  private static String attribute(List<Element> elements) {
    return elements.stream()
        .filter(each -> each.hasAttribute("k"))
        .map(each -> each.getAttribute("k"))
        .findFirst()
        .orElse(null);
  }

  private static String pick(Random random, List<String> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
