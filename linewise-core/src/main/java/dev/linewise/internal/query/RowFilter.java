package dev.linewise.internal.query;

import dev.linewise.Option;
import dev.linewise.internal.column.Batch;
import dev.linewise.internal.column.FieldNames;
import dev.linewise.internal.problem.Problem;
import dev.linewise.internal.query.filter.BareValues;
import dev.linewise.internal.query.filter.Filter;
import dev.linewise.internal.query.filter.Operand;
import dev.linewise.internal.query.filter.RegexSearch;
import dev.linewise.internal.query.filter.RowPredicate;
import dev.linewise.internal.query.input.InputFile;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Applies {@code grep}, {@code where} and a query's filter to batches. The rows that do not fit are
 * taken out, so that all later work is on a short, dense batch.
 *
 * <p>Bad records stay as they are, whether or not they fit. Under {@code on-error=keep}, only a
 * filter that names {@code _error} is asked about them.
 */
final class RowFilter {
  private final BoundColumns columns;
  private final int context;
  private final @Nullable RegexSearch grep;
  private final RowPredicate[] tests;
  private final List<BoundColumns.Bound> tested = new ArrayList<>();
  private boolean testsErrors;

  /** Whether rows that are left out stay in their places, as the keys of all are still wanted. */
  private final boolean keepsPlaces;

  private int[] rows = {};

  private RowFilter(InputFile file, BoundColumns columns, Query query, @Nullable Filter where) {
    this.columns = columns;
    context = query.context();
    keepsPlaces = query.depth() == Query.Depth.EVERY_CONDITION;
    String regex = file.options().text(Option.GREP);
    grep = regex == null ? null : new RegexSearch(Option.GREP, regex);
    for (Filter.Condition condition : Filter.conditionsOf(where)) {
      refuseFieldAsValue(file, condition);
      columns.comparesClocks |= BareValues.comparesClocks(condition, file.options());
    }
    List<RowPredicate> parts = new ArrayList<>();
    if (where != null) {
      Function<String, Operand> keys = name -> operand(file, name, new Field.Key(name));
      parts.add(
          query.depth() == Query.Depth.EVERY_CONDITION
              ? RowPredicate.testingAll(where, keys)
              : RowPredicate.of(where, keys));
    }
    if (query.filter() != null) {
      parts.add(
          RowPredicate.of(query.filter(), name -> operand(file, name, new Field.Named(name))));
    }
    tests = parts.toArray(new RowPredicate[0]);
  }

  /** Whoever writes {@code a = b} may mean the field b, and would get no rows. */
  private static void refuseFieldAsValue(InputFile file, Filter.Condition condition) {
    if (condition instanceof Filter.Word word
        && !Character.isDigit(word.value().charAt(0))
        && (FieldNames.BUILT_IN.contains(word.value()) || file.syntax().showsField(word.value()))) {
      throw file.error(
          0,
          Problem.ambiguous(
              "where has the value "
                  + word.value()
                  + ", which is also the name of a field, and a field cannot be compared with another",
              "put it in single quotes if the text is meant"));
    }
  }

  /** Adds the columns that it tests. Null if every row fits. */
  static @Nullable RowFilter of(InputFile file, Query query, BoundColumns columns) {
    return !file.isFiltered() && query.filter() == null && query.context() == 0
        ? null
        : new RowFilter(file, columns, query, Query.whereOf(file));
  }

  private Operand operand(InputFile file, String field, Field.Ref ref) {
    BoundColumns.Bound bound = columns.of(Binder.find(file, ref), false);
    tested.add(bound);
    testsErrors |= bound.source() == BuiltInColumn.ERROR;
    return new Operand(field, bound.column(), bound.conversion());
  }

  void beforeDecoding(Batch batch) {
    batch.showsContext = context > 0;
    if (grep != null) {
      grep.grep(batch);
    }
  }

  void afterDecoding(InputFile file, Batch batch) {
    rows = rows.length < batch.size() ? new int[batch.size() + batch.size() / 4] : rows;
    // Working out a key may cut the batch short, so rows are listed only afterwards.
    for (BoundColumns.Bound bound : tested) {
      columns.fill(bound, file, batch);
    }
    int count = listSelected(batch);
    if (tests.length > 0) {
      for (RowPredicate test : tests) {
        count = test.keep(batch, rows, count);
      }
      if (context > 0 || (batch.keepsBadRecords() && !testsErrors)) {
        leaveOutOthers(batch, count, !testsErrors);
        count = listSelected(batch);
      }
    }
    count = context > 0 ? listWithContext(batch) : count;
    if (count < batch.size() && !keepsPlaces) {
      columns.keep(batch, rows, count);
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
