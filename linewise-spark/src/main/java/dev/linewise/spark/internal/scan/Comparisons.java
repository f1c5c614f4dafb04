package dev.linewise.spark.internal.scan;

import dev.linewise.internal.query.filter.Filter;
import dev.linewise.internal.query.filter.Filter.Op;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.spark.sql.sources.And;
import org.apache.spark.sql.sources.EqualTo;
import org.apache.spark.sql.sources.GreaterThan;
import org.apache.spark.sql.sources.GreaterThanOrEqual;
import org.apache.spark.sql.sources.In;
import org.apache.spark.sql.sources.LessThan;
import org.apache.spark.sql.sources.LessThanOrEqual;
import org.apache.spark.sql.sources.Or;
import org.jspecify.annotations.Nullable;

/**
 * Spark's simple comparisons as a filter of core, so that the values of other rows are never
 * converted. It may keep more rows than Spark's would, since Spark applies its own afterwards.
 */
final class Comparisons {
  private static final int MOST_ALTERNATIVES = 8;

  /** Finds the columns that core can compare. */
  interface Names {
    /** The name to compare with this value; null if that might lose a row that Spark keeps. */
    @Nullable String of(String column, Object value, boolean ordered);
  }

  private final Names names;

  Comparisons(Names names) {
    this.names = names;
  }

  /** Null if none of them can be passed on. */
  @Nullable Filter allOf(List<org.apache.spark.sql.sources.Filter> filters) {
    List<Filter> parts = new ArrayList<>();
    for (var filter : filters) {
      Filter part = of(filter);
      if (part != null) {
        parts.add(part);
      }
    }
    return parts.isEmpty() ? null : new Filter.All(parts);
  }

  private @Nullable Filter of(org.apache.spark.sql.sources.Filter filter) {
    if (filter instanceof And and) {
      return allOf(List.of(and.left(), and.right()));
    } else if (filter instanceof Or or) {
      return anyOf(List.of(or.left(), or.right()));
    } else if (filter instanceof In in && in.values().length <= MOST_ALTERNATIVES) {
      return anyOf(
          Arrays.stream(in.values()).map(value -> new EqualTo(in.attribute(), value)).toList());
    } else if (filter instanceof EqualTo equal) {
      return compare(equal.attribute(), Op.EQUAL, equal.value());
    } else if (filter instanceof GreaterThan above) {
      return compare(above.attribute(), Op.GREATER, above.value());
    } else if (filter instanceof GreaterThanOrEqual above) {
      return compare(above.attribute(), Op.AT_LEAST, above.value());
    } else if (filter instanceof LessThan below) {
      return compare(below.attribute(), Op.LESS, below.value());
    } else if (filter instanceof LessThanOrEqual below) {
      return compare(below.attribute(), Op.AT_MOST, below.value());
    }
    return null;
  }

  private @Nullable Filter anyOf(List<? extends org.apache.spark.sql.sources.Filter> filters) {
    List<Filter> parts = new ArrayList<>();
    for (var filter : filters) {
      Filter part = of(filter);
      if (part == null) {
        return null;
      }
      parts.add(part);
    }
    return parts.isEmpty() ? null : new Filter.Any(parts);
  }

  private @Nullable Filter compare(String column, Op op, @Nullable Object value) {
    String name = value == null ? null : names.of(column, value, op != Op.EQUAL);
    if (name != null && value instanceof String text && !text.isEmpty()) {
      // To core an empty value is missing. To Spark it is the least of all strings.
      Filter condition = new Filter.Text(name, op, text);
      return op == Op.LESS || op == Op.AT_MOST
          ? new Filter.Any(List.of(condition, new Filter.Missing(name, true)))
          : condition;
    }
    if (name == null
        || !(value instanceof Number)
        || value instanceof Double
        || value instanceof Float) {
      return null;
    }
    BigDecimal number = new BigDecimal(value.toString());
    // Only a test of order finds a cell bad that is no number.
    return op != Op.EQUAL
        ? new Filter.Numeric(name, op, number)
        : new Filter.All(
            List.of(
                new Filter.Numeric(name, Op.AT_LEAST, number),
                new Filter.Numeric(name, Op.AT_MOST, number)));
  }
}
