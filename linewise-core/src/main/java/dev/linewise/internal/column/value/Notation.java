package dev.linewise.internal.column.value;

import dev.linewise.Option;
import dev.linewise.ReadOptions;
import dev.linewise.internal.column.number.NumberNotation;
import org.jspecify.annotations.Nullable;

/**
 * How one field's values are written: what the options say, and what its file's top has shown.
 *
 * @param onlyNumbers whether the sample shows that the field holds nothing else
 * @param dateFormat null for ISO 8601
 * @param timestampFormat null for ISO 8601
 */
public record Notation(
    NumberNotation numbers,
    boolean onlyNumbers,
    @Nullable String dateFormat,
    @Nullable String timestampFormat) {
  public static Notation of(ReadOptions options) {
    return new Notation(
        NumberNotation.of(options),
        false,
        options.text(Option.DATE_FORMAT),
        options.text(Option.TIMESTAMP_FORMAT));
  }

  public Notation withNumbers(NumberNotation sampled, boolean holdsOnlyNumbers) {
    return new Notation(sampled, holdsOnlyNumbers, dateFormat, timestampFormat);
  }
}
