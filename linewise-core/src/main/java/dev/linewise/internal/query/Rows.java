package dev.linewise.internal.query;

import static java.util.Objects.requireNonNull;

import dev.linewise.BadRecord;
import dev.linewise.DataException;
import dev.linewise.internal.bytes.Utf8Checker;
import dev.linewise.internal.bytes.Window;
import dev.linewise.internal.column.Batch;
import dev.linewise.internal.column.Column;
import dev.linewise.internal.column.Frames;
import dev.linewise.internal.column.ScanPosition;
import dev.linewise.internal.column.number.Numbers;
import dev.linewise.internal.format.Syntax;
import dev.linewise.internal.query.input.InputFile;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.LongUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A batch with the selected columns decoded; the next batch reuses all of it. Go through the rows
 * below {@link Batch#size()}, take those that are {@link Batch#isSelected}, and {@link
 * Batch#reject} any whose value will not do.
 */
public final class Rows {
  private final Query selection;
  private final List<String> fields;
  private final Map<String, Integer> indexes = new HashMap<>();
  private final Batch batch = new Batch();
  private final Utf8Checker utf8 = new Utf8Checker();
  private final UnseenFieldCheck unseen = new UnseenFieldCheck();

  /** The fields that no record of this input has shown yet. */
  private final Set<String> awaited = new LinkedHashSet<>();

  private final Set<String> missed = new HashSet<>();

  private @Nullable RowFilter filter;
  private @Nullable InputFile file;
  private @Nullable Syntax syntax;
  private @Nullable BoundQuery projection;

  public Rows(Query selection) {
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

  /** As {@link Syntax#groupsDigitsByPoints}, for the selection's field at this index. */
  public boolean groupsDigitsByPoints(int index) {
    return requireNonNull(projection).groupsDigitsByPoints(index);
  }

  /** Whether this file cannot have the selection's field at this index. */
  public boolean isAbsent(int index) {
    return requireNonNull(projection).isAbsent(index);
  }

  /** The fields and tags that this reader's batches have shown, before any filter. */
  public UnseenFieldCheck unseen() {
    return unseen;
  }

  /**
   * Under {@code on-error=keep}: makes the columns show the rows that were rejected after decoding.
   */
  public void showErrors() {
    if (batch.keepsBadRecords() && batch.nextRejected(0) < batch.size()) {
      requireNonNull(projection).complete(file(), batch);
    }
  }

  public Query selection() {
    return selection;
  }

  /** The columns that a row has, or may come to have as more fields are asked for. */
  public int width() {
    return Math.max(1, Math.max(fields.size(), file().fields().names().size()));
  }

  /**
   * The column of any field. One that is new joins the selection, and the batch is decoded again,
   * so columns fetched before are void.
   */
  public Column column(String field) {
    Integer index = indexes.get(field);
    if (index == null) {
      if (selection.depth() != Query.Depth.ANY_FIELDS) {
        BoundQuery.require(file(), field);
      }
      List<String> wider = new ArrayList<>(fields);
      wider.add(field);
      project(wider);
      index = fields.size();
      indexes.put(field, index);
      fields.add(field);
      batch.decodeAgain(this::decode);
    }
    return column(index);
  }

  /** Moves to a file, and checks the field names against its header. */
  public void open(InputFile next) {
    if (!next.equals(file)) {
      boolean sameInput = file != null && Objects.equals(file.input(), next.input());
      file = next;
      Syntax nextSyntax = next.syntax();
      if (syntax == null || !syntax.sameAs(nextSyntax) || !sameInput) {
        project(fields);
        syntax = nextSyntax;
        awaited.clear();
        awaited.addAll(UnseenFieldCheck.expectedIn(next, selection));
        missed.clear();
      }
    }
  }

  /** Decodes the frames of a scan that began at {@code from}; false if none is selected. */
  public boolean load(
      InputFile from, Window window, int start, Frames frames, ScanPosition before) {
    open(from);
    int first = 0;
    if (!frames.countOnly) {
      first = frames.countBelow(selection.firstLine() - before.line());
      int end = frames.countBelow(selection.lastLine() - before.line() + 1);
      if (first > 0 || end < frames.count) {
        frames.keep(first, Math.max(first, end));
      }
      if (selection.lines().size() > 1) {
        frames.rejections.removeIf(
            rejection -> !isWanted(before.line() + frames.lines[rejection.index()]));
      }
    }
    batch.load(requireNonNull(syntax), window, start, frames, before.plusRecords(first));
    if (frames.count > 0 && selection.decodes(from)) {
      decode();
    }
    return frames.count > 0;
  }

  /**
   * Ends the use of a batch: passes on its bad records, or throws for the first of them. {@code
   * trueLine} corrects their lines.
   */
  public void settle(LongUnaryOperator trueLine, Consumer<BadRecord> skipped) {
    if (batch.skipsBadRecords()) {
      batch.forEachSkipped(
          file().name(),
          (bad, number) ->
              skipped.accept(
                  new BadRecord(
                      bad.file(), trueLine.applyAsLong(bad.line()), bad.reason(), bad.text())));
    }
    BadRecord failure = batch.failure(file().name());
    if (failure != null) {
      throw new DataException(
          failure.file(), trueLine.applyAsLong(failure.line()), failure.reason());
    }
  }

  private void decode() {
    BoundQuery columns = requireNonNull(projection);
    ignoreLinesBetweenRanges();
    rejectUndecodable();
    if (filter != null) {
      filter.beforeDecoding(batch);
    }
    columns.decode(batch);
    noteFields(columns);
    if (filter != null) {
      filter.afterDecoding(file(), batch);
    }
    columns.complete(file(), batch);
  }

  private void project(List<String> names) {
    Query all = selection.withFields(names);
    projection = new BoundQuery(file(), all.namesIn(file()), all.requiredIn(file()));
    filter = RowFilter.of(file(), selection, projection);
  }

  private boolean isWanted(long line) {
    return selection.lines().overlaps(line, line);
  }

  private void ignoreLinesBetweenRanges() {
    LineRanges ranges = selection.lines();
    Frames frames = batch.frames();
    long base = batch.line(0) - frames.lines[0];
    for (int i = 1; i < ranges.size(); i++) {
      int from = frames.countBelow(ranges.last(i - 1) + 1 - base);
      batch.ignore(from, frames.countBelow(ranges.first(i) - base));
    }
  }

  private void noteFields(BoundQuery columns) {
    for (Iterator<String> names = awaited.iterator(); names.hasNext(); ) {
      String name = names.next();
      if (columns.hasMet(name)) {
        unseen.saw(file(), name);
        names.remove();
      } else if (hasGoodRow()) {
        // Looking for what was meant parses the batch again, so it is done once.
        String path = UnseenFieldCheck.pathOf(file(), name);
        unseen.missed(file(), name, missed.add(name) ? columns.suggest(batch, path) : null);
      }
    }
  }

  private boolean hasGoodRow() {
    int row = 0;
    while (row < batch.size() && batch.isRejected(row)) {
      row++;
    }
    return row < batch.size();
  }

  private void rejectUndecodable() {
    if (batch.size() == 0 || batch.frames().ascii || file().options().hasRawCharset()) {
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
