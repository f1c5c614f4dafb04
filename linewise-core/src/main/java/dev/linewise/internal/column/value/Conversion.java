package dev.linewise.internal.column.value;

import dev.linewise.internal.column.MissingValues;
import dev.linewise.internal.column.number.Numbers;
import dev.linewise.internal.column.time.TimeParser;
import java.time.ZoneId;

/**
 * All that turns the texts of one field into values.
 *
 * @param zone the zone of timestamps that name none, unless the notation has one
 */
public record Conversion(
    Notation notation, MissingValues missing, ZoneId zone, ConversionPolicy policy) {
  public Numbers newNumberParser() {
    return new Numbers(notation.numbers(), notation.numberOptions());
  }

  public TimeParser newTimeParser() {
    return new TimeParser(notation.times(), policy.takesRareTimeForms());
  }
}
