package dev.linewise.internal.query.filter;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.linewise.Option;
import dev.linewise.internal.bytes.Bytes;
import dev.linewise.internal.bytes.Literal;
import dev.linewise.internal.column.Batch;
import dev.linewise.internal.column.Column;
import java.util.Arrays;

/** Tests a column's values as text. A position is its digits. */
abstract class TextPredicate implements RowPredicate {
  private final Column column;
  private final boolean missingFits;

  private TextPredicate(Column column, boolean missingFits) {
    this.column = column;
    this.missingFits = missingFits;
  }

  /** Tests a slice of a padded array, which is not empty. */
  abstract boolean fits(byte[] bytes, int start, int end, Batch batch, int row);

  @Override
  public int keep(Batch batch, int[] rows, int count) {
    int kept = 0;
    for (int i = 0; i < count; i++) {
      int row = rows[i];
      rows[kept] = row;
      kept += (column.numeric ? digitsFit(batch, row) : sliceFits(batch, row)) ? 1 : 0;
    }
    return kept;
  }

  private boolean sliceFits(Batch batch, int row) {
    int start = column.starts[row];
    int end = column.ends[row];
    return start == end ? missingFits : fits(batch.bytes(), start, end, batch, row);
  }

  private boolean digitsFit(Batch batch, int row) {
    byte[] digits = Long.toString(column.numbers[row]).getBytes(UTF_8);
    return fits(Bytes.padded(digits), 0, digits.length, batch, row);
  }

  static final class Comparison extends TextPredicate {
    private final Filter.Op op;
    private final byte[] value;
    private final Literal literal;

    Comparison(Filter.Text condition, Column column) {
      super(column, false);
      op = condition.op();
      value = condition.value().getBytes(UTF_8);
      literal = new Literal(value, false);
    }

    @Override
    boolean fits(byte[] bytes, int start, int end, Batch batch, int row) {
      if (op.needsOrder()) {
        return op.holds(Arrays.compareUnsigned(bytes, start, end, value, 0, value.length));
      }
      boolean equal = end - start == value.length && literal.starts(bytes, start, end);
      return equal == (op == Filter.Op.EQUAL);
    }
  }

  static final class Search extends TextPredicate {
    private final RegexSearch search;
    private final boolean wanted;

    // The rows that explode makes share their record's values, which are searched once.
    private int lastStart;
    private int lastEnd;
    private boolean lastFits;

    Search(Filter.Search condition, Column column) {
      super(column, false);
      search = new RegexSearch(Option.WHERE, condition.regex());
      wanted = condition.found();
    }

    @Override
    public int keep(Batch batch, int[] rows, int count) {
      lastStart = lastEnd;
      return super.keep(batch, rows, count);
    }

    @Override
    boolean fits(byte[] bytes, int start, int end, Batch batch, int row) {
      if (start != lastStart || end != lastEnd || bytes != batch.bytes()) {
        lastStart = start;
        lastEnd = end;
        lastFits = search.isIn(bytes, start, end, batch, row) == wanted;
      }
      return lastFits;
    }
  }

  static final class Missing extends TextPredicate {
    private final boolean missing;

    Missing(Filter.Missing condition, Column column) {
      super(column, condition.missing());
      missing = condition.missing();
    }

    @Override
    boolean fits(byte[] bytes, int start, int end, Batch batch, int row) {
      return !missing;
    }
  }
}
