package dev.linewise.internal.io.codec;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.linewise.internal.query.Query;
import dev.linewise.kit.Engines;
import dev.linewise.kit.MemoryStorage;
import dev.linewise.kit.Outcome;
import dev.linewise.kit.Outcome.Fault;
import dev.linewise.kit.Sample;
import dev.linewise.kit.SplitKit;
import java.nio.charset.Charset;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CharsetsTest {
  @ParameterizedTest
  @CsvSource({
    "GBK, 億上, true",
    "GB18030, 𠀀上, true",
    "Shift_JIS, 表ソポ, true",
    "Big5, 許功蓋, true",
    "EUC-KR, 한글, true",
    "windows-1252, €é, true",
    "KOI8-R, да, true",
    "UTF-16LE, 上਍𠀀, false",
    "UTF-16, 上਍𠀀, false",
    "UTF-32BE, 上𠀀, false",
    "ISO-2022-JP, 日本, false",
    "ISO-2022-KR, 한글, false",
    "IBM037, é, false"
  })
  void textComesOutTheSameWhetherOrNotItsCharsetSplits(
      String charset, String word, boolean splits) {
    String text = "a|b\r\n%1$s|\"%1$s\n%1$s\"\n%1$s|\r%1$s|%1$s".formatted(word);
    Sample sample =
        Sample.of("a.csv", text.getBytes(Charset.forName(charset)), "charset=" + charset);

    assertThat(new MemoryStorage().add(sample).layout().splits()).isEqualTo(splits);
    assertThat((splits ? SplitKit.verify(sample) : SplitKit.spotCheck(sample, 2)).values())
        .containsExactly(List.of(word, word + "\n" + word), List.of(word, ""), List.of(word, word));
  }

  @Test
  void inEveryCharsetThatSplitsALineDecodesAlikeWhateverPrecedesIt() throws Exception {
    for (Charset charset : Charset.availableCharsets().values()) {
      if (Charsets.splits(charset)) {
        List<String> letters =
            Stream.of("é", "я", "上", "한", "ก", "क", "א", "か", "\u0085", "a")
                .filter(letter -> charset.newEncoder().canEncode(letter))
                .toList();
        byte[] bytes = (String.join("\n", letters) + "\r").repeat(2).getBytes(charset);
        StringBuilder byLine = new StringBuilder();
        for (String line : new String(bytes, ISO_8859_1).split("(?<=[\n\r])")) {
          byLine.append(new String(line.getBytes(ISO_8859_1), charset));
        }
        assertThat(byLine.toString()).as(charset.name()).isEqualTo(new String(bytes, charset));
      }
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"UTF-8", "GBK", "GB18030", "Shift_JIS", "EUC-JP", "Big5", "US-ASCII"})
  void halfACharacterSpoilsItsOwnLineOnly(String charset) {
    byte[] bytes = "a\nb\u00e4\nc\n\u00e4\r\nd\n\u00e4".getBytes(ISO_8859_1);
    Outcome outcome =
        SplitKit.verify(Sample.of("a.txt", bytes, "charset=" + charset, "on-error=skip"));

    assertThat(outcome.texts()).containsExactly("a", "c", "d");
    assertThat(outcome.skipped()).extracting(Fault::line).containsExactly(2L, 4L, 6L);
    assertThat(outcome.skipped().get(0).reason()).contains(charset, "set charset");
  }

  @ParameterizedTest
  @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE", "UTF-32LE", "UTF-32BE"})
  void aByteOrderMarkOverridesTheOption(String charset) {
    byte[] bytes = "\ufeffé\n上".getBytes(Charset.forName(charset));
    assertThat(SplitKit.verify(Sample.of("a.txt", bytes, "charset=GBK")).texts())
        .containsExactly("é", "上");
  }

  @Test
  void rawLetsAnyBytesPass() {
    Sample sample = Sample.of("a.txt", new byte[] {-1, -2, '\n', -28, '\n', 'a'}, "charset=raw");
    assertThat(SplitKit.verify(sample).count()).isEqualTo(3);
  }

  @ParameterizedTest
  @ValueSource(strings = {"UTF-16LE", "UTF-16BE", "UTF-32LE", "UTF-32BE"})
  void wideTextWithoutAMarkIsAnErrorWhoseAdviceWorks(String charset) {
    for (String line :
        List.of("ERROR two", "ошибка соединения ERROR", "ERROR " + "xyz😁".repeat(90))) {
      Sample sample =
          Sample.of(
              "a.log", (line + "\r\nok\r\n").getBytes(Charset.forName(charset)), "grep=ERROR");

      assertThat(read(sample).error().reason()).contains("set charset=" + charset);
      assertThat(read(sample.with("charset=" + charset)).texts()).containsExactly(line);
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"\0\0\0\0\0\0\0\0a hole", "one\0two\0six\0ten\0", "a\0long line with\0zeros"})
  void zerosInTextAreNoWideCharset(String line) {
    assertThat(read(Sample.of("a.log", line + "\n")).texts()).containsExactly(line);
  }

  private static Outcome read(Sample sample) {
    return Engines.readPlanned(new MemoryStorage().add(sample), Query.of(List.of()));
  }
}
