package dev.linewise.kit.reference;

import dev.linewise.kit.reference.Page.Unspecified;
import java.io.IOException;
import java.io.StringReader;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.xml.parsers.ParserConfigurationException;
import javax.xml.parsers.SAXParser;
import javax.xml.parsers.SAXParserFactory;
import org.xml.sax.InputSource;
import org.xml.sax.SAXException;
import org.xml.sax.helpers.DefaultHandler;

/** The reference readers of xml and pseudo-xml. Where a broken tag ends is left open. */
final class Tagged {
  private static final String SPACE = "[ \t\r\n]";
  private static final String NAME = "[a-zA-Z][-.\\w]*+";
  private static final String ATTRIBUTES =
      "(?:S++N S*+=S*+(?:\"[^<\"]*+\"|'[^<']*+'))*+S*+".replace("N ", NAME).replace("S", SPACE);
  private static final Pattern MARKUP =
      Pattern.compile(
          "(?s)<!--.*?-->|<!\\[CDATA\\[.*?]]>|<\\?.*?\\?>|<!DOCTYPE \\w+>"
              + ("|</(?<closes>" + NAME + ")" + SPACE + "*+>")
              + ("|<(?<opens>" + NAME + ")" + ATTRIBUTES + "(?<empty>/)?>"));

  /** The JDK's parser knows no HTML entities, and takes a prefix for part of a name. */
  private static final Pattern BEYOND_THE_JDK =
      Pattern.compile("&(?!amp;|lt;|#)\\w+;|:|xml|<\\?[^?]*[^\\p{ASCII}]");

  private static SAXParser parser;

  private Tagged() {}

  static void readXml(Page page) {
    List<String> tags = List.of(page.sample.option("tag", "").split(","));
    Matcher markup = MARKUP.matcher(page.text);
    String record = null;
    int start = 0;
    int outside = 0;
    int inside = 0;
    for (int at = page.text.indexOf('<', page.start);
        at >= 0;
        at = page.text.indexOf('<', markup.end())) {
      if (!markup.region(at, page.text.length()).lookingAt()) {
        throw new Unspecified();
      }
      String opens = markup.group("opens");
      String closes = markup.group("closes");
      int change = closes != null ? -1 : opens != null && markup.group("empty") == null ? 1 : 0;
      if (record == null && opens != null && tags.contains(opens)) {
        record = opens;
        start = at;
      }
      if (record == null) {
        outside += change;
      } else if (record.equals(opens) || record.equals(closes)) {
        inside += change;
        if (inside == 0) {
          page.add(
              start, markup.end(), isWellFormed(page.text(start, markup.end())) ? List.of() : null);
          record = null;
        }
      }
    }
    if (record != null || outside != 0) {
      page.fail(record != null ? start : page.text.length() - 1);
    }
  }

  static void readPseudoXml(Page page) {
    String tags = page.sample.option("tag", "").replace(',', '|');
    String endOfName = "(?=[ \t\r\n/>\0]|\\z)";
    Matcher start =
        Pattern.compile("(?i)<(" + tags + ")" + endOfName + "|</(?:" + tags + ")" + SPACE + "*>")
            .matcher(page.text);
    Matcher rest =
        Pattern.compile("(?: \\w+=\\w+(?!/))*+" + ATTRIBUTES + "(/)?>").matcher(page.text);
    for (int at = page.start; start.find(at); ) {
      if (start.group(1) == null) {
        page.addRejected(start.start(), start.end());
        at = start.end();
        continue;
      }
      if (!rest.region(start.end(), page.text.length()).lookingAt()) {
        throw new Unspecified();
      }
      at = rest.end();
      if (rest.group(1) == null) {
        String name = start.group(1);
        Matcher next =
            Pattern.compile("(?i)(</" + name + SPACE + "*>)|<" + name + endOfName)
                .matcher(page.text);
        if (!next.find(at) || next.group(1) == null) {
          page.fail(start.start());
          return;
        }
        at = next.end();
      }
      page.add(start.start(), at, List.of());
    }
  }

  private static synchronized boolean isWellFormed(String record) {
    if (BEYOND_THE_JDK.matcher(record).find()) {
      throw new Unspecified();
    }
    try {
      if (parser == null) {
        parser = SAXParserFactory.newDefaultInstance().newSAXParser();
        parser.setProperty("jdk.xml.maxElementDepth", "1000");
      }
      parser.parse(new InputSource(new StringReader(record)), new DefaultHandler());
      return true;
    } catch (SAXException e) {
      return false;
    } catch (IOException | ParserConfigurationException e) {
      throw new IllegalStateException(e);
    }
  }
}
