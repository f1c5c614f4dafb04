package dev.linewise.internal.query.filter;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.linewise.Option;
import dev.linewise.ReadOptions;
import dev.linewise.UsageException;
import dev.linewise.internal.bytes.Bytes;
import dev.linewise.internal.column.time.Reading;
import dev.linewise.internal.column.time.TimeNotation;
import dev.linewise.internal.column.time.TimeParser;
import dev.linewise.internal.problem.Texts;
import org.jspecify.annotations.Nullable;

/** What a value without quotes means, if it is no number. */
public final class BareValues {
  private BareValues() {}

  /**
   * Throws {@link UsageException} for a value of {@code where} that is asked for an order, and has
   * none.
   */
  public static void check(ReadOptions options) {
    String where = options.text(Option.WHERE);
    for (Filter.Condition condition :
        Filter.conditionsOf(where == null ? null : Filter.parse(where))) {
      if (condition instanceof Filter.Word word) {
        timeOf(word, TimeNotation.of(options));
      }
    }
  }

  /** Whether a condition takes times as their clocks show them, unless {@code time-zone} is set. */
  public static boolean comparesClocks(Filter.Condition condition, ReadOptions options) {
    Reading time =
        condition instanceof Filter.Word word ? timeOf(word, TimeNotation.of(options)) : null;
    return time != null && time.zone == null;
  }

  static RowPredicate bind(Filter.Word word, Operand operand) {
    // A contract says how cells are written, and not how the filter is.
    Reading time = timeOf(word, operand.conversion().notation().times().declaring(null));
    if (time != null) {
      return new TimeComparison(word.op(), operand, time);
    }
    RowPredicate asText =
        new TextPredicate.Comparison(
            new Filter.Text(word.field(), word.op(), word.value()), operand.column());
    // A column that holds such codes shows that the digits without their zero are another code.
    return isCode(word) && !operand.conversion().notation().hasCodes()
        ? new CodeComparison(word, operand, asText)
        : asText;
  }

  /** Null if the value is text. */
  private static @Nullable Reading timeOf(Filter.Word word, TimeNotation notation) {
    TimeParser times = new TimeParser(notation, true);
    byte[] text = word.value().getBytes(UTF_8);
    if (!isCode(word) && times.readTimestamp(Bytes.padded(text), 0, text.length)) {
      return times.reading;
    }
    if (word.op().needsOrder()) {
      throw new UsageException(
          "where has "
              + Texts.quoted(word.value())
              + " after "
              + word.op().symbol
              + ", which is neither a number nor a time such as 2027-01-31T10:00; put it in single quotes to compare text. A field cannot be compared with another");
    }
    return null;
  }

  private static boolean isCode(Filter.Word word) {
    return word.value().matches("0\\d+");
  }
}
