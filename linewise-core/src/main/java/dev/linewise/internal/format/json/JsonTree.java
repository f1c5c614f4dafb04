package dev.linewise.internal.format.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.linewise.internal.bytes.Words;
import dev.linewise.internal.column.Batch;
import dev.linewise.internal.format.path.PathTree;
import java.util.Arrays;

/** The tree of JSON records, whose keys and strings may hold escapes. */
final class JsonTree extends PathTree {
  @Override
  protected void unescapeParsed(int node, boolean withChildren) {
    Batch batch = batch();
    byte[] bytes = batch.reserve(end(node) - start(node));
    batch.appended(JsonStrings.unescape(bytes, start(node), end(node), bytes, batch.free()));
  }

  @Override
  public String name(int node) {
    return JsonStrings.string(batch().bytes(), nameStart(node), nameEnd(node));
  }

  @Override
  public boolean hasName(int node, byte[] name) {
    int end = nameEnd(node);
    return Words.indexOf(batch().bytes(), nameStart(node), end, '\\') == end
        ? super.hasName(node, name)
        : Arrays.equals(name(node).getBytes(UTF_8), name);
  }
}
