package dev.linewise.kit;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.linewise.internal.bytes.Window;
import dev.linewise.internal.column.Batch;
import dev.linewise.internal.column.Column;
import dev.linewise.internal.column.Frames;
import dev.linewise.internal.column.ScanPosition;
import dev.linewise.internal.column.Tree;
import dev.linewise.internal.format.FieldDecoder;
import dev.linewise.internal.format.Syntax;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Gives one decoder record after record, with no scanner to check them first. */
public final class OneDecoder {
  private final Syntax syntax;
  public final FieldDecoder decoder;
  private final Column[] columns;

  /** A field with a plus before it is taken as nodes, and its rows describe all of those. */
  public OneDecoder(Syntax syntax, List<String> fields) {
    this.syntax = syntax;
    decoder = syntax.decoder(fields.stream().map(field -> field.replaceFirst("^\\+", "")).toList());
    columns = new Column[fields.size()];
    for (int i = 0; i < columns.length; i++) {
      columns[i] = new Column();
      columns[i].wantsNodes = fields.get(i).startsWith("+");
    }
  }

  /**
   * The rows of a record that other bytes follow: none if it is skipped as bad, and null if it ends
   * the read.
   */
  public List<List<String>> rows(String record, String after) {
    byte[] bytes = (record + after).getBytes(UTF_8);
    Window window = new Window(0);
    window.ensureCapacity(bytes.length);
    System.arraycopy(bytes, 0, window.bytes, 0, bytes.length);
    window.to = bytes.length;
    Frames frames = new Frames();
    frames.add(0, record.getBytes(UTF_8).length, 0);
    Batch batch = new Batch();
    batch.load(syntax, window, 0, frames, ScanPosition.ZERO);
    for (Column column : columns) {
      column.reserveSlices(1);
    }
    decoder.decode(batch, columns);
    if (!Arrays.equals(bytes, 0, bytes.length, batch.bytes(), 0, bytes.length)) {
      throw new AssertionError("the decoder has changed " + record);
    }
    List<List<String>> rows = new ArrayList<>();
    for (int row = batch.nextSelected(0); row < batch.size(); row = batch.nextSelected(row + 1)) {
      int index = row;
      rows.add(
          Arrays.stream(columns)
              .map(
                  column ->
                      column.wantsNodes
                          ? describe(column.tree, column.node(index))
                          : column.string(batch, index))
              .toList());
    }
    return batch.failure("") == null ? rows : null;
  }

  private static String describe(Tree tree, int node) {
    Column text = new Column();
    text.reserveSlices(1);
    tree.text(node, text, 0);
    StringBuilder all = new StringBuilder(tree.kind(node) + " " + text.string(tree.batch(), 0));
    for (int child = tree.firstChild(node); child != Tree.NONE; child = tree.nextSibling(child)) {
      all.append(" (")
          .append(tree.name(child))
          .append(": ")
          .append(describe(tree, child))
          .append(")");
    }
    return all.toString();
  }
}
