package dev.linewise.internal.format.jsonl;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.linewise.internal.bytes.Bytes;
import dev.linewise.internal.format.parse.Outline;
import dev.linewise.internal.format.parse.Outliner;
import java.io.IOException;

/**
 * Every scalar is a hole, and a member or an element that no field wants is forgotten at its end.
 */
final class JsonOutliner implements Outliner {
  private final Wanted root;

  JsonOutliner(Wanted root) {
    this.root = root;
  }

  @Override
  public boolean outline(byte[] bytes, int from, int to, Outline out) {
    try (JsonParser json = JsonBatchParser.open(bytes, from, to - from)) {
      json.nextToken();
      new Walk(json, bytes, from, to, out).value(root);
      return json.nextToken() == null;
    } catch (IOException malformed) {
      return false;
    }
  }

  private record Walk(JsonParser json, byte[] bytes, int from, int to, Outline out) {
    void value(Wanted wanted) throws IOException {
      JsonToken token = json.currentToken();
      int start = tokenStart();
      if (token.isScalarValue()) {
        json.finishToken();
        int end = token.isNumeric() ? start + json.getTextLength() : place();
        out.hole(start, end, !wanted.isNothing());
        return;
      }
      int holes = out.holeCount();
      boolean taken = wanted.takers.length > 0;
      out.add(token.asString());
      if (taken) {
        out.edge(start + 1);
      }
      while (!json.nextToken().isStructEnd()) {
        Outline.Saved before = out.save();
        Wanted inner = token == JsonToken.START_OBJECT ? key(wanted) : wanted.element();
        // An index may depend on anything inside, whatever its keys.
        inner = wanted.picks.length > 0 ? wanted : inner;
        value(inner);
        if (inner.isNothing()) {
          out.forgetSince(before);
        }
      }
      // Without a hole it may be a field's whole value, spaces and all.
      out.add(out.holeCount() == holes ? Bytes.string(bytes, start, place()) : "end");
      if (taken) {
        out.edge(place());
      }
    }

    /** Passes a key, and returns what is wanted of its value. */
    private Wanted key(Wanted object) throws IOException {
      String key = json.currentName();
      if (object.ignoresKeys() && key.chars().anyMatch(Character::isDigit)) {
        // Likely an id or a date, of which there is no end.
        int start = tokenStart() + 1;
        out.add("key");
        out.hole(start, JsonStrings.closingQuote(bytes, start, to), false);
        out.add("value");
      } else {
        out.add(":" + key);
      }
      json.nextToken();
      return object.member(key);
    }

    private int tokenStart() {
      return from + (int) json.currentTokenLocation().getByteOffset();
    }

    private int place() {
      return from + (int) json.currentLocation().getByteOffset();
    }
  }
}
