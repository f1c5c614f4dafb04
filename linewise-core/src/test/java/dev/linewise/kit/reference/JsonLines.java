package dev.linewise.kit.reference;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import dev.linewise.kit.reference.Page.Line;
import dev.linewise.kit.reference.Page.Unspecified;
import java.io.IOException;
import java.util.List;
import java.util.regex.Pattern;

/** The reference reader of jsonl: a parser of its own for each line. */
final class JsonLines {
  private static final JsonFactory JSON = new JsonFactory();

  /** What a count checks: that the first and last characters can be those of one value. */
  private static final Pattern OUTLINE =
      Pattern.compile("(?s)[ \t\r]*(\\{.*}|\\[.*]|\".*\"|[tf].*e|n.*l|[-\\d].*\\d|\\d)[ \t\r]*");

  private JsonLines() {}

  static void read(Page page) {
    List<Line> lines = page.dataLines();
    for (Line line : lines) {
      String text = page.text(line.start(), line.end());
      if (text.startsWith("\ufeff")) {
        throw new Unspecified(); // JsonFormatTest has the marks of joined files.
      }
      boolean rejected = !OUTLINE.matcher(text).matches();
      // Such a file may be refused as a whole, for being JSON but not JSON Lines.
      if (line.equals(lines.get(0)) && (rejected || (lines.size() == 1 && text.contains("[")))) {
        throw new Unspecified();
      }
      if (rejected) {
        page.addRejected(line.start(), line.end());
      } else {
        page.add(line.start(), line.end(), isOneValue(text) ? List.of() : null);
      }
    }
  }

  private static boolean isOneValue(String text) {
    try (JsonParser json = JSON.createParser(text)) {
      json.nextToken();
      return json.skipChildren().nextToken() == null;
    } catch (IOException e) {
      return false;
    }
  }
}
