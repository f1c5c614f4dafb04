package dev.linewise.internal.column.value;

import dev.linewise.internal.column.number.Floating;
import dev.linewise.internal.column.number.Numbers;
import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/**
 * Numbers exactly, each at whatever scale it takes. The word of most is their value at {@link
 * Numbers#COMMON_SCALE}.
 */
public final class NumberVector extends NumericVector {
  /** In place of a scale: the value is in {@link #large}. */
  private static final int LARGE = Integer.MIN_VALUE;

  /** In place of a scale: the value has a name. */
  private static final int NAMED = LARGE + 1;

  /** So that a few odd values at the top of a batch do not end {@link #parseOthers}. */
  private static final int FREE_MISSES = 16;

  // The values that do not fit a word. Few columns have any, so these arrays are made late.
  private long[] unscaled = {};
  private int[] scales = {};
  private BigDecimal[] large = {};

  NumberVector(Schema.Field field, Conversion conversion) {
    super(field, conversion);
  }

  /**
   * Each entry's word, which is {@link #UNUSUAL} if it is null or does not fit the common scale.
   */
  public long[] common() {
    return words;
  }

  /** A value without a word, if it has too many digits for a long; else null. */
  public @Nullable BigDecimal large(int entry) {
    return scales[entry] == LARGE ? large[entry] : null;
  }

  /** The digits of any other value without a word, of which {@link #scale} follow the mark. */
  public long unscaled(int entry) {
    return unscaled[entry];
  }

  public int scale(int entry) {
    return scales[entry];
  }

  /** Whether a value without a word is NaN or an infinity, which only a {@code REAL} can be. */
  public boolean isNamed(int entry) {
    return scales[entry] == NAMED;
  }

  /** Any value. Its scale may be larger than it was written with. */
  public BigDecimal value(int entry) {
    if (words[entry] != UNUSUAL) {
      return BigDecimal.valueOf(words[entry], Numbers.COMMON_SCALE);
    }
    return scales[entry] == LARGE
        ? large[entry]
        : BigDecimal.valueOf(unscaled[entry], scales[entry]);
  }

  /** A value that came from text, with the digits that it was written with. */
  public BigDecimal asWritten(int entry) {
    read(entry, batch().bytes(), texts.starts[entry], texts.ends[entry]);
    return new BigDecimal(numbers.spelling());
  }

  /** Whether the last {@link #settle} failed on a text with two readings. */
  public boolean isAmbiguous() {
    return numbers.isAmbiguous();
  }

  @Override
  boolean parseUsual(byte[] bytes, int[] starts, int[] ends, int count) {
    return parseAtCommonScale(bytes, starts, ends, count);
  }

  /**
   * Doubles that were written in full have too many places for a word, and fill whole columns. The
   * loop gives up on a column that is mostly spelled otherwise, as with exponents.
   */
  @Override
  boolean parseOthers(byte[] bytes, int[] starts, int[] ends, int count) {
    Numbers parser = ownNotation;
    reserveScales();
    boolean all = true;
    int missed = 0;
    for (int i = 0; i < count; i++) {
      if (words[i] == UNUSUAL) {
        if (ends[i] - starts[i] > Numbers.COMMON_SCALE + 2
            && parser.parseLong(bytes, starts[i], ends[i])) {
          unscaled[i] = parser.unscaled();
          scales[i] = parser.scale();
          markConverted(i);
        } else if (starts[i] != ends[i] && ++missed > FREE_MISSES + i / 2) {
          return false;
        } else {
          all = false;
        }
      }
    }
    return all;
  }

  private void reserveScales() {
    if (scales.length < words.length) {
      unscaled = new long[words.length];
      scales = new int[words.length];
    }
  }

  @Override
  long parse(int entry, byte[] bytes, int from, int to) {
    if (type().kind() == Type.Kind.REAL && Floating.named(bytes, from, to) != null) {
      reserveScales();
      scales[entry] = NAMED;
      return UNUSUAL;
    }
    return super.parse(entry, bytes, from, to);
  }

  @Override
  boolean takeNumbers(long[] positions, int count) {
    long all = 0;
    for (int i = 0; i < count; i++) {
      all |= positions[i];
      words[i] = positions[i] * Numbers.COMMON_UNIT;
    }
    return all <= Long.MAX_VALUE / Numbers.COMMON_UNIT;
  }

  @Override
  long wordOf(int entry, boolean small) {
    if (small && numbers.scale() == Numbers.COMMON_SCALE) {
      return numbers.unscaled();
    }
    reserveScales();
    unscaled[entry] = numbers.unscaled();
    scales[entry] = small ? numbers.scale() : LARGE;
    if (!small) {
      large = large.length < words.length ? new BigDecimal[words.length] : large;
      large[entry] = numbers.value();
    }
    return UNUSUAL;
  }
}
