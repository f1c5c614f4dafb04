package dev.linewise.spark.internal.scan;

import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import org.apache.spark.sql.sources.And;
import org.apache.spark.sql.sources.EqualNullSafe;
import org.apache.spark.sql.sources.EqualTo;
import org.apache.spark.sql.sources.Filter;
import org.apache.spark.sql.sources.GreaterThan;
import org.apache.spark.sql.sources.GreaterThanOrEqual;
import org.apache.spark.sql.sources.In;
import org.apache.spark.sql.sources.LessThan;
import org.apache.spark.sql.sources.LessThanOrEqual;
import org.apache.spark.sql.sources.Or;
import org.jspecify.annotations.Nullable;

/** The line or record numbers from {@code first} to {@code last}, both included. */
record Span(long first, long last) implements Serializable {
  static final Span ALL = new Span(1, Long.MAX_VALUE);
  private static final Span NONE = new Span(Long.MAX_VALUE, 0);

  boolean isEmpty() {
    return first > last;
  }

  /** A part of this span outside which no value of the column passes all the filters. */
  Span passing(List<Filter> filters, String column) {
    Span span = this;
    for (Filter filter : filters) {
      span = span.passing(filter, column);
    }
    return span;
  }

  private Span passing(Filter filter, String column) {
    if (filter instanceof And and) {
      return passing(and.left(), column).passing(and.right(), column);
    }
    if (filter instanceof Or or) {
      return passing(or.left(), column).around(passing(or.right(), column));
    }
    if (!Arrays.equals(filter.references(), new String[] {column})) {
      return this;
    }
    if (filter instanceof In in) {
      return Arrays.stream(in.values()).map(this::only).reduce(NONE, Span::around);
    } else if (filter instanceof EqualTo equal) {
      return only(equal.value());
    } else if (filter instanceof EqualNullSafe equal) {
      return only(equal.value());
    } else if (filter instanceof GreaterThan above) {
      return from(above.value(), 1);
    } else if (filter instanceof GreaterThanOrEqual above) {
      return from(above.value(), 0);
    } else if (filter instanceof LessThan below) {
      return to(below.value(), 1);
    } else if (filter instanceof LessThanOrEqual below) {
      return to(below.value(), 0);
    }
    return this;
  }

  private Span only(@Nullable Object value) {
    return from(value, 0).to(value, 0);
  }

  private Span from(@Nullable Object value, int gap) {
    if (!isWhole(value) || !(value instanceof Number bound)) {
      return this;
    }
    return new Span(Math.max(first, Math.min(bound.longValue(), Long.MAX_VALUE - 1) + gap), last);
  }

  private Span to(@Nullable Object value, int gap) {
    if (!isWhole(value) || !(value instanceof Number bound)) {
      return this;
    }
    return new Span(first, Math.min(last, Math.max(bound.longValue(), 0) - gap));
  }

  private static boolean isWhole(@Nullable Object value) {
    return value instanceof Long || value instanceof Integer;
  }

  private Span around(Span other) {
    if (isEmpty() || other.isEmpty()) {
      return isEmpty() ? other : this;
    }
    return new Span(Math.min(first, other.first), Math.max(last, other.last));
  }
}
