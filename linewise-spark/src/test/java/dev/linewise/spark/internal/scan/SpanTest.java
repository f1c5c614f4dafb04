package dev.linewise.spark.internal.scan;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.apache.spark.sql.sources.And;
import org.apache.spark.sql.sources.EqualTo;
import org.apache.spark.sql.sources.Filter;
import org.apache.spark.sql.sources.GreaterThan;
import org.apache.spark.sql.sources.GreaterThanOrEqual;
import org.apache.spark.sql.sources.In;
import org.apache.spark.sql.sources.LessThan;
import org.apache.spark.sql.sources.LessThanOrEqual;
import org.apache.spark.sql.sources.Not;
import org.apache.spark.sql.sources.Or;
import org.junit.jupiter.api.Test;

class SpanTest {
  private static final Span TEENS = new Span(13, 19);

  @Test
  void comparisonsNarrowASpan() {
    assertThat(passing(new And(new GreaterThan("n", 14L), new LessThan("n", 18))))
        .isEqualTo(new Span(15, 17));
    assertThat(passing(new GreaterThanOrEqual("n", 14L), new LessThanOrEqual("n", 18L)))
        .isEqualTo(new Span(14, 18));
    assertThat(passing(new In("n", new Object[] {1L, 17L, 15L, 99L}))).isEqualTo(new Span(15, 17));
  }

  @Test
  void aSpanBetweenTheWantedNumbersIsEmpty() {
    assertThat(passing(new Or(new LessThan("n", 13L), new EqualTo("n", 20L))).isEmpty()).isTrue();
  }

  @Test
  void extremeBoundsDoNotWrap() {
    assertThat(passing(new GreaterThan("n", Long.MAX_VALUE)).isEmpty()).isTrue();
    assertThat(passing(new LessThan("n", Long.MIN_VALUE)).isEmpty()).isTrue();
  }

  @Test
  void otherFiltersLeaveItWhole() {
    assertThat(
            passing(
                new Not(new EqualTo("n", 15L)),
                new LessThan("n", "14"),
                new LessThan("n", 14.5),
                new Or(new EqualTo("n", 15L), new EqualTo("other", 15L))))
        .isEqualTo(TEENS);
  }

  private static Span passing(Filter... filters) {
    return TEENS.passing(List.of(filters), "n");
  }
}
