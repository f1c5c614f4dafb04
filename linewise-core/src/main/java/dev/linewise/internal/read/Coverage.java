package dev.linewise.internal.read;

import dev.linewise.DataException;
import dev.linewise.Option;
import dev.linewise.internal.bytes.Texts;
import dev.linewise.internal.bytes.Wire;
import dev.linewise.internal.format.Batch;
import dev.linewise.internal.format.Mark;
import dev.linewise.internal.input.InputFile;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.TreeSet;

/**
 * Catches a mistyped field or tag where there is no header to check it against: at the end, each
 * input with records must have had each field, and each with data must have had its tag.
 */
public final class Coverage implements RowSink {
  /** What to report if something is never seen. */
  private record Doubt(String file, String reason) {}

  private final List<String> fields;
  private final Map<String, Doubt> doubts = new TreeMap<>();
  private final TreeSet<String> seen = new TreeSet<>();

  public Coverage(Selection selection) {
    // Fields that may be absent prove no mistake.
    fields = selection.depth() == Selection.Depth.ANY_FIELDS ? List.of() : selection.fields();
  }

  @Override
  public void accept(Rows rows) {
    InputFile file = rows.file();
    for (int i = 0; i < fields.size(); i++) {
      String key = i + "\0" + file.input();
      if (seen.contains(key)) {
        continue;
      }
      if (!rows.isOpenField(i) || hasValue(rows, i)) {
        seen.add(key);
      } else if (rows.batch().selectedCount() > 0) {
        String field = Texts.quoted(file.options().sourceOf(fields.get(i)));
        doubt(key, file, "has the field " + field + "; check its name or path");
      }
    }
  }

  /** {@code end} is what precedes the end of the file or of one of its splits. */
  @Override
  public void endOfFile(InputFile file, Mark end) {
    if (!file.format().options().contains(Option.TAG)) {
      return;
    }
    String key = "tag\0" + file.input();
    if (end.records() > 0) {
      seen.add(key);
    } else if (end.offset() > file.layout().start().offset()) {
      String tags = Texts.listed(file.options().list(Option.TAG));
      doubt(key, file, "has the tag " + tags + "; check tag, with its letter case and prefix");
    }
  }

  public void merge(Coverage other) {
    seen.addAll(other.seen);
    for (Map.Entry<String, Doubt> doubt : other.doubts.entrySet()) {
      keepFirst(doubt.getKey(), doubt.getValue());
    }
  }

  /** Merges what {@link #toBytes} gave. */
  public void merge(byte[] partial) {
    Wire.Reader in = new Wire.Reader(partial);
    seen.addAll(in.texts());
    for (int left = in.count(); left > 0; left--) {
      keepFirst(in.text(), new Doubt(in.text(), in.text()));
    }
  }

  public byte[] toBytes() {
    Wire.Writer out = new Wire.Writer().texts(seen).number(doubts.size());
    doubts.forEach((key, doubt) -> out.text(key).text(doubt.file).text(doubt.reason));
    return out.toBytes();
  }

  /** Whether {@link #check} would throw. */
  public boolean hasDoubts() {
    return !seen.containsAll(doubts.keySet());
  }

  /** Throws for a field or tag that was never seen. Call it once all lines are read and merged. */
  public void check() {
    for (Map.Entry<String, Doubt> doubt : doubts.entrySet()) {
      if (!seen.contains(doubt.getKey())) {
        throw new DataException(doubt.getValue().file, 0, doubt.getValue().reason);
      }
    }
  }

  private static boolean hasValue(Rows rows, int field) {
    Batch batch = rows.batch();
    for (int i = 0; i < batch.size(); i++) {
      if (!batch.isRejected(i) && !rows.column(field).isMissing(i)) {
        return true;
      }
    }
    return false;
  }

  private void doubt(String key, InputFile file, String lack) {
    String input = file.input();
    String where = input == null ? "" : " of input " + Texts.quoted(input);
    keepFirst(key, new Doubt(file.name(), "no record" + where + " " + lack));
  }

  /** The file that is named must not depend on which thread was first. */
  private void keepFirst(String key, Doubt doubt) {
    Doubt known = doubts.get(key);
    if (known == null || doubt.file.compareTo(known.file) < 0) {
      doubts.put(key, doubt);
    }
  }
}
