package dev.linewise.internal.column.number;

import dev.linewise.Option;
import dev.linewise.ReadOptions;
import org.jspecify.annotations.Nullable;

/**
 * What the options allow in a number, beside its {@link NumberNotation}.
 *
 * @param unit a text to drop before or after it; null if there is none
 * @param accounting whether brackets around it, or a minus after it, make it negative
 * @param indianGroups whether its digits may be grouped as in {@code 1,28,205}
 * @param anyUnit whether any text before or after it is dropped
 * @param group the only text that groups digits, or none if it is empty; null for all the usual
 *     ones
 * @param whole whether it may have no fraction and no exponent
 */
public record NumberOptions(
    @Nullable String unit,
    boolean accounting,
    boolean indianGroups,
    boolean anyUnit,
    @Nullable String group,
    boolean whole) {
  public static final NumberOptions NONE = new NumberOptions(null, false, false);

  NumberOptions(@Nullable String unit, boolean accounting, boolean indianGroups) {
    this(unit, accounting, indianGroups, false, null, false);
  }

  public static NumberOptions of(ReadOptions options) {
    return new NumberOptions(
        options.text(Option.UNIT),
        options.isTrue(Option.ACCOUNTING),
        options.isSet(Option.DECIMAL));
  }

  boolean allowsAffixes() {
    return unit != null || accounting || anyUnit;
  }
}
