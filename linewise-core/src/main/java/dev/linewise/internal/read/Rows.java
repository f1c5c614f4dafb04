package dev.linewise.internal.read;

import static java.util.Objects.requireNonNull;

import dev.linewise.BadRecord;
import dev.linewise.DataException;
import dev.linewise.Option;
import dev.linewise.ReadOptions;
import dev.linewise.internal.bytes.Utf8Checker;
import dev.linewise.internal.bytes.Window;
import dev.linewise.internal.format.Batch;
import dev.linewise.internal.format.Column;
import dev.linewise.internal.format.Frames;
import dev.linewise.internal.format.Mark;
import dev.linewise.internal.format.Syntax;
import dev.linewise.internal.input.InputFile;
import dev.linewise.internal.number.Numbers;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.LongUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A batch with the selected columns decoded; the next batch reuses all of it. Go through the rows
 * below {@link Batch#size()}, take those that are {@link Batch#isSelected}, and {@link
 * Batch#reject} any whose value will not do.
 */
public final class Rows {
  private final Selection selection;
  private final List<String> fields;
  private final Map<String, Integer> indexes = new HashMap<>();
  private final Batch batch = new Batch();
  private final Utf8Checker utf8 = new Utf8Checker();
  private @Nullable InputFile file;
  private @Nullable Syntax syntax;
  private @Nullable Projection projection;

  Rows(Selection selection) {
    this.selection = selection;
    fields = new ArrayList<>(selection.fields());
    for (int i = 0; i < fields.size(); i++) {
      indexes.put(fields.get(i), i);
    }
  }

  public InputFile file() {
    return requireNonNull(file);
  }

  public Batch batch() {
    return batch;
  }

  /** The column of the selection's field at this index. */
  public Column column(int index) {
    return requireNonNull(projection).column(index);
  }

  /** The parser of that column's numbers, which knows its decimal mark. */
  public Numbers numbers(int index) {
    return requireNonNull(projection).numbers(index);
  }

  /** The same for a field that has been asked for by {@link #column(String)}. */
  public Numbers numbers(String field) {
    return numbers(requireNonNull(indexes.get(field)));
  }

  /** Whether this file cannot have the selection's field at this index. */
  public boolean isAbsent(int index) {
    return requireNonNull(projection).isAbsent(index);
  }

  /** Whether nothing but the records themselves can tell if this file has the field. */
  boolean isOpenField(int index) {
    return requireNonNull(projection).isOpenField(index);
  }

  /**
   * The column of any field. One that is new joins the selection, and the batch is decoded again,
   * so columns fetched before are void.
   */
  public Column column(String field) {
    Integer index = indexes.get(field);
    if (index == null) {
      List<String> wider = new ArrayList<>(fields);
      wider.add(field);
      Projection widened = project(wider);
      index = fields.size();
      indexes.put(field, index);
      fields.add(field);
      projection = widened;
      batch.decodeAgain(this::decode);
    }
    return column(index);
  }

  /** Moves to a file, and checks the field names against its header. */
  void open(InputFile next) {
    if (!next.equals(file)) {
      file = next;
      Syntax nextSyntax = next.syntax();
      if (syntax == null || !syntax.sameAs(nextSyntax)) {
        projection = project(fields);
        syntax = nextSyntax;
      }
    }
  }

  /** Decodes the frames of a scan that began at {@code from}; false if none is selected. */
  boolean load(InputFile from, Window window, int start, Frames frames, Mark before) {
    open(from);
    int first = 0;
    if (!frames.countOnly) {
      first = countBelow(frames, selection.firstLine() - before.line());
      int end = countBelow(frames, selection.lastLine() - before.line() + 1);
      if (first > 0 || end < frames.count) {
        frames.keep(first, Math.max(first, end));
      }
    }
    batch.load(requireNonNull(syntax), window, start, frames, before.plusRecords(first));
    if (frames.count > 0 && selection.depth() != Selection.Depth.COUNT) {
      decode();
    }
    return frames.count > 0;
  }

  /**
   * Ends the use of a batch: passes on its bad records, or throws for the first of them. {@code
   * trueLine} corrects their lines.
   */
  void settle(LongUnaryOperator trueLine, Consumer<BadRecord> skipped) {
    for (BadRecord bad : batch.skipped(file().name())) {
      skipped.accept(
          new BadRecord(bad.file(), trueLine.applyAsLong(bad.line()), bad.reason(), bad.text()));
    }
    BadRecord failure = batch.failure(file().name());
    if (failure != null) {
      throw new DataException(
          failure.file(), trueLine.applyAsLong(failure.line()), failure.reason());
    }
  }

  private void decode() {
    rejectUndecodable();
    requireNonNull(projection).fill(file(), batch);
  }

  private Projection project(List<String> names) {
    return new Projection(file(), names, selection.depth() == Selection.Depth.ANY_FIELDS);
  }

  /** How many records start fewer than this many line ends into the scan. */
  private static int countBelow(Frames frames, long lineEnds) {
    if (frames.count == 0 || frames.lines[frames.count - 1] < lineEnds) {
      return frames.count;
    }
    int count = 0;
    while (frames.lines[count] < lineEnds) {
      count++;
    }
    return count;
  }

  private void rejectUndecodable() {
    if (batch.size() == 0 || file().options().is(Option.CHARSET, ReadOptions.RAW_CHARSET)) {
      return;
    }
    int end = batch.end(batch.size() - 1);
    for (int record = 0; record < batch.size(); ) {
      int bad = utf8.firstInvalid(batch.bytes(), batch.start(record), end);
      if (bad == end) {
        return;
      }
      while (batch.end(record) <= bad) {
        record++;
      }
      if (batch.start(record) <= bad) {
        batch.rejectAt(record++, bad, Utf8Checker.reason(file().layout().charset().name()));
      }
    }
  }
}
