package dev.linewise.internal.column.value;

import static java.util.Objects.requireNonNull;

import dev.linewise.internal.bytes.Bytes;
import dev.linewise.internal.column.Batch;
import dev.linewise.internal.column.Column;
import dev.linewise.internal.problem.Problem;
import dev.linewise.internal.problem.Texts;
import java.util.Arrays;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Values that are parsed from text, each into 64 bits. Space around one is ignored, and an empty
 * one is null.
 *
 * <p>Each type has a tight loop over a whole column for its usual spelling, and one plain routine
 * for any other text. {@link #load} runs both. A reader that looks at only some rows calls {@link
 * #open}, and then {@link #settle} for each of those.
 */
public abstract sealed class ParsedVector extends ScalarVector
    permits BooleanVector, NumericVector, TimeVector {
  /**
   * In place of a word: the entry is not in the usual spelling, or its value does not fit a word.
   */
  public static final long UNUSUAL = Long.MIN_VALUE;

  // What has become of an entry whose word is UNUSUAL.
  private static final byte UNSETTLED = 0;
  private static final byte NULL = 1;
  private static final byte VALUE = 2;

  long[] words = {};
  Column texts = new Column();
  private byte[] states = {};
  private boolean allUsual;
  private @Nullable Supplier<Problem> failure;

  ParsedVector(Schema.Field field, Conversion conversion) {
    super(field, conversion);
  }

  /**
   * Sets the word of each slice, which may be empty or missing; false if any is {@link #UNUSUAL}.
   */
  abstract boolean parseUsual(byte[] bytes, int[] starts, int[] ends, int count);

  /**
   * The word of a text that is not empty and has no space around it, or what {@link #unfit}
   * returns.
   */
  abstract long parse(int entry, byte[] bytes, int from, int to);

  /**
   * A second tight loop, over the entries that are {@link #UNUSUAL}. It {@link #markConverted
   * marks} those that it takes, and returns whether that is all of them.
   */
  boolean parseOthers(byte[] bytes, int[] starts, int[] ends, int count) {
    return false;
  }

  final void markConverted(int entry) {
    states[entry] = VALUE;
  }

  /** Sets the words from positions without spelling them; false if this type cannot. */
  boolean takeNumbers(long[] numbers, int count) {
    return false;
  }

  /**
   * Converts the usual values of a column, unless so few rows will be read that it does not pay.
   */
  public final void open(Batch batch, Column column, int rowsToRead) {
    begin(batch, batch.size(), null);
    if (!openNumbers(column)) {
      openTexts(textsOf(column), rowsToRead > count() / 4);
    }
  }

  /**
   * Converts an entry, unless that is done. If its text is no value of the type, returns false and
   * leaves a {@link #problem}.
   */
  public final boolean settle(int entry) {
    return words[entry] != UNUSUAL || states[entry] != UNSETTLED || convert(entry);
  }

  /** Why the last {@link #settle} failed. Ask before the next one. */
  public final Problem problem() {
    return requireNonNull(failure).get();
  }

  @Override
  public final boolean isNull(int entry) {
    return words[entry] == UNUSUAL && states[entry] != VALUE;
  }

  @Override
  public final void setNull(int entry) {
    leaveUsual();
    words[entry] = UNUSUAL;
    states[entry] = NULL;
  }

  /** An integer, the digits of a decimal, days or microseconds since 1970, or 0 or 1. */
  public final long getLong(int entry) {
    return words[entry];
  }

  /**
   * The first entry from this one on whose word is not within these bounds; the count if there is
   * none.
   */
  public final int nextOutside(int from, long lowest, long highest) {
    long[] values = words;
    int count = count();
    for (int i = from; i < count; i++) {
      if (values[i] < lowest || values[i] > highest) {
        return i;
      }
    }
    return count;
  }

  /** Whether no entry is {@link #UNUSUAL}. */
  public final boolean areAllUsual() {
    return allUsual;
  }

  /** An entry's text without the space around it, for a message. */
  public final String text(int entry) {
    return Bytes.string(batch().bytes(), texts.starts[entry], texts.ends[entry]).strip();
  }

  @Override
  final void loadColumn(Column column) {
    if (!openNumbers(column)) {
      super.loadColumn(column);
    }
  }

  @Override
  final void take(Column slices) {
    openTexts(slices, true);
    boolean done = allUsual || parseOthers(batch().bytes(), slices.starts, slices.ends, count());
    for (int entry = 0; !done && entry < count(); entry++) {
      if (words[entry] == UNUSUAL && isWanted(entry) && !settle(entry)) {
        refuse(entry, problem());
      }
    }
  }

  /**
   * For {@link #parse} to return. The problem is made only if it is asked for, as most never are.
   */
  final long unfit(Supplier<Problem> why) {
    failure = why;
    return UNUSUAL;
  }

  /** For {@link #parse} to return: the entry's text in quotes, and then a complaint. */
  final long unfit(int entry, Problem.Rule rule, String complaint, String advice) {
    return unfit(() -> Problem.of(rule, Texts.quoted(text(entry)) + " " + complaint, advice));
  }

  private boolean openNumbers(Column column) {
    reserve();
    allUsual = column.numeric && takeNumbers(column.numbers, count());
    return allUsual;
  }

  private void openTexts(Column slices, boolean parsesUsual) {
    reserve();
    texts = slices;
    allUsual = true;
    if (!parsesUsual) {
      Arrays.fill(words, 0, count(), UNUSUAL);
    }
    if (!parsesUsual || !parseUsual(batch().bytes(), slices.starts, slices.ends, count())) {
      leaveUsual();
    }
  }

  private void reserve() {
    if (words.length < count()) {
      words = new long[count() + count() / 4];
    }
  }

  private void leaveUsual() {
    if (allUsual) {
      allUsual = false;
      states = states.length < words.length ? new byte[words.length] : states;
      Arrays.fill(states, 0, count(), UNSETTLED);
    }
  }

  private boolean convert(int entry) {
    byte[] bytes = batch().bytes();
    int start = texts.starts[entry];
    int end = texts.ends[entry];
    Problem refusal = start == end ? null : conversion.policy().refusal(type(), bytes, start, end);
    failure = refusal == null ? null : () -> refusal;
    int from = Bytes.skipSpace(bytes, start, end);
    if (refusal == null && from < end) {
      words[entry] = parse(entry, bytes, from, Bytes.trimSpace(bytes, from, end));
    }
    states[entry] = failure != null ? UNSETTLED : from < end ? VALUE : NULL;
    return failure == null;
  }
}
