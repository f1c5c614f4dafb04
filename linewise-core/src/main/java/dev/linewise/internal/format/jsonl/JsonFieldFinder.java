package dev.linewise.internal.format.jsonl;

import com.fasterxml.jackson.core.JsonParser;
import dev.linewise.internal.format.Batch;
import dev.linewise.internal.format.FieldFinder;
import dev.linewise.internal.format.parse.FoundName;
import dev.linewise.internal.format.parse.PartDecoder;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Lists the path of every value that is not an object with members. An array is one value. */
final class JsonFieldFinder implements FieldFinder {
  private final JsonBatchParser parser = new JsonBatchParser();
  private final List<FoundName> found = new ArrayList<>();

  @Override
  public void find(Batch batch, Set<String> names) {
    FoundName root = FoundName.root(".");
    parser.parse(
        batch,
        PartDecoder.goodRecords(batch),
        new JsonBatchParser.Visitor() {
          @Override
          public void visit(JsonParser json, int origin) throws IOException {
            found.clear();
            if (json.isExpectedStartObjectToken()) {
              readMembers(json, root);
            } else {
              readValue(json, root);
            }
          }

          @Override
          public void accept(int record) {
            FoundName.list(found, record, names);
          }
        });
  }

  private void readValue(JsonParser json, FoundName name) throws IOException {
    int before = found.size();
    if (json.isExpectedStartObjectToken()) {
      readMembers(json, name);
    } else {
      json.skipChildren();
    }
    if (found.size() == before) {
      found.add(name);
    }
  }

  private void readMembers(JsonParser json, FoundName object) throws IOException {
    for (String key = json.nextFieldName(); key != null; key = json.nextFieldName()) {
      json.nextToken();
      readValue(json, object.child(key));
    }
  }
}
