package dev.linewise.internal.format.markup;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import dev.linewise.internal.format.Batch;
import dev.linewise.internal.format.Column;

/** Makes one field's value in a record from its matches: the first, or a JSON array of all. */
public final class TextMatches {
  private final boolean all;
  private final StringBuilder array = new StringBuilder();
  private int start = Column.MISSING;
  private int end = Column.MISSING;

  public TextMatches(FieldPath path) {
    all = path.takesAll();
  }

  /** Forgets the matches of the record before. */
  public void clear() {
    start = Column.MISSING;
    end = Column.MISSING;
    array.setLength(0);
  }

  public boolean wantsMore() {
    return start == Column.MISSING;
  }

  /** Adds a match that is a slice of the batch. */
  public void add(Batch batch, int from, int to) {
    if (all) {
      add(batch, new String(batch.bytes(), from, to - from, UTF_8));
    } else if (wantsMore()) {
      start = from;
      end = to;
    }
  }

  public void add(Batch batch, String text) {
    if (all) {
      array.append(array.isEmpty() ? "[\"" : ",\"");
      JsonStringEncoder.getInstance().quoteAsString(text, array);
      array.append('"');
    } else if (wantsMore()) {
      append(batch, text);
    }
  }

  public void store(Batch batch, Column column, int record) {
    if (!array.isEmpty()) {
      append(batch, array.append(']').toString());
    }
    column.set(record, start, end);
  }

  private void append(Batch batch, String text) {
    byte[] bytes = text.getBytes(UTF_8);
    start = batch.free();
    batch.append(bytes, 0, bytes.length);
    end = batch.free();
  }
}
