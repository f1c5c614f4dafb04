package dev.linewise.internal.query.filter;

import dev.linewise.internal.column.Batch;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** A {@link Filter} bound to the columns of a batch. One thread uses it at a time. */
public interface RowPredicate {
  /**
   * Moves the rows that fit to the front of the first {@code count}, in order, and returns how many
   * they are. It rejects a row whose value cannot be compared.
   */
  int keep(Batch batch, int[] rows, int count);

  /**
   * How many of the listed rows are still in the batch. A fatal problem that an earlier condition
   * found has cut off the others.
   */
  static int stillIn(Batch batch, int[] rows, int count) {
    int left = count;
    while (left > 0 && rows[left - 1] >= batch.size()) {
      left--;
    }
    return left;
  }

  /** {@code operands} finds each field by its name. */
  static RowPredicate of(Filter filter, Function<String, Operand> operands) {
    if (filter instanceof Filter.All all) {
      return new Junctions.All(of(all.parts(), operands));
    }
    if (filter instanceof Filter.Any any) {
      return new Junctions.Any(of(any.parts(), operands));
    }
    Operand operand = operands.apply(((Filter.Condition) filter).field());
    if (filter instanceof Filter.Numeric numeric) {
      return ArrayRefusal.around(
          new NumberComparison(numeric, operand), operand, numeric.value().toString());
    }
    if (filter instanceof Filter.Text text) {
      return ArrayRefusal.around(
          new TextPredicate.Comparison(text, operand.column()), operand, text.value());
    }
    if (filter instanceof Filter.Word word) {
      return ArrayRefusal.around(BareValues.bind(word, operand), operand, word.value());
    }
    if (filter instanceof Filter.Search search) {
      return new TextPredicate.Search(search, operand.column());
    }
    return new TextPredicate.Missing((Filter.Missing) filter, operand.column());
  }

  /**
   * Keeps every row, once each condition has tested it. So it finds every value that cannot be
   * compared.
   */
  static RowPredicate testingAll(Filter filter, Function<String, Operand> operands) {
    return new Junctions.Each(of(Filter.conditionsOf(filter), operands));
  }

  private static List<RowPredicate> of(
      List<? extends Filter> parts, Function<String, Operand> operands) {
    List<RowPredicate> predicates = new ArrayList<>();
    for (Filter part : parts) {
      predicates.add(of(part, operands));
    }
    return predicates;
  }
}
