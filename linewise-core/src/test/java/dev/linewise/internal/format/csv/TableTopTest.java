package dev.linewise.internal.format.csv;

import static org.assertj.core.api.Assertions.assertThat;

import dev.linewise.internal.query.Query;
import dev.linewise.kit.Engines;
import dev.linewise.kit.MemoryStorage;
import dev.linewise.kit.Outcome;
import dev.linewise.kit.Sample;
import dev.linewise.kit.SplitKit;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** In these tables a slash stands for CRLF, and a tilde for a tab. */
class TableTopTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '!',
      quoteCharacter = '`',
      textBlock =
          """
          sep=;/a,b;c/1;2             !                           ! [a,b, c]               ! [[1, 2]]
          "a,b"|c/1|2                 !                           ! [a,b, c]               ! [[1, 2]]
          // /,,/a,b,,/1,2,,          !                           ! [a, b]                 ! [[1, 2]]
          a, a,,_line/1,2,3,4         !                           ! [a, a[2], c3, _line[2]] ! [[1, 2, 3, 4]]
          size 5",b/1,2               !                           ! [size 5", b]           ! [[1, 2]]
          name/Ann/Doe, Jo/Bo         !                           ! [name]                 ! [[Ann], [Doe, Jo], [Bo]]
          a/x//y;z                    !                           ! [a]                    ! [[x], [y;z]]
          name/Doe, Jo/Roe, Al        ! header=true               ! [name]                 ! [[Doe, Jo], [Roe, Al]]
          name/Doe, Jo/Roe, Al        ! skip-lines=0              ! [name]                 ! [[Doe, Jo], [Roe, Al]]
          1,5;2,5/3;4                 ! header=false decimal=,    ! [c1, c2]               ! [[1,5, 2,5], [3, 4]]
          price/1,5/2,5/3,5           ! decimal=,                 ! [price]                ! [[1,5], [2,5], [3,5]]
          kg, net;n/1,5;2/2;3         !                           ! [kg, net, n]           ! [[1,5, 2], [2, 3]]
          2026,2027/1,2               !                           ! [2026, 2027]           ! [[1, 2]]
          k,1990,2000/a,5,6           !                           ! [k, 1990, 2000]        ! [[a, 5, 6]]
          k,2027-01-02/a,5            !                           ! [k, 2027-01-02]        ! [[a, 5]]
          ,0,1/0,5,6                  !                           ! [c1, 0, 1]             ! [[0, 5, 6]]
          a,b/1,2                     ! columns=x,y               ! [x, y]                 ! [[1, 2]]
          s,t/g,1,2                   ! columns=g,s,t             ! [g, s, t]              ! [[g, 1, 2]]
          1::Toy: Story::x            ! header=false delimiter=:: ! [c1, c2, c3]           ! [[1, Toy: Story, x]]
          1,a/2,b,c                   ! header=false short-rows=pad ! [c1, c2, c3]         ! [[1, a, null], [2, b, c]]
          Sales/id;t/1;a              !                           ! [id, t]                ! [[1, a]]
          Sales,,/id,t,u/1,a,b        !                           ! [id, t, u]             ! [[1, a, b]]
          Sales, 2027//k,t,u/x,a,b    !                           ! [k, t, u]              ! [[x, a, b]]
          Sales,/,/id,n/a,1           !                           ! [id, n]                ! [[a, 1]]
              a/b//c/1/2                  !                           ! [a]                    ! [[b], [c], [1], [2]]
              name,/al,/bo,x/cy,          !                           ! [name, c2]             ! [[al, ], [bo, x], [cy, ]]
              0,1,2/0.5,1.5,2.5           !                           ! [0, 1, 2]              ! [[0.5, 1.5, 2.5]]
              k;1;2;3/a;0,5;1,5;2,5       !                           ! [k, 1, 2, 3]           ! [[a, 0,5, 1,5, 2,5]]
              t/1,5.5/2,6.5               ! columns=i,t               ! [i, t]                 ! [[1, 5.5], [2, 6.5]]
              id,n/---,--/a,1/id,n/---,--/b,2 !                       ! [id, n]                ! [[a, 1], [b, 2]]
              name,town/--,--/a,b         !                           ! [name, town]           ! [[--, --], [a, b]]
              a,b/-,-/x,y                 !                           ! [a, b]                 ! [[-, -], [x, y]]
              a,b/x,1/\ufeff"y,z",2/\ufeff/w,3 !                      ! [a, b]                 ! [[x, 1], [y,z, 2], [w, 3]]
              a~b/x~"y/z"~9/w~1           ! format=tsv on-error=skip  ! [a, b]                 ! [[w, 1]]
              a,b/"p,q/r,s"/w,1           ! on-error=skip             ! [a, b]                 ! [[w, 1]]
              a,b/"Big" Jo,1/"Doe, Al",2  ! loose-quotes=true on-error=skip ! [a, b]           ! [[Doe, Al, 2]]
              a,b/1,"Big" Jo/2,Al/3,"Bo"  ! loose-quotes=true on-error=skip ! [a, b]           ! [[2, Al], [3, Bo]]
          a,b/1,2,/3,4,               !                           ! [a, b]                 ! [[1, 2], [3, 4]]
          a,b/x,1/\ufeffa,b/y,2       !                           ! [a, b]                 ! [[x, 1], [y, 2]]
          a,b/x,y/a,b                 !                           ! [a, b]                 ! [[x, y], [a, b]]
          a,b/x,1/a,b/,/Sum,1         ! verbatim=true             ! [a, b]                 ! [[x, 1], [a, b], [, ], [Sum, 1]]
          a,b/Total,1/x,2             !                           ! [a, b]                 ! [[Total, 1], [x, 2]]
          a,b,c/x,1,2/,Grand Total:,$3/,,/ ! totals=skip          ! [a, b, c]              ! [[x, 1, 2]]
          a,b/x,1/Sum,1/Source        ! totals=skip on-error=skip ! [a, b]                 ! [[x, 1]]
          _line,a,b/2,Total,1         !                           ! [_line[2], a, b]       ! [[2, Total, 1]]
          a,b/"x "y"","p ""q"", r"    ! loose-quotes=true         ! [a, b]                 ! [[x "y", p "q", r]]
          a~b/ "x~1/y~2               ! format=tsv                ! [a, b]                 ! [[ "x, 1], [y, 2]]
          a,b/x\\,y,\\101\\x42\\N     ! quote=none escape=\\      ! [a, b]                 ! [[x,y, ABN]]
          """)
  void theTopGivesDelimiterNamesAndRows(String text, String options, String names, String rows) {
    Sample sample = sample(text, options);
    assertThat(new MemoryStorage().add(sample).fields().names()).hasToString(names);
    Outcome outcome = SplitKit.verify(sample);
    assertThat(outcome.error()).isNull();
    assertThat(outcome.values()).hasToString(rows);
  }

  /** The last column is the advice as options, and with them the file must read. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '!',
      quoteCharacter = '`',
      textBlock =
          """
          a,b;c/1,2;3                 ! 1 ! set delimiter  ! delimiter=;
          /1.5,-2/3,4                 ! 2 ! header=false   ! header=false
          x,2027-01-02/y,2027-01-03   ! 1 ! header=false   ! header=false
          x,NA,$5/y,3,$6              ! 1 ! header=false   ! header=false
          x,7                         ! 1 ! header=false   ! header=false
          Sales//1,2/3,4              ! 3 ! header=false and skip-lines=2 ! header=false skip-lines=2
          Sales/k,t/a,b               ! 2 ! skip-lines=1   ! skip-lines=1
              Ages//age/31/42             ! 1 ! skip-lines=2   ! skip-lines=2
              Ages//age/31/42             ! 1 ! header=true    ! header=true
              Sales,/id,n/a,1             ! 1 ! skip-lines=1   ! skip-lines=1
              Sales,,/May,,/id,n,/a,1,    ! 1 ! skip-lines=2   ! skip-lines=2
              name,/al,x/bo,7/cy,8        ! 1 ! header=true    ! header=true
              0,1,2/3,4,5                 ! 1 ! header=false   ! header=false
              0,1/0.5,1.5                 ! 1 ! header=false   ! header=false
              x,y/0,a,1.5/1,b,2.5         ! 2 ! or columns     ! columns=i,x,y
              x,y/i,k,n/1,b,2.5           ! 2 ! header=true and columns ! header=true columns=i,x,y
              a,b/x,"y/z",9               ! 2 ! quote=none     ! quote=none
              a,b/"Big" Jo,1/Al,2/"Bo",3  ! 2 ! quote=none     ! quote=none
          Sales, 2027/id,t,u/1,a,b    ! 2 ! skip-lines=1   ! skip-lines=1
          By,Al/On,Mon//id,t,u/1,a,b/2,c,d ! 4 ! skip-lines=3 ! skip-lines=3
          `# a, b/# c, d/k,t,u/1,a,b/2,c,d` ! 3 ! comment=#   ! comment=#
          `# a, b/k,n/x,1/y,2`        ! 1 ! comment=#      ! comment=#
          On, Mon, 2/k,n/x,1/y,2      ! 1 ! skip-lines=1   ! skip-lines=1
          09S,1/09S,2/7,3/8,4         ! 1 ! header=false   ! header=false
          `k,n/x,1/# note/y,2`        ! 3 ! comment=#      ! comment=#
          price/1,5/2,5               ! 2 ! decimal=,      ! decimal=,
          a,b/1,2/3,4,/5,6            ! 3 ! short-rows=pad ! short-rows=pad
          a,b/x,1/SUM,1/              ! 3 ! totals=skip    ! totals=skip
          a,b/"x\\"y",1               ! 2 ! escape=\\      ! escape=\\
          "a,b/1,2                    ! 1 ! quote=none     ! quote=none
          """)
  void aDoubtfulTableIsRefusedWithAdviceThatWorks(
      String text, long line, String advice, String options) {
    Outcome refused = SplitKit.verify(sample(text, null));
    assertThat(refused.error().line()).isEqualTo(line);
    assertThat(refused.error().reason()).contains(advice);
    Outcome advised = SplitKit.verify(sample(text, options));
    assertThat(advised.error()).isNull();
    assertThat(advised.records()).isNotEmpty();
  }

  @Test
  void titlesThatSkipLinesStopsShortOfAreNoHeader() {
    assertThat(SplitKit.verify(sample("Sales/March/id,t/1,a", "skip-lines=1")).error().reason())
        .contains("skip-lines=2");
  }

  @Test
  void onlyTheSampleHasASay() {
    String rows = "x,1,\n".repeat(1500);
    Outcome outcome = SplitKit.spotCheck(Sample.of("a.csv", "k,n,\n" + rows + "y,2,late\n"), 2);
    assertThat(outcome.count()).isEqualTo(1500);
    assertThat(outcome.error().line()).isEqualTo(1502);
  }

  @Test
  void aLooseQuoteMayStandInACellOfSeveralLines() {
    Outcome outcome = SplitKit.verify(sample("a,b/1,\"a 5\" pipe/long\"/2,x", "loose-quotes=true"));
    assertThat(outcome.values()).hasToString("[[1, a 5\" pipe\r\nlong], [2, x]]");
  }

  @Test
  @Timeout(20)
  void misplacedQuotesAndRepeatedNamesTakeLinearTime() {
    for (String line : List.of("1,\"a\n", "a\",\"b\n")) {
      Sample quotes =
          Sample.of(
              "a.csv",
              "k,t\n" + line.repeat(100_000) + "2,\"x\"y\n3,z\n",
              "on-error=skip",
              "skip-lines=0");
      assertThat(Engines.run(new MemoryStorage().add(quotes), Query.counting(), 1).skipped())
          .isNotEmpty();
    }
    Sample names = Sample.of("a.csv", "n,".repeat(100_000) + "n\n" + "1,".repeat(100_000) + "1\n");
    assertThat(new MemoryStorage().add(names).fields().names())
        .hasSize(100_001)
        .endsWith("n[100001]");
  }

  private static Sample sample(String text, String options) {
    return Sample.of(
        "a.csv",
        text.replace("/", "\r\n").replace('~', '\t'),
        options == null ? new String[0] : options.split(" "));
  }
}
