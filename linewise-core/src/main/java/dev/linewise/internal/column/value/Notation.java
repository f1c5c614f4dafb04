package dev.linewise.internal.column.value;

import dev.linewise.ReadOptions;
import dev.linewise.internal.column.number.NumberNotation;
import dev.linewise.internal.column.number.NumberOptions;
import dev.linewise.internal.column.time.TimeNotation;

/**
 * How one field's values are written: what the options say, and what its file's top has shown.
 *
 * @param onlyNumbers whether the sample shows that the field holds nothing else
 * @param hasCodes whether the sample shows digits that start with a zero, as postal codes do
 */
public record Notation(
    NumberNotation numbers,
    NumberOptions numberOptions,
    boolean onlyNumbers,
    boolean hasCodes,
    TimeNotation times) {
  public static Notation of(ReadOptions options) {
    return new Notation(
        NumberNotation.of(options),
        NumberOptions.of(options),
        false,
        false,
        TimeNotation.of(options));
  }

  public Notation sampled(NumberNotation shown, boolean holdsOnlyNumbers, boolean holdsCodes) {
    return new Notation(shown, numberOptions, holdsOnlyNumbers, holdsCodes, times);
  }
}
