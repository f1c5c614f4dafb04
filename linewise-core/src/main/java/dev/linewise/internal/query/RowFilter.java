package dev.linewise.internal.query;

import dev.linewise.Option;
import dev.linewise.ReadOptions;
import dev.linewise.internal.column.Batch;
import dev.linewise.internal.column.Column;
import dev.linewise.internal.column.FieldNames;
import dev.linewise.internal.column.number.Numbers;
import dev.linewise.internal.query.filter.Filter;
import dev.linewise.internal.query.filter.RegexSearch;
import dev.linewise.internal.query.filter.RowPredicate;
import dev.linewise.internal.query.input.InputFile;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Applies {@code grep}, {@code where} and a selection's filter to the batches of one projection.
 * The rows that do not fit are taken out, so that all later work is on a short, dense batch.
 *
 * <p>Bad records stay as they are, whether or not they fit. Under {@code on-error=keep}, only a
 * filter that names {@code _error} is asked about them.
 */
final class RowFilter implements RowPredicate.Columns {
  private final BoundQuery projection;
  private final ReadOptions options;
  private final int context;
  private final @Nullable RegexSearch grep;
  private final @Nullable RowPredicate test;
  private final List<String> tested;
  private int[] rows = {};

  private RowFilter(
      BoundQuery projection, ReadOptions options, int context, @Nullable Filter filter) {
    this.projection = projection;
    this.options = options;
    this.context = context;
    String regex = options.text(Option.GREP);
    grep = regex == null ? null : new RegexSearch(Option.GREP, regex);
    tested = filter == null ? List.of() : filter.fields();
    test = filter == null ? null : RowPredicate.of(filter, this);
  }

  /** Null if every row fits. The projection has all the selection's names in this file. */
  static @Nullable RowFilter of(InputFile file, Query selection, BoundQuery projection) {
    Filter where = Query.whereOf(file);
    Filter pushed = selection.filter();
    Filter filter =
        where == null ? pushed : pushed == null ? where : new Filter.All(List.of(where, pushed));
    return !file.options().isSet(Option.GREP) && filter == null && selection.context() == 0
        ? null
        : new RowFilter(projection, file.options(), selection.context(), filter);
  }

  @Override
  public Column column(String field) {
    return projection.column(projection.indexOf(field));
  }

  @Override
  public Numbers numbers(String field) {
    return projection.numbers(projection.indexOf(field));
  }

  @Override
  public ReadOptions options() {
    return options;
  }

  void beforeDecoding(Batch batch) {
    batch.showsContext = context > 0;
    if (grep != null) {
      grep.grep(batch);
    }
  }

  void afterDecoding(InputFile file, Batch batch) {
    rows = rows.length < batch.size() ? new int[batch.size() + batch.size() / 4] : rows;
    int count = listSelected(batch);
    if (test != null) {
      boolean testsBad = tested.contains(FieldNames.ERROR);
      projection.emptyBadRows(batch);
      for (String field : tested) {
        projection.fillBuiltIn(projection.indexOf(field), file, batch);
      }
      count = test.keep(batch, rows, count);
      if (context > 0 || (batch.keepsBadRecords() && !testsBad)) {
        leaveOutOthers(batch, count, !testsBad);
        count = listSelected(batch);
      }
    }
    count = context > 0 ? listWithContext(batch) : count;
    if (count < batch.size()) {
      projection.keep(batch, rows, count);
    }
  }

  private int listSelected(Batch batch) {
    int count = 0;
    for (int row = batch.nextSelected(0); row < batch.size(); row = batch.nextSelected(row)) {
      for (int end = batch.nextUnselected(row); row < end; row++) {
        rows[count++] = row;
      }
    }
    return count;
  }

  /** Leaves out the rows that are not among the first {@code count} listed. */
  private void leaveOutOthers(Batch batch, int count, boolean sparesBad) {
    for (int row = 0, i = 0; row < batch.size(); row++) {
      if (i < count && rows[i] == row) {
        i++;
      } else if (!sparesBad || !batch.isRejected(row)) {
        batch.leaveOut(row, row + 1);
      }
    }
  }

  /** The rows near the batch's ends are listed too, since a match may lie just beyond. */
  private int listWithContext(Batch batch) {
    int size = batch.size();
    int count = 0;
    long reach = size == 0 ? 0 : batch.number(0) - 1 + context;
    for (int row = 0, match = -1; row < size; row++) {
      match = match < row ? batch.nextSelected(row) : match;
      long ahead = match < size ? batch.number(match) : batch.nextNumber();
      reach = match == row ? ahead + context : reach;
      boolean near = batch.number(row) <= reach || batch.number(row) >= ahead - context;
      if (match == row || (near && !batch.isRejected(row))) {
        rows[count++] = row;
      }
    }
    return count;
  }
}
