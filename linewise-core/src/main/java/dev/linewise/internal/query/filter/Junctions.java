package dev.linewise.internal.query.filter;

import dev.linewise.internal.column.Batch;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;

/**
 * Conditions taken together. Under {@code and} and {@code or}, each part sees only the rows that
 * those before it left open.
 */
final class Junctions {
  private Junctions() {}

  record All(List<RowPredicate> parts) implements RowPredicate {
    @Override
    public int keep(Batch batch, int[] rows, int count) {
      int kept = count;
      for (RowPredicate part : parts) {
        kept = part.keep(batch, rows, kept);
      }
      return kept;
    }
  }

  static final class Any implements RowPredicate {
    private final List<RowPredicate> parts;
    private final BitSet fit = new BitSet();
    private int[] open = {};

    Any(List<RowPredicate> parts) {
      this.parts = parts;
    }

    @Override
    public int keep(Batch batch, int[] rows, int count) {
      open = open.length < count ? new int[rows.length] : open;
      fit.clear();
      for (RowPredicate part : parts) {
        int left = 0;
        for (int i = 0; i < count; i++) {
          open[left] = rows[i];
          left += fit.get(rows[i]) ? 0 : 1;
        }
        for (int i = part.keep(batch, open, left) - 1; i >= 0; i--) {
          fit.set(open[i]);
        }
      }
      int kept = 0;
      for (int row = fit.nextSetBit(0); row >= 0; row = fit.nextSetBit(row + 1)) {
        rows[kept++] = row;
      }
      return kept;
    }
  }

  /** Every part sees every row, and none takes a row out. */
  record Each(List<RowPredicate> parts) implements RowPredicate {
    @Override
    public int keep(Batch batch, int[] rows, int count) {
      for (RowPredicate part : parts) {
        part.keep(batch, Arrays.copyOf(rows, count), count);
      }
      return count;
    }
  }
}
