package dev.linewise.internal.query.filter;

import java.io.Serializable;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A condition on a row's fields: what {@code where} says, or what an engine pushes down. An empty
 * value is missing, and fits no comparison. The parts of a filter run left to right and stop early.
 */
public sealed interface Filter extends Serializable {

  /** How a value must compare with another. */
  enum Op {
    EQUAL("="),
    NOT_EQUAL("!="),
    LESS("<"),
    AT_MOST("<="),
    GREATER(">"),
    AT_LEAST(">=");

    final String symbol;

    Op(String symbol) {
      this.symbol = symbol;
    }

    /** Whether it holds for the result of a {@code compareTo}. */
    boolean holds(int order) {
      return switch (this) {
        case EQUAL -> order == 0;
        case NOT_EQUAL -> order != 0;
        case LESS -> order < 0;
        case AT_MOST -> order <= 0;
        case GREATER -> order > 0;
        case AT_LEAST -> order >= 0;
      };
    }

    boolean needsOrder() {
      return this != EQUAL && this != NOT_EQUAL;
    }
  }

  /** A test of one field or built-in column. */
  sealed interface Condition extends Filter {
    String field();
  }

  /** Compares as text, by code point. */
  record Text(String field, Op op, String value) implements Condition {}

  /**
   * A value without quotes that is no number, or is digits after a zero. It compares as a time if
   * it is one, and is else only equal or unequal to a text.
   */
  record Word(String field, Op op, String value) implements Condition {}

  /** Compares as a number. What is no number is unequal, and a bad record where order is asked. */
  record Numeric(String field, Op op, BigDecimal value) implements Condition {}

  /** A regular expression is found in the value, or is not. */
  record Search(String field, String regex, boolean found) implements Condition {}

  /** The value is missing, or is not. */
  record Missing(String field, boolean missing) implements Condition {}

  /** Each part holds. */
  record All(List<Filter> parts) implements Filter {}

  /** At least one part holds. */
  record Any(List<Filter> parts) implements Filter {}

  /**
   * The filter that a value of {@code where} spells.
   *
   * @throws dev.linewise.UsageException pointing at the place, if it is malformed
   */
  static Filter parse(String where) {
    return new FilterParser(where).parse();
  }

  /** One value of the option under which each of these holds. */
  static String allOf(List<String> wheres) {
    wheres.forEach(Filter::parse);
    return String.join(" " + FilterParser.SEPARATOR + " ", wheres);
  }

  /** What holds if both do. Null stands for a filter that every row fits. */
  static @Nullable Filter both(@Nullable Filter first, @Nullable Filter second) {
    return first == null ? second : second == null ? first : new All(List.of(first, second));
  }

  /** A field's name as {@code where} takes it. */
  static String spelled(String field) {
    return field.matches("\\w+") ? field : '"' + field.replace("\"", "\"\"") + '"';
  }

  /** The conditions of a filter, in order; none for null. */
  static List<Condition> conditionsOf(@Nullable Filter filter) {
    if (filter == null) {
      return List.of();
    }
    if (filter instanceof Condition condition) {
      return List.of(condition);
    }
    List<Condition> conditions = new ArrayList<>();
    for (Filter part : filter instanceof All all ? all.parts() : ((Any) filter).parts()) {
      conditions.addAll(conditionsOf(part));
    }
    return conditions;
  }
}
