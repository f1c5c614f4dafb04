package dev.linewise.internal.column.time;

import dev.linewise.internal.bytes.Bytes;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Reads the usual patterns from bytes, many times faster than a formatter. It takes only what the
 * formatter of its {@link TimePattern} reads alike, and leaves every other text to that.
 */
final class SimplePattern implements TimeReader {
  private static final String MONTHS = "JanFebMarAprMayJunJulAugSepOctNovDec";

  /** The letters of the numbers that a time has, in the order of {@link #parts}. */
  private static final String PARTS = "yMdHmsS";

  private static final int YEAR = 0;
  private static final int MONTH = 1;
  private static final int DAY = 2;
  private static final int HOUR = 3;
  private static final int MINUTE = 4;
  private static final int SECOND = 5;
  private static final int FRACTION = 6;

  private static final int LATEST_OFFSET_HOUR = 17;

  private enum Action {
    LITERAL,
    NUMBER,
    FRACTION,
    MONTH_NAME,
    OFFSET,
    OPEN_SECTION,
    CLOSE_SECTION
  }

  /**
   * {@code value} is a literal's byte, a number's index in {@link #parts}, or what stands inside an
   * offset.
   */
  private record Step(Action action, int value, int fewestDigits, int mostDigits) {
    Step(Action action, int value) {
      this(action, value, 0, 0);
    }
  }

  private final Step[] steps;
  private final @Nullable LocalDate lastDay;
  private final TimeText text = new TimeText();
  private final int[] parts = new int[PARTS.length()];
  private @Nullable ZoneOffset offset;
  private ZoneOffset lastOffset = ZoneOffset.UTC;

  private SimplePattern(List<Step> steps, @Nullable LocalDate lastDay) {
    this.steps = steps.toArray(new Step[0]);
    this.lastDay = lastDay;
  }

  /**
   * Null for a pattern that is not simple. {@code lastDay} is null unless the pattern has no year.
   */
  static @Nullable SimplePattern of(String pattern, @Nullable LocalDate lastDay) {
    List<Step> steps = new ArrayList<>();
    Set<Character> letters = new HashSet<>();
    boolean quoted = false;
    for (int at = 0, end; at < pattern.length(); at = end) {
      char c = pattern.charAt(at);
      end = at + 1;
      if (c > '~' || Bytes.isDigit((byte) c) || pattern.startsWith("''", at)) {
        return null;
      }
      if (c == '\'') {
        quoted = !quoted;
      } else if (!quoted && (c == '[' || c == ']')) {
        steps.add(new Step(c == '[' ? Action.OPEN_SECTION : Action.CLOSE_SECTION, 0));
      } else if (quoted || !Character.isLetter(c)) {
        steps.add(new Step(Action.LITERAL, c));
      } else {
        while (end < pattern.length() && pattern.charAt(end) == c) {
          end++;
        }
        Step step =
            stepOf(pattern.substring(at, end), at > 0 && ".,".indexOf(pattern.charAt(at - 1)) >= 0);
        if (step == null || !letters.add(c == 'X' ? 'Z' : c)) {
          return null;
        }
        steps.add(step);
      }
    }
    boolean nested = pattern.matches(".*\\[[^\\]]*(\\[.*|$)");
    return nested ? null : new SimplePattern(steps, lastDay);
  }

  private static @Nullable Step stepOf(String letters, boolean afterMark) {
    int part = PARTS.indexOf(letters.charAt(0));
    return switch (letters) {
      case "yyyy", "MM", "dd", "HH", "mm", "ss" ->
          new Step(Action.NUMBER, part, letters.length(), letters.length());
      case "M", "d", "H" -> new Step(Action.NUMBER, part, 1, 2);
      case "MMM" -> new Step(Action.MONTH_NAME, part);
      case "Z", "XX" -> new Step(Action.OFFSET, 0);
      case "XXX" -> new Step(Action.OFFSET, ':');
      default ->
          part == FRACTION && afterMark
              ? new Step(Action.FRACTION, part, 1, letters.length())
              : null;
    };
  }

  @Override
  public boolean read(byte[] bytes, int from, int to, Reading out) {
    text.open(bytes, from, to);
    Arrays.fill(parts, TimeText.NONE);
    offset = null;
    for (int i = 0; i < steps.length; i++) {
      if (!take(steps[i])) {
        // A section is surely absent only where the text has ended, or has a digit for its first
        // mark.
        boolean absent =
            i > 0
                && steps[i - 1].action == Action.OPEN_SECTION
                && steps[i].action == Action.LITERAL
                && (text.at == to || text.isAtDigit());
        if (!absent) {
          return false;
        }
        while (steps[i].action != Action.CLOSE_SECTION) {
          i++;
        }
      }
    }
    return text.at == to && resolve(out);
  }

  private boolean take(Step step) {
    return switch (step.action) {
      case LITERAL -> text.take(step.value);
      case NUMBER -> keep(step, text.number(step.fewestDigits, step.mostDigits));
      case FRACTION -> keep(step, text.nanos(step.mostDigits));
      case MONTH_NAME -> keep(step, month());
      case OFFSET -> takeOffset(step.value);
      case OPEN_SECTION, CLOSE_SECTION -> true;
    };
  }

  /** A number of no fixed length must end where its digits do. */
  private boolean keep(Step step, int number) {
    parts[step.value] = number;
    return number >= 0 && (step.fewestDigits == step.mostDigits || !text.isAtDigit());
  }

  private int month() {
    byte[] bytes = text.bytes;
    int at = text.at;
    for (int i = 0; i < MONTHS.length() && at + 3 <= text.end; i += 3) {
      if (bytes[at] == MONTHS.charAt(i)
          && bytes[at + 1] == MONTHS.charAt(i + 1)
          && bytes[at + 2] == MONTHS.charAt(i + 2)) {
        text.at += 3;
        return i / 3 + 1;
      }
    }
    return TimeText.NONE;
  }

  private boolean takeOffset(int separator) {
    int sign = text.take('+') ? 1 : text.take('-') ? -1 : 0;
    int hours = text.number(2, 2);
    int minutes = separator == 0 || text.take(separator) ? text.number(2, 2) : TimeText.NONE;
    if (sign == 0 || (hours | minutes) < 0 || hours > LATEST_OFFSET_HOUR || minutes > 59) {
      return false;
    }
    int seconds = sign * (hours * 60 + minutes) * 60;
    lastOffset =
        lastOffset.getTotalSeconds() == seconds ? lastOffset : ZoneOffset.ofTotalSeconds(seconds);
    offset = lastOffset;
    return true;
  }

  private boolean resolve(Reading out) {
    boolean dated =
        lastDay != null
            ? out.setDateUpTo(lastDay, parts[MONTH], parts[DAY])
            : parts[YEAR] > 0 && out.setDate(parts[YEAR], parts[MONTH], parts[DAY]);
    out.zone = offset;
    if (parts[HOUR] < 0) {
      return dated && (parts[MINUTE] & parts[SECOND] & parts[FRACTION]) < 0;
    }
    return dated
        && (parts[SECOND] >= 0 || parts[FRACTION] < 0)
        && out.setTime(
            parts[HOUR], parts[MINUTE], Math.max(0, parts[SECOND]), Math.max(0, parts[FRACTION]));
  }
}
