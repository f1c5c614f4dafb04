package dev.linewise.spark.internal.port;

import dev.linewise.internal.bytes.Bytes;
import dev.linewise.internal.column.inference.Candidates;
import dev.linewise.internal.column.inference.InferenceRules;
import dev.linewise.internal.column.number.Floating;
import dev.linewise.internal.column.value.BooleanVector;
import dev.linewise.internal.column.value.ConversionPolicy;
import dev.linewise.internal.column.value.Type;
import dev.linewise.internal.problem.Problem;
import dev.linewise.internal.problem.Texts;
import java.math.RoundingMode;
import org.jspecify.annotations.Nullable;

/**
 * How one of Spark's readers takes values. A text is converted only if Spark surely gives it the
 * same value. Any other is refused, and so its record goes to Spark's parser.
 */
public abstract sealed class SparkValues implements ConversionPolicy, InferenceRules
    permits CsvCells, JsonValues, XmlValues {
  private static final long serialVersionUID = 1;

  /** Says nothing, so that the reason is Spark's if the record turns out bad. */
  static final Problem UNSURE = Problem.malformed("");

  /** Whether space around a value is ignored. */
  boolean isLenient() {
    return false;
  }

  /** Whether inference passes over a text, as it does over an empty one. */
  boolean meansNull(byte[] bytes, int start, int end) {
    return false;
  }

  /** Whether Spark's inference may leave out a record that has this text. */
  boolean mayBePassedOver(String text) {
    return false;
  }

  /** Whether a double may have any of its names, such as {@code inf}. */
  boolean knowsAllNames() {
    return false;
  }

  @Override
  public final boolean keepsLastRepeat() {
    return true;
  }

  @Override
  public final RoundingMode rounding() {
    return RoundingMode.HALF_UP;
  }

  @Override
  public final boolean takesRareTimeForms() {
    return false;
  }

  @Override
  public final @Nullable Problem refusal(Type type, byte[] bytes, int start, int end) {
    int from = Bytes.skipSpace(bytes, start, end);
    int to = Bytes.trimSpace(bytes, from, end);
    String complaint =
        to - from < end - start && !isLenient()
            ? "has space around it"
            : from == to ? null : misspelling(type, bytes, from, to);
    return complaint == null ? null : unfit(bytes, start, end, complaint);
  }

  @Override
  public final Candidates newCandidates() {
    return new SparkCandidates(this);
  }

  @Override
  public final ConversionPolicy policy() {
    return this;
  }

  @Override
  public final boolean makesMaps(boolean insideArray) {
    return false;
  }

  /** Spark's options are the only remedies, and so it has no advice. */
  static Problem unfit(byte[] bytes, int start, int end, String complaint) {
    return Problem.of(
        Problem.Rule.TYPE, Texts.quoted(Bytes.string(bytes, start, end)) + " " + complaint, "");
  }

  /**
   * Whether a text with no space around it may be a double. Spark's names for them are options, but
   * NaN is always one.
   */
  final boolean spellsDouble(byte[] bytes, int from, int to) {
    return Bytes.holdsOnlyDigitsAnd("+-.eE", bytes, from, to)
        || (knowsAllNames()
            ? Floating.named(bytes, from, to) != null
            : Bytes.string(bytes, from, to).equals("NaN"));
  }

  private @Nullable String misspelling(Type type, byte[] bytes, int from, int to) {
    boolean numeric = Bytes.holdsOnlyDigitsAnd("+-.,eE", bytes, from, to);
    return switch (type.kind()) {
      case TINYINT, SMALLINT, INT, BIGINT ->
          Bytes.holdsOnlyDigitsAnd("+-", bytes, from, to)
              ? null
              : numeric ? "is not written as an integer" : "is not a number";
      case FLOAT, DOUBLE ->
          spellsDouble(bytes, from, to)
              ? null
              : numeric ? "has its digits in groups" : "is not a number";
      case DECIMAL -> numeric ? null : "is not a number";
      case BOOLEAN ->
          BooleanVector.truth(bytes, from, to) >= 0 ? null : "is neither true nor false";
      default -> null;
    };
  }
}
