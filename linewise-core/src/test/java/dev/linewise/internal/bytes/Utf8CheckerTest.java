package dev.linewise.internal.bytes;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** The checker against the JDK's decoder alone. */
class Utf8CheckerTest {
  private final Utf8Checker checker = new Utf8Checker();

  @Test
  void longTextOfAnyDensityIsJudgedAsTheDecoderDoes() {
    Random random = new Random(4);
    for (int round = 0; round < 400; round++) {
      int oneIn = 1 + random.nextInt(60);
      StringBuilder text = new StringBuilder();
      while (text.length() < 9000) {
        text.append(
            random.nextInt(oneIn) > 0 ? "a" : List.of("é", "上", "😀").get(random.nextInt(3)));
      }
      byte[] valid = text.toString().getBytes(UTF_8);
      byte[] bytes = Arrays.copyOf(valid, valid.length + Words.PADDING);
      if (round % 4 > 0) {
        int place = round % 4 == 1 ? 4090 + random.nextInt(80) : random.nextInt(valid.length);
        bytes[place] = (byte) (bytes[place] < 0 ? 'a' : 0x80 + random.nextInt(0x80));
      }
      ByteBuffer in = ByteBuffer.wrap(bytes, 0, valid.length);
      UTF_8.newDecoder().decode(in, CharBuffer.allocate(valid.length), true);
      assertThat(checker.firstInvalid(bytes, 0, valid.length)).isEqualTo(in.position());
    }
  }

  @Test
  void agreesOnEveryPairOfHighBytesAtEveryPlaceInAWord() {
    for (int first = 0x7f; first <= 0xff; first++) {
      for (int second = 0x7f; second <= 0xff; second++) {
        for (int place = 2; place < 12; place++) {
          for (int following = 0; following < 3; following++) {
            byte[] bytes = "é______________________".getBytes(UTF_8);
            bytes[place] = (byte) first;
            bytes[place + 1] = (byte) second;
            Arrays.fill(bytes, place + 2, place + 2 + following, (byte) 0x80);
            assertAgrees(bytes, bytes.length);
          }
        }
      }
    }
  }

  @Test
  void agreesOnLongTextsWithAByteChangedOrCutShort() {
    Random random = new Random(1);
    int[] characters = "a éЖनह中한\uffff😀".codePoints().toArray();
    for (int round = 0; round < 5_000; round++) {
      int kinds = 1 + random.nextInt(characters.length);
      int[] text =
          random.ints(1 + random.nextInt(3000), 0, kinds).map(i -> characters[i]).toArray();
      byte[] bytes = new String(text, 0, text.length).getBytes(UTF_8);
      if (random.nextBoolean()) {
        bytes[random.nextInt(bytes.length)] = (byte) random.nextInt(256);
      }
      assertAgrees(bytes, random.nextInt(bytes.length + 1));
    }
  }

  private void assertAgrees(byte[] bytes, int length) {
    ByteBuffer in = ByteBuffer.wrap(bytes, 0, length);
    UTF_8.newDecoder().decode(in, CharBuffer.allocate(length), true);
    byte[] padded = Arrays.copyOf(bytes, bytes.length + Words.PADDING);
    assertThat(checker.firstInvalid(padded, 0, length)).isEqualTo(in.position());
  }
}
