package dev.linewise.internal.query;

import static java.util.Objects.requireNonNull;

import dev.linewise.DataException;
import dev.linewise.Option;
import dev.linewise.ReadOptions;
import dev.linewise.internal.bytes.Wire;
import dev.linewise.internal.column.ScanPosition;
import dev.linewise.internal.format.Fields;
import dev.linewise.internal.problem.Texts;
import dev.linewise.internal.query.input.InputFile;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * Catches a mistyped field or tag where there is no header to check it against: at the end, each
 * input with records must have had each field, and each with data must have had its tag.
 */
public final class UnseenFieldCheck {
  /** No field has this name. */
  private static final String TAG = "\0tag";

  /** Stands for the path that {@code explode} names, which is checked like a field. */
  static final String EXPLODED = "\0explode";

  /** What to report if something is never seen. */
  private record Doubt(String file, String reason) {
    boolean suggests() {
      return reason.endsWith("?");
    }
  }

  // Both by name and input.
  private final Map<String, Doubt> doubts = new TreeMap<>();
  private final TreeSet<String> seen = new TreeSet<>();

  /** Whether a record of the file's input has had this field. */
  boolean hasSeen(InputFile file, String field) {
    return seen.contains(key(file, field));
  }

  void saw(InputFile file, String field) {
    seen.add(key(file, field));
  }

  /** Notes that good records of the file lack a field, and which path of theirs may be meant. */
  void missed(InputFile file, String field, @Nullable String meant) {
    String name = Texts.quoted(pathOf(file, field));
    String lack = field.equals(EXPLODED) ? name + " to explode" : "the field " + name;
    String advice =
        meant == null ? "check its name or path" : "did you mean " + Texts.quoted(meant) + "?";
    doubt(file, field, "has " + lack + "; " + advice);
  }

  static String pathOf(InputFile file, String field) {
    ReadOptions options = file.options();
    return field.equals(EXPLODED)
        ? requireNonNull(options.text(Option.EXPLODE))
        : options.sourceOf(field);
  }

  /** The fields that some record of the file's input must have. */
  static List<String> expectedIn(InputFile file, Query selection) {
    List<String> names = new ArrayList<>(selection.expectedIn(file));
    if (file.uses(Option.EXPLODE)) {
      names.add(EXPLODED);
    }
    return names;
  }

  /** Notes whether the file has had a record, up to this position. */
  public void passed(InputFile file, ScanPosition end) {
    if (!hasTags(file)) {
      return;
    }
    if (end.records() > 0) {
      saw(file, TAG);
    } else if (end.offset() > file.layout().start().offset()) {
      String tags = Texts.listed(file.options().list(Option.TAG));
      doubt(file, TAG, "has the tag " + tags + "; check tag, with its letter case and prefix");
    }
  }

  /** Whether reading this file could show a name of the selection that has not been seen. */
  public boolean awaits(InputFile file, Query selection) {
    Fields byOptions = file.format().fields(file.options());
    if (byOptions == null || !byOptions.arePerRecord()) {
      return false;
    }
    for (String field : expectedIn(file, selection)) {
      if (!hasSeen(file, field)) {
        return true;
      }
    }
    return hasTags(file) && !hasSeen(file, TAG);
  }

  /** Notes that the file has a record, and so its tag. */
  public void sawRecord(InputFile file) {
    if (hasTags(file)) {
      saw(file, TAG);
    }
  }

  public void merge(UnseenFieldCheck other) {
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

  private static boolean hasTags(InputFile file) {
    return file.format().options().contains(Option.TAG);
  }

  private static String key(InputFile file, String name) {
    return name + "\0" + file.input();
  }

  private void doubt(InputFile file, String name, String lack) {
    String input = file.input();
    String where = input == null ? "" : " of input " + Texts.quoted(input);
    keepFirst(key(file, name), new Doubt(file.name(), "no record" + where + " " + lack));
  }

  /** The file that is named must not depend on which thread was first. */
  private void keepFirst(String key, Doubt doubt) {
    Doubt known = doubts.get(key);
    int order = known == null ? -1 : doubt.file.compareTo(known.file);
    if (order < 0 || (order == 0 && doubt.suggests() && !requireNonNull(known).suggests())) {
      doubts.put(key, doubt);
    }
  }
}
