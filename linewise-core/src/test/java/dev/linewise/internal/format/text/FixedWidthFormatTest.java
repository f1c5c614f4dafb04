package dev.linewise.internal.format.text;

import static org.assertj.core.api.Assertions.assertThat;

import dev.linewise.kit.Sample;
import dev.linewise.kit.SplitKit;
import java.nio.charset.Charset;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FixedWidthFormatTest {
  @ParameterizedTest
  @CsvSource({
    "Shift_JIS, あｱあ, 'id:2,name:6,n:2'",
    "GB18030, 𠀀a, 'id:2,name:6,n:2'",
    "UTF-8, é上, 'id:2,name:6,n:2'",
    "UTF-16, 𠀀é上é, 'id:4,name:12,n:4'"
  })
  void widthsMayCountBytesAndTheErrorSaysSo(String charset, String name, String widths) {
    String text = "A1" + name + " 12\nB2abcdef05\n";
    Sample sample =
        Sample.of(
            "a.txt",
            text.getBytes(Charset.forName(charset)),
            "charset=" + charset,
            "widths=" + widths);

    assertThat(SplitKit.verify(sample).error().reason()).contains("width-unit=bytes");
    assertThat(SplitKit.verify(sample.with("width-unit=bytes")).values())
        .containsExactly(List.of("A1", name, "12"), List.of("B2", "abcdef", "05"));
  }

  @ParameterizedTest
  @CsvSource({
    "UTF-8, a上b, 'a:2,b:3', inside a character",
    "UTF-8, éab, 'a:2,b:1', width-unit=characters",
    "UTF-8, éab, 'a:2,b:3', short-rows",
    "ISO-2022-JP, 上, 'a:8', unsupported"
  })
  void aLineThatDoesNotFitInBytesIsAnError(
      String charset, String line, String widths, String reason) {
    byte[] bytes = line.getBytes(Charset.forName(charset));
    Sample sample =
        Sample.of("a.txt", bytes, "charset=" + charset, "widths=" + widths, "width-unit=bytes");

    assertThat(SplitKit.verify(sample).error().reason()).contains(reason);
  }
}
