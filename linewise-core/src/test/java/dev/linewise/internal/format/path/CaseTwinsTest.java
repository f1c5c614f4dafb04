package dev.linewise.internal.format.path;

import static org.assertj.core.api.Assertions.assertThat;

import dev.linewise.kit.Sample;
import dev.linewise.kit.SplitKit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CaseTwinsTest {
  /** A slash stands for LF, and an apostrophe for a quote. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '!',
      quoteCharacter = '`',
      textBlock =
          """
      a.jsonl ! {'id':1,'Id':2}/{'Id':3}/{'id':4}/{'ID':5}     ! id   ! [[1], [null], [4], [null]]
      a.jsonl ! {'Id':3}/{'id':1,'Id':2}/                      ! id   ! [[null], [1]]
      a.json  ! [{'id':4},{'id':1,'Id':2},{'id':4}]            ! Id   ! [[null], [2], [null]]
      a.jsonl ! {'U':[{'é':1,'É':2}]}/{'u':{'É':3}}            ! u.é  ! [[1], [null]]
      a.jsonl ! {'u':{'n':1},'U':{'n':2}}/{'U':{'n':3}}        ! u.n  ! [[1], [null]]
      a.jsonl ! {'id' :1,'\\u0049d':2}/{'Id':3}                ! id   ! [[1], [null]]
      a.jsonl ! {'id':1, 'id ' : 2}/{'id ':3}                  ! id   ! [[1], [null]]
      a.jsonl ! {'id':1}/{'Id':2}                              ! id   ! [[1], [2]]
      a.jsonl ! {'Id':1,'x':{'id':2,'Id':3}}                   ! id   ! [[1]]
      """)
  void keysLendTheirValuesUnlessAnObjectAtTheTopHasBoth(
      String file, String text, String field, String values) {
    Sample sample = Sample.of(file, text.replace('/', '\n').replace('\'', '"')).reading(field);

    assertThat(SplitKit.verify(sample).values()).hasToString(values);
  }

  @Test
  void anExplodedKeyIsApartFromItsTwinToo() {
    Sample sample =
        Sample.of("a.jsonl", "{\"a\":[1,2],\"A\":7}\n{\"A\":8}\n", "explode=a").reading("a", "A");

    assertThat(SplitKit.verify(sample).values()).hasToString("[[1, 7], [2, 7], [null, 8]]");
  }

  @Test
  void theFirstRecordCountsEvenIfItIsLongerThanTheSample() {
    String text = "{\"id\":1,\"x\":\"" + "x".repeat(100_000) + "\",\"Id\":2}\n{\"Id\":3}\n";

    assertThat(SplitKit.spotCheck(Sample.of("a.jsonl", text).reading("id"), 2).values())
        .hasToString("[[1], [null]]");
  }
}
