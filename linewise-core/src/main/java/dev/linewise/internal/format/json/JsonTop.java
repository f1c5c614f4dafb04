package dev.linewise.internal.format.json;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import dev.linewise.Option;
import dev.linewise.internal.bytes.Bytes;
import dev.linewise.internal.bytes.Window;
import dev.linewise.internal.bytes.Words;
import dev.linewise.internal.column.Frames;
import dev.linewise.internal.format.Preamble;
import dev.linewise.internal.format.Syntax;
import dev.linewise.internal.problem.Problem;
import java.io.IOException;

/**
 * Tells from the top of a file that it is JSON but not JSON Lines, where no count would be right.
 */
final class JsonTop {
  private static final Problem ARRAY =
      Problem.malformed(
          "this is a JSON array, not JSON Lines", "to read its elements, set {format=json}");

  private static final int SAMPLE = 64 << 10;

  /** A syntax error this near the end of a sample may only be a token that goes on past it. */
  private static final int LONGEST_PARTIAL_TOKEN = 16;

  private JsonTop() {}

  static void refuseOtherLayouts(Preamble preamble, Syntax syntax) {
    Frames lines = new Frames();
    JsonLinesScanner scanner = new JsonLinesScanner(syntax);
    Window top = preamble.peek(scanner, 1, lines);
    // A slow pipe's first record need not wait for its second.
    if (lines.count == 0
        || (lines.rejections.isEmpty() && isOneObject(top.bytes, lines.starts[0], lines.ends[0]))) {
      return;
    }
    top = preamble.peek(scanner, 2, lines);
    int start = Bytes.skipBlanks(top.bytes, lines.starts[0], lines.ends[0]);
    boolean array = top.bytes[start] == '[';
    Problem reason = null;
    if (!lines.rejections.isEmpty() && lines.rejections.get(0).index() == 0) {
      int passed = start - top.from;
      top = preamble.peek(passed + SAMPLE);
      if (spreadsOverLines(top, top.from + passed)) {
        reason = array ? ARRAY : notOnePerLine("this JSON is spread over several lines");
      }
    } else if (lines.count == 1 && top.ended()) {
      if (array && holdsRecords(top, start, syntax)) {
        reason = ARRAY;
      } else if (holdsSeveralValues(top.bytes, start, lines.ends[0])) {
        reason = notOnePerLine("the only line holds several JSON values");
      }
    }
    if (reason != null) {
      throw preamble.error(lines.line(0), reason);
    }
  }

  /** False where in doubt, as when a string holds two braces back to back. */
  private static boolean isOneObject(byte[] bytes, int start, int end) {
    for (int at = Words.indexOf(bytes, start, end, '}');
        at < end;
        at = Words.indexOf(bytes, at + 1, end, '}')) {
      if (bytes[Bytes.skipBlanks(bytes, at + 1, end)] == '{') {
        return false;
      }
    }
    return bytes[Bytes.skipBlanks(bytes, start, end)] == '{';
  }

  private static JsonParser open(byte[] bytes, int start, int length) throws IOException {
    return JsonFactory.builder()
        .disable(JsonFactory.Feature.CHARSET_DETECTION)
        .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
        .build()
        .createParser(bytes, start, length);
  }

  private static boolean holdsSeveralValues(byte[] bytes, int start, int end) {
    try (JsonParser json = open(bytes, start, end - start)) {
      json.nextToken();
      return json.skipChildren().nextToken() == JsonToken.START_OBJECT;
    } catch (IOException malformed) {
      return false;
    }
  }

  /** Whoever sets the format may mean a single row such as [1,2], but hardly one of objects. */
  private static boolean holdsRecords(Window top, int start, Syntax syntax) {
    return !syntax.options().isSet(Option.FORMAT)
        || top.bytes[Bytes.skipBlanks(top.bytes, start + 1, top.to)] == '{';
  }

  /** Whether the first value is well formed over several lines, and so is the second, if any. */
  private static boolean spreadsOverLines(Window top, int start) {
    int length = Math.min(SAMPLE, top.to - start);
    try (JsonParser json = open(top.bytes, start, length)) {
      try {
        for (int values = 0; values < 2; values++) {
          JsonToken first = json.nextToken();
          int line = json.currentLocation().getLineNr();
          if (first == null || json.skipChildren().currentLocation().getLineNr() == line) {
            return first == null && values > 0;
          }
        }
        return true;
      } catch (IOException malformed) {
        return length == SAMPLE
            && json.currentLocation().getLineNr() > 1
            && json.currentLocation().getByteOffset() > length - LONGEST_PARTIAL_TOKEN;
      }
    } catch (IOException e) {
      return false;
    }
  }

  private static Problem notOnePerLine(String what) {
    return Problem.malformed(what + ", so it is not JSON Lines", "set {format=json}");
  }
}
