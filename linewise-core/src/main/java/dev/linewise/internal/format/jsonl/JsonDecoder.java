package dev.linewise.internal.format.jsonl;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.linewise.internal.bytes.Words;
import dev.linewise.internal.format.Batch;
import dev.linewise.internal.format.Column;
import dev.linewise.internal.format.jsonl.Wanted.Pick;
import dev.linewise.internal.format.jsonl.Wanted.Rest;
import dev.linewise.internal.format.parse.Outliner;
import dev.linewise.internal.format.parse.PartDecoder;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;

/** Follows all fields at once through the parser's tokens. Only a string with escapes is copied. */
final class JsonDecoder implements PartDecoder, JsonBatchParser.Visitor {
  private final JsonBatchParser parser = new JsonBatchParser();
  private final Search[] exact;
  private final Search[] loose;
  private final Wanted root;

  /** What is wanted of each value that is open, outermost first. */
  private Wanted[] wanted = new Wanted[16];

  private int size;
  private Batch batch = new Batch();
  private Column[] columns = {};
  private int origin;

  JsonDecoder(List<String> fields) {
    exact = new Search[fields.size()];
    loose = new Search[exact.length];
    List<Rest> rests = new ArrayList<>();
    for (int i = 0; i < exact.length; i++) {
      String field = fields.get(i);
      exact[i] = new Search(field, null);
      loose[i] = new Search(field, exact[i]);
      for (Search search : List.of(exact[i], loose[i])) {
        // A dot alone is the record itself; a leading index picks from one that is an array.
        rests.add(new Rest(search, field.equals(".") ? 2 : 0));
        if (field.startsWith("[")) {
          rests.add(new Rest(search, 1));
        }
      }
    }
    root = new Wanted(rests);
  }

  Outliner outliner() {
    return new JsonOutliner(root);
  }

  @Override
  public void decode(Batch batch, BitSet records, Column[] columns) {
    this.batch = batch;
    this.columns = columns;
    parser.parse(batch, records, this);
  }

  @Override
  public void visit(JsonParser json, int origin) throws IOException {
    this.origin = origin;
    for (int i = 0; i < exact.length; i++) {
      exact[i].clear();
      loose[i].clear();
    }
    size = 0;
    push(root);
    readValue(json, 0);
  }

  @Override
  public void accept(int record) {
    for (int i = 0; i < exact.length; i++) {
      (exact[i].hasMatch() ? exact[i] : loose[i]).store(batch, columns[i], record);
    }
  }

  /**
   * Reads the value at the current token for what is wanted from {@code first} on, and pops that.
   */
  private void readValue(JsonParser json, int first) throws IOException {
    if (first == size) {
      json.skipChildren();
      return;
    }
    JsonToken token = json.currentToken();
    int start = origin + (int) json.currentTokenLocation().getByteOffset();
    if (token == JsonToken.START_ARRAY) {
      readElements(json, first);
    } else {
      // To an index, a value that is no array is an array of one.
      for (int i = first; i < size; i++) {
        pushPicks(wanted[i]);
      }
      if (token == JsonToken.START_OBJECT) {
        readMembers(json, first);
      }
    }
    for (int i = first; i < size; i++) {
      for (Search search : wanted[i].takers) {
        if (search.wantsMore()) {
          take(json, token, start, search);
        }
      }
    }
    size = first;
  }

  private void readMembers(JsonParser json, int first) throws IOException {
    int end = size;
    for (String key = json.nextFieldName(); key != null; key = json.nextFieldName()) {
      for (int i = first; i < end; i++) {
        push(wanted[i].member(key));
      }
      json.nextToken();
      readValue(json, end);
    }
  }

  private void readElements(JsonParser json, int first) throws IOException {
    int end = size;
    for (int i = first; i < end; i++) {
      for (Pick pick : wanted[i].picks) {
        pick.search().sawArray(pick.at());
      }
    }
    while (json.nextToken() != JsonToken.END_ARRAY) {
      for (int i = first; i < end; i++) {
        push(wanted[i].element());
        pushPicks(wanted[i]);
      }
      readValue(json, end);
    }
  }

  private void pushPicks(Wanted of) {
    for (Pick pick : of.picks) {
      if (pick.keepsNext()) {
        push(pick.then());
      }
    }
  }

  private void push(Wanted next) {
    if (!next.isNothing()) {
      if (size == wanted.length) {
        wanted = Arrays.copyOf(wanted, 2 * size);
      }
      wanted[size++] = next;
    }
  }

  private void take(JsonParser json, JsonToken token, int start, Search search) throws IOException {
    if (token == JsonToken.VALUE_STRING && !search.takesAll()) {
      takeString(start + 1, search);
    } else if (token == JsonToken.VALUE_NULL && !search.takesAll()) {
      search.add(Column.MISSING, Column.MISSING);
    } else if (token.isNumeric()) {
      search.add(start, start + json.getTextLength());
    } else {
      json.finishToken();
      search.add(start, origin + (int) json.currentLocation().getByteOffset());
    }
  }

  /** The parser finds a malformed string as it moves on. */
  private void takeString(int start, Search search) {
    int end = JsonStrings.closingQuote(batch.bytes(), start, batch.free());
    if (end >= 0 && Words.indexOf(batch.bytes(), start, end, '\\') < end) {
      search.add(JsonStrings.unescape(batch, start, end), batch.free());
    } else {
      search.add(start, Math.max(start, end));
    }
  }
}
