package dev.linewise.benchmarks.data;

import java.nio.charset.Charset;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.stream.Stream;

/** A buffer of text under construction, with the random values that the shapes are made of. */
final class Text {
  private static final int GROUPS = 500;
  private static final String[] WORDS =
      ("order parcel late express gift return paid open blue large spare desk lamp cable north door"
              + " call before noon fragile replacement invoice warehouse customer by to at of")
          .split(" ");
  private static final String[] OTHER_WORDS =
      "café größe mañana żółty İzmir посылка заказ δώρο 订单 快递 お届け 배송 €20 👍".split(" ");
  private static final List<String> CITIES =
      names(text -> text.letters('A', 26, 1, 1).letters('a', 26, 3, 11));
  private static final List<String> CHINESE_ADDRESSES =
      names(text -> text.letters('一', 20_000, 12, 30));

  private final StringBuilder buffer = new StringBuilder();
  private final SplittableRandom random;
  private long row;

  Text(long seed) {
    random = new SplittableRandom(seed);
  }

  private static List<String> names(Function<Text, Text> name) {
    Text text = new Text(0);
    return Stream.generate(() -> name.apply(text).take()).distinct().limit(GROUPS).toList();
  }

  int length() {
    return buffer.length();
  }

  /** Empties the buffer and returns what it held. */
  byte[] take(Charset charset) {
    return take().getBytes(charset);
  }

  private String take() {
    String text = buffer.toString();
    buffer.setLength(0);
    return text;
  }

  boolean oneIn(int n) {
    return random.nextInt(n) == 0;
  }

  Text add(String text) {
    buffer.append(text);
    return this;
  }

  Text oneOf(String... choices) {
    return add(choices[random.nextInt(choices.length)]);
  }

  /** The next of 1, 2, 3 and so on. */
  Text id() {
    buffer.append(++row);
    return this;
  }

  Text between(int min, int max) {
    buffer.append(random.nextInt(min, max + 1));
    return this;
  }

  /** A number whose count of digits is uniform, so that no length is predictable. */
  Text digits(int min, int max) {
    return letters('1', 9, 1, 1).letters('0', 10, min - 1, max - 1);
  }

  Text fraction(int min, int max) {
    return add(".").letters('0', 10, min, max);
  }

  Text sign() {
    return oneOf("", "-");
  }

  Text amount() {
    return between(0, 9999).fraction(2, 2);
  }

  Text city() {
    return add(CITIES.get(random.nextInt(GROUPS)));
  }

  Text chineseAddress() {
    return add(CHINESE_ADDRESSES.get(random.nextInt(GROUPS)));
  }

  Text words(int min, int max) {
    oneOf(WORDS);
    for (int left = random.nextInt(min, max + 1) - 1; left > 0; left--) {
      add(" ").oneOf(WORDS);
    }
    return this;
  }

  /** Words of which a fifth are not ASCII. */
  Text mixedWords(int min, int max) {
    for (int left = random.nextInt(min, max + 1); left > 0; left--) {
      oneOf(oneIn(5) ? OTHER_WORDS : WORDS).add(left > 1 ? " " : "");
    }
    return this;
  }

  /** From {@code min} to {@code max} characters of the alphabet that starts at {@code first}. */
  Text letters(char first, int alphabet, int min, int max) {
    for (int left = random.nextInt(min, max + 1); left > 0; left--) {
      buffer.append((char) (first + random.nextInt(alphabet)));
    }
    return this;
  }
}
