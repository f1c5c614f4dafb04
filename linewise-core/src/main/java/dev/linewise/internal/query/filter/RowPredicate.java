package dev.linewise.internal.query.filter;

import dev.linewise.Option;
import dev.linewise.ReadOptions;
import dev.linewise.internal.column.Batch;
import dev.linewise.internal.column.Column;
import dev.linewise.internal.column.number.Numbers;
import java.util.ArrayList;
import java.util.List;

/** A {@link Filter} bound to the columns of a batch. One thread uses it at a time. */
public interface RowPredicate {
  /** Where a filter finds its fields. */
  interface Columns {
    /** The column that holds this field, in every batch. */
    Column column(String field);

    Numbers numbers(String field);

    ReadOptions options();
  }

  /**
   * Moves the rows that fit to the front of the first {@code count}, in order, and returns how many
   * they are. It rejects a row whose value cannot be compared.
   */
  int keep(Batch batch, int[] rows, int count);

  static RowPredicate of(Filter filter, Columns columns) {
    if (filter instanceof Filter.All all) {
      return new Junctions.All(of(all.parts(), columns));
    }
    if (filter instanceof Filter.Any any) {
      return new Junctions.Any(of(any.parts(), columns));
    }
    Column column = columns.column(((Filter.Condition) filter).field());
    if (filter instanceof Filter.Numeric numeric) {
      RowPredicate test = new NumberComparison(numeric, column, columns.numbers(numeric.field()));
      return ArrayRefusal.around(test, numeric.field(), numeric.value().toString(), column);
    }
    if (filter instanceof Filter.Text text) {
      RowPredicate test = new TextPredicate.Comparison(text, column);
      return ArrayRefusal.around(test, text.field(), text.value(), column);
    }
    if (filter instanceof Filter.Word word) {
      ReadOptions options = columns.options();
      boolean dated = options.isSet(Option.DATE_FORMAT) || options.isSet(Option.TIMESTAMP_FORMAT);
      RowPredicate byTime = dated ? TimeComparison.of(word, column, options) : null;
      return byTime != null
          ? byTime
          : of(new Filter.Text(word.field(), word.op(), word.value()), columns);
    }
    if (filter instanceof Filter.Search search) {
      return new TextPredicate.Search(search, column);
    }
    return new TextPredicate.Missing((Filter.Missing) filter, column);
  }

  private static List<RowPredicate> of(List<Filter> parts, Columns columns) {
    List<RowPredicate> tests = new ArrayList<>();
    for (Filter part : parts) {
      tests.add(of(part, columns));
    }
    return tests;
  }
}
