package dev.linewise.internal.op.write;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import de.siegmar.fastcsv.reader.CsvReader;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RowEncoderTest {
  private static final int[] ODD = "\"\\,\t\n\r\0\u001f\u000e !#'é北😀".codePoints().toArray();

  @Test
  void otherParsersReadBackAnyText() throws IOException {
    Random random = new Random(1);
    for (int round = 0; round < 5000; round++) {
      StringBuilder built = new StringBuilder();
      for (int left = random.nextInt(50); left > 0; left--) {
        built.appendCodePoint(random.nextInt(12) == 0 ? ODD[random.nextInt(ODD.length)] : 'a');
      }
      String text = built.toString();
      assertThat(cells(encode(Encoding.TSV, text, "z"), '\t')).containsExactly(text, "z");
      assertThat(cells(encode(Encoding.CSV, text, "z"), ',')).containsExactly(text, "z");
      try (JsonParser json = new JsonFactory().createParser(encode(Encoding.JSONL, text, "z"))) {
        json.nextToken();
        json.nextToken();
        assertThat(json.nextTextValue()).isEqualTo(text);
      }
    }
  }

  @Test
  void missingDiffersFromEmpty() {
    assertThat(encode(Encoding.TSV, null, "")).isEqualTo("\t\"\"\n");
    assertThat(encode(Encoding.CSV, null, "")).isEqualTo(",\"\"\n");
    assertThat(encode(Encoding.JSONL, null, "")).isEqualTo("{\"a\":null,\"b\\\"\":\"\"}\n");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"=1", "+a", "-", "-.", "-1+1", "-1e", "-1e+", "@SUM(A1)", " =1", "\t=1", "\r-1-1"})
  void csvKeepsAFormulaText(String text) throws IOException {
    assertThat(cells(encode(Encoding.CSV, text, "z"), ',')).containsExactly("'" + text, "z");
    assertThat(cells(encode(Encoding.TSV, text, "z"), '\t')).containsExactly(text, "z");
  }

  @ParameterizedTest
  @ValueSource(strings = {"-1", "+1.5", "-.5", "-1,5", "-1E-7", " -2 ", "a=1"})
  void csvLeavesNumbersAlone(String text) throws IOException {
    assertThat(cells(encode(Encoding.CSV, text, "z"), ',')).containsExactly(text, "z");
  }

  @Test
  void numbersOfEveryLengthAreSpelledRight() {
    Random random = new Random(1);
    for (int round = 0; round < 200_000; round++) {
      long number = round < 100_000 ? round * 10_001L : random.nextLong() >>> (1 + round % 63);
      OutBuffer out = new OutBuffer();
      out.addNumber(number);
      assertThat(new String(out.bytes(), 0, out.size(), UTF_8)).isEqualTo(Long.toString(number));
    }
  }

  @Test
  void numbersNearEachOtherAreSpelledRightAcrossEveryPowerOfTen() {
    NumberWriter writer = new NumberWriter();
    byte[] target = new byte[NumberWriter.ROOM];
    for (long power = 1; power > 0 && power <= Long.MAX_VALUE / 2; power *= 10) {
      for (int step = 0; step < 4400; step++) {
        long number = Math.max(0, power + 1100 - Math.abs(step - 2200));
        assertThat(new String(target, 0, writer.write(number, target, 0), UTF_8))
            .isEqualTo(Long.toString(number));
      }
    }
  }

  private static String encode(Encoding encoding, Object first, Object second) {
    OutBuffer out = new OutBuffer();
    new RowEncoder(encoding, OutputColumn.of(List.of("a", "b\"")))
        .encode(Arrays.asList(first, second), out);
    return new String(out.bytes(), 0, out.size(), UTF_8);
  }

  private static List<String> cells(String row, char delimiter) throws IOException {
    try (var reader = CsvReader.builder().fieldSeparator(delimiter).ofCsvRecord(row)) {
      return reader.iterator().next().getFields();
    }
  }
}
