package dev.linewise.internal.column.value;

import dev.linewise.internal.bytes.Bytes;
import dev.linewise.internal.column.Batch;
import dev.linewise.internal.column.Column;
import dev.linewise.internal.column.number.Numbers;
import dev.linewise.internal.column.number.ShortNumbers;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A column's numbers exactly, each at whatever scale it takes. The next batch reuses it. */
public final class NumberVector {
  /** In place of a scale: the row has no value. */
  private static final int NONE = Integer.MIN_VALUE;

  /** In place of a scale: the value is in {@link #large}, at the index in {@link #unscaled}. */
  private static final int LARGE = NONE + 1;

  private final List<BigDecimal> large = new ArrayList<>();

  /** A value at the common scale, or {@link Numbers#UNCOMMON} to look in the other arrays. */
  private long[] common = {};

  private final ShortNumbers shortNumbers = new ShortNumbers();
  private boolean allCommon;
  private long[] unscaled = {};
  private int[] scales = {};

  /** Rejects the records whose value is no number. */
  public void load(Batch batch, Column column, Numbers numbers) {
    int size = batch.size();
    if (size > common.length) {
      common = new long[size + size / 4];
    }
    large.clear();
    allCommon = true;
    if (column.numeric) {
      for (int i = 0; i < size; i++) {
        setUncommon(i, column.numbers[i], 0);
      }
      return;
    }
    byte[] bytes = batch.bytes();
    int[] starts = column.starts;
    int[] ends = column.ends;
    long[] values = common;
    boolean dense = batch.selectedCount() == size;
    for (int i = 0; i < size; ) {
      i = dense ? shortNumbers.parse(numbers, bytes, starts, ends, i, size, values) : i;
      // A column that has one other value mostly has many, so the stretch that is parsed one by one
      // grows.
      for (int end = Math.min(size, ShortNumbers.chunkEnd(2 * i)); i < end; i++) {
        boolean filled = batch.isSelected(i) && starts[i] != ends[i];
        values[i] = filled ? numbers.parseCommon(bytes, starts[i], ends[i]) : Numbers.UNCOMMON;
        if (!filled) {
          setUncommon(i, 0, NONE);
        } else if (values[i] == Numbers.UNCOMMON
            && !parseAny(batch, i, starts[i], ends[i], numbers)) {
          size = batch.size();
          end = Math.min(end, size);
        }
      }
    }
    // A bad value takes the earlier rows of its record with it.
    for (int i = batch.nextRejected(0); i < size; i = batch.nextRejected(i + 1)) {
      setUncommon(i, 0, NONE);
    }
  }

  /**
   * Each row's value at {@link Numbers#COMMON_SCALE}, or {@link Numbers#UNCOMMON} if it is null or
   * does not fit that.
   */
  public long[] common() {
    return common;
  }

  /** Whether every row has a value at the common scale. */
  public boolean areAllCommon() {
    return allCommon;
  }

  /** Of a row that is not common: whether it has no value. */
  public boolean isNull(int row) {
    return scales[row] == NONE;
  }

  /** Of a row that is not common: its value, if that has too many digits for a long; else null. */
  public @Nullable BigDecimal large(int row) {
    return scales[row] == LARGE ? large.get((int) unscaled[row]) : null;
  }

  /** Of any other row: its digits, of which {@link #scale} follow the mark. */
  public long unscaled(int row) {
    return unscaled[row];
  }

  public int scale(int row) {
    return scales[row];
  }

  private boolean parseAny(Batch batch, int row, int start, int end, Numbers numbers) {
    Numbers.Kind kind = numbers.parse(batch.bytes(), start, end);
    if (kind == Numbers.Kind.SMALL && numbers.scale() == Numbers.COMMON_SCALE) {
      common[row] = numbers.unscaled();
    } else if (kind == Numbers.Kind.SMALL) {
      setUncommon(row, numbers.unscaled(), numbers.scale());
    } else if (kind == Numbers.Kind.LARGE) {
      setUncommon(row, large.size(), LARGE);
      large.add(numbers.value());
    } else {
      setUncommon(row, 0, NONE);
    }
    if (kind == Numbers.Kind.INVALID) {
      String reason = numbers.reason(Bytes.string(batch.bytes(), start, end));
      if (numbers.isAmbiguous()) {
        batch.fail(row, reason);
      } else {
        batch.reject(row, reason);
      }
    }
    return kind != Numbers.Kind.INVALID;
  }

  private void setUncommon(int row, long digits, int scale) {
    if (scales.length < common.length) {
      unscaled = new long[common.length];
      scales = new int[common.length];
    }
    allCommon = false;
    common[row] = Numbers.UNCOMMON;
    unscaled[row] = digits;
    scales[row] = scale;
  }
}
