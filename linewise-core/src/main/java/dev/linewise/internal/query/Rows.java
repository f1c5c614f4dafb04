package dev.linewise.internal.query;

import static java.util.Objects.requireNonNull;

import dev.linewise.BadRecord;
import dev.linewise.internal.bytes.Utf8Checker;
import dev.linewise.internal.bytes.Window;
import dev.linewise.internal.column.Batch;
import dev.linewise.internal.column.Column;
import dev.linewise.internal.column.Frames;
import dev.linewise.internal.column.ScanPosition;
import dev.linewise.internal.column.value.Conversion;
import dev.linewise.internal.column.value.Vector;
import dev.linewise.internal.format.KnownLayouts;
import dev.linewise.internal.problem.Faults;
import dev.linewise.internal.problem.Problem;
import dev.linewise.internal.query.contract.BoundContract;
import dev.linewise.internal.query.input.InputFile;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.LongUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A batch with the columns and vectors of a query; the next batch reuses all of it. Go through the
 * rows below {@link Batch#size()}, and take those that are {@link Batch#isSelected}.
 */
public final class Rows {
  private final Query query;

  /** The query's fields, and then those that were {@link #include included}. */
  private final List<Field> fields;

  private final Batch batch = new Batch();
  private final Utf8Checker utf8 = new Utf8Checker();
  private final UnseenFieldCheck unseen = new UnseenFieldCheck();
  private UnseenFieldCheck.@Nullable Watch watch;
  private @Nullable InputFile file;
  private @Nullable BoundQuery bound;
  private int bindings;
  private int decodings;

  public Rows(Query query) {
    this.query = query;
    fields = new ArrayList<>(query.fields());
  }

  public Query query() {
    return query;
  }

  public InputFile file() {
    return requireNonNull(file);
  }

  public Batch batch() {
    return batch;
  }

  /** The fields that the indexes here refer to. */
  public List<Field> fields() {
    return bound().fields;
  }

  /** A field as it was written. */
  public Column column(int index) {
    return bound().column(index);
  }

  /** The values of a field that has a type. */
  public Vector vector(int index) {
    return bound().vector(index);
  }

  /** How a field's texts become values in this file. */
  public Conversion conversion(int index) {
    return bound().conversion(index);
  }

  /**
   * The second since 1970 at which a row's time bucket starts; 0 if the field is a column that only
   * has the name of one.
   */
  public long bucketStart(int index, int row) {
    return bound().source(index) instanceof FieldSource.Derived ? column(index).numbers[row] : 0;
  }

  /** The file's contract, which has checked this batch; null if it has none. */
  public @Nullable BoundContract contract() {
    return bound().contract();
  }

  /** Whether this file cannot have a field. */
  public boolean isAbsent(int index) {
    return bound().source(index) == FieldSource.Absent.FIELD;
  }

  /** The fields and tags that this reader's batches have shown, before any filter. */
  public UnseenFieldCheck unseen() {
    return unseen;
  }

  /**
   * Changes whenever the query is bound anew, which makes all columns, vectors and conversions
   * void.
   */
  public int bindings() {
    return bindings;
  }

  /** Changes whenever the columns are filled anew. */
  public int decodings() {
    return decodings;
  }

  /** The columns that a row has, or may come to have as more fields are included. */
  public int width() {
    return Math.max(1, Math.max(fields().size(), file().fields().names().size()));
  }

  /**
   * The index of a field as written, for a program that names fields as it goes. If the field is
   * new, the query is bound again and the batch is decoded again.
   */
  public int include(String name) {
    for (int i = 0; i < fields.size(); i++) {
      if (fields.get(i).name().equals(name)) {
        return i;
      }
    }
    Field field = Field.text(name);
    if (query.depth() != Query.Depth.ANY_FIELDS) {
      Binder.require(file(), field.ref());
    }
    fields.add(field);
    bind();
    batch.decodeAgain(this::decode);
    return fields.size() - 1;
  }

  /** Moves to a file, and binds the query unless the file before was read alike. */
  public void open(InputFile next) {
    InputFile last = file;
    if (!next.equals(last)) {
      file = next;
      batch.setOptionSyntax(next.optionSyntax());
      if (last == null
          || bound == null
          || !last.syntax().sameAs(next.syntax())
          || !Objects.equals(last.input(), next.input())) {
        bound = null;
        bind();
        watch = unseen.watch(next, query);
      }
    }
  }

  /** What the scanner of a file should try on each record; null if nothing. */
  public @Nullable KnownLayouts layouts(InputFile of) {
    boolean decodesAll =
        file != null
            && bound != null
            && query.hasAllLines()
            && query.decodes(of)
            && (file.equals(of) || file.syntax().sameAs(of.syntax()));
    return decodesAll ? bound().decoder().layouts() : null;
  }

  /**
   * Decodes the frames of a scan that began at {@code start}; false if none is on the selected
   * lines.
   */
  public boolean load(Window window, int start, Frames frames, ScanPosition before) {
    int first = 0;
    if (!query.hasAllLines()) {
      first = frames.countBelow(query.firstLine() - before.line());
      int end = frames.countBelow(query.lastLine() - before.line() + 1);
      if (first > 0 || end < frames.count) {
        frames.keep(first, Math.max(first, end));
      }
      if (query.lines().size() > 1) {
        frames.rejections.removeIf(
            rejection -> !isWanted(before.line() + frames.line(rejection.index())));
      }
    }
    batch.load(file().syntax(), window, start, frames, before.plusRecords(first));
    if (frames.count > 0 && query.decodes(file())) {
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
          (bad, number) -> skipped.accept(Faults.onLine(bad, trueLine.applyAsLong(bad.line()))));
    }
    BadRecord failure = batch.failure(file().name());
    if (failure != null) {
      throw Faults.onLine(failure, trueLine.applyAsLong(failure.line())).toException();
    }
  }

  private BoundQuery bound() {
    return requireNonNull(bound);
  }

  private void bind() {
    for (int i = query.fields().size();
        i < fields.size() && query.depth() != Query.Depth.ANY_FIELDS;
        i++) {
      Binder.require(file(), fields.get(i).ref());
    }
    bound =
        new BoundQuery(
            query,
            query.depth() == Query.Depth.EVERY_FIELD
                ? Binder.everyField(file())
                : List.copyOf(fields),
            file());
    bindings++;
  }

  private void decode() {
    decodings++;
    ignoreLinesBetweenRanges();
    rejectUndecodable();
    bound().decode(batch);
    requireNonNull(watch).note(file(), bound(), batch);
    bound().select(file(), batch);
  }

  private boolean isWanted(long line) {
    return query.lines().overlaps(line, line);
  }

  private void ignoreLinesBetweenRanges() {
    LineRanges ranges = query.lines();
    for (int i = 1; i < ranges.size() && batch.size() > 0; i++) {
      Frames frames = batch.frames();
      long base = batch.line(0) - frames.line(0);
      batch.ignore(
          frames.countBelow(ranges.last(i - 1) + 1 - base),
          frames.countBelow(ranges.first(i) - base));
    }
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
        batch.rejectAt(record++, bad, Problem.undecodable(file().layout().charset().name()));
      }
    }
  }
}
