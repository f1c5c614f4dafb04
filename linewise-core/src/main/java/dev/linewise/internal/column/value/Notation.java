package dev.linewise.internal.column.value;

import dev.linewise.ReadOptions;
import dev.linewise.internal.column.number.NumberNotation;
import dev.linewise.internal.column.number.NumberOptions;
import dev.linewise.internal.column.time.TimeNotation;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How one field's values are written: what the options say, and what its file's top has shown.
 *
 * @param onlyNumbers whether the sample shows that the field holds nothing else
 * @param hasCodes whether the sample shows digits that start with a zero, as postal codes do
 * @param truths null for the usual words
 */
public record Notation(
    NumberNotation numbers,
    NumberOptions numberOptions,
    boolean onlyNumbers,
    boolean hasCodes,
    TimeNotation times,
    @Nullable Truths truths) {
  /** The exact texts that a contract takes for true and for false. */
  public record Truths(List<String> yes, List<String> no) {}

  public static Notation of(ReadOptions options) {
    return new Notation(
        NumberNotation.of(options),
        NumberOptions.of(options),
        false,
        false,
        TimeNotation.of(options),
        null);
  }

  public Notation sampled(NumberNotation shown, boolean holdsOnlyNumbers, boolean holdsCodes) {
    return new Notation(shown, numberOptions, holdsOnlyNumbers, holdsCodes, times, truths);
  }
}
