package dev.linewise.internal.format.csv;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.linewise.internal.format.Mark;
import dev.linewise.kit.MemoryStore;
import dev.linewise.kit.Outcome;
import dev.linewise.kit.Sample;
import dev.linewise.kit.SplitKit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** In these tables a slash stands for CRLF. */
class CsvHeaderTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '!',
      textBlock =
          """
          sep=;/a,b;c/1;2        !                         ! [a,b, c]               ! [[1, 2]]
          "a,b"|c/1|2            !                         ! [a,b, c]               ! [[1, 2]]
          // /,,/a,b,,/1,2,,     !                         ! [a, b]                 ! [[1, 2]]
          a, a,,_line/1,2,3,4    !                         ! [a, a[2], c3, _line[2]] ! [[1, 2, 3, 4]]
          size 5",b/1,2          !                         ! [size 5", b]           ! [[1, 2]]
          name/Ann/Bo            !                         ! [name]                 ! [[Ann], [Bo]]
          1,5;2,5/3;4            ! header=false decimal=,  ! [c1, c2]               ! [[1,5, 2,5], [3, 4]]
          price/1,5/2,5/3,5      ! decimal=,               ! [price]                ! [[1,5], [2,5], [3,5]]
          2026,2027/1,2          ! header=true             ! [2026, 2027]           ! [[1, 2]]
          a,b/1,2                ! columns=x,y             ! [x, y]                 ! [[1, 2]]
          1::Toy: Story::x       ! header=false delimiter=:: ! [c1, c2, c3]         ! [[1, Toy: Story, x]]
          """)
  void theFirstRowGivesDelimiterAndNames(String text, String options, String names, String rows) {
    Sample sample = sample(text, options);
    assertThat(new MemoryStore().add(sample).fixedFields()).hasToString(names);
    assertThat(SplitKit.verify(sample).values()).hasToString(rows);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '!',
      textBlock =
          """
          a,b;c/1,2;3                ! 1 ! set delimiter
          /1.5,-2/3,4                ! 2 ! header=false
          Sales//id,t/1,a            ! 1 ! skip-lines
          Sales/id;t/1;a             ! 1 ! skip-lines
          Sales,,/id,t,u/1,a,b       ! 1 ! skip-lines
          Sales, 2027/id,t,u/1,a,b   ! 2 ! skip-lines
          price/1,5/2,5              ! 1 ! decimal
          "a,b/1,2                   ! 1 ! never closed
          """)
  void aDoubtfulTopIsRefusedWithTheFix(String text, long line, String advice) {
    Outcome outcome = SplitKit.verify(sample(text, null));
    assertThat(outcome.error().line()).isEqualTo(line);
    assertThat(outcome.error().reason()).contains(advice);
  }

  private static Sample sample(String text, String options) {
    return Sample.of(
        "a.csv", text.replace("/", "\r\n"), options == null ? new String[0] : options.split(" "));
  }

  @Test
  void aHeaderLikeTheLastFilesIsStillJudgedByItsOwnFileAndOptions() {
    assertThat(new MemoryStore().add(Sample.of("a.csv", "a;b\r1;2\r")).layout().start().offset())
        .isEqualTo(4);
    for (int again = 0; again < 2; again++) {
      assertThat(new MemoryStore().add(Sample.of("a.csv", "a;b\r\n1;2\r\n")).layout().start())
          .isEqualTo(new Mark(5, 1, 0, 0, 0));
    }
    assertThat(new MemoryStore().add(Sample.of("a.csv", "a;b\r\n", "delimiter=,")).fixedFields())
        .containsExactly("a;b");
    assertThat(new MemoryStore().add(Sample.of("a.csv", "t\n1\n")).fixedFields())
        .containsExactly("t");
    assertThatThrownBy(new MemoryStore().add(Sample.of("a.csv", "t\na,b\n1,2\n"))::layout)
        .hasMessageContaining("skip-lines");
  }
}
