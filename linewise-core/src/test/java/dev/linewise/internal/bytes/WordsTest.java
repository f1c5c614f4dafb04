package dev.linewise.internal.bytes;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

/** Each trick against a loop over single bytes. */
class WordsTest {
  /** What the tricks look for, their neighbours, and the same with the high bit set. */
  private static final byte[] TRICKY =
      "\0\1\t\n\13\f\r\16\37 !\"/09:\\a\177\200\212\215\242\260\377".getBytes(ISO_8859_1);

  /** A slice of a padded array, with tricky bytes around it too. */
  private record Slice(byte[] bytes, int from, int to) {
    static Slice of(Random random) {
      byte[] bytes = new byte[200 + Words.PADDING];
      int oneIn = 1 << random.nextInt(6);
      for (int i = 0; i < bytes.length; i++) {
        bytes[i] = random.nextInt(oneIn) == 0 ? tricky(random) : (byte) ('0' + random.nextInt(10));
      }
      int to = random.nextInt(201);
      return new Slice(Arrays.copyOf(bytes, to + Words.PADDING), random.nextInt(to + 1), to);
    }

    List<Integer> places(IntPredicate test) {
      return IntStream.range(from, to).filter(test).boxed().toList();
    }

    int first(IntPredicate test) {
      return IntStream.range(from, to).filter(test).findFirst().orElse(to);
    }
  }

  @Property(seed = "1")
  void findsTheFirstByte(@ForAll Random random) {
    Slice s = Slice.of(random);
    byte wanted = tricky(random);
    assertThat(Words.indexOf(s.bytes, s.from, s.to, wanted))
        .isEqualTo(s.first(i -> s.bytes[i] == wanted));
    assertThat(Words.firstNonAscii(s.bytes, s.from, s.to)).isEqualTo(s.first(i -> s.bytes[i] < 0));
    assertThat(Words.startsWith(Words.get(s.bytes, s.from), wanted))
        .isEqualTo(s.bytes[s.from] == wanted ? 1 : 0);
  }

  @Property(seed = "8")
  void findsTheFirstOfSeveralBytes(@ForAll Random random) {
    Slice s = Slice.of(random);
    byte[] b = s.bytes;
    byte[] v = {tricky(random), tricky(random), tricky(random), tricky(random)};
    IntPredicate two = i -> b[i] == v[0] || b[i] == v[1];
    IntPredicate controlOrTwo = two.or(i -> (b[i] & 0xff) < ' ');
    assertThat(Words.indexOf(b, s.from, s.to, v[0], v[1])).isEqualTo(s.first(two));
    assertThat(Words.indexOfControlOr(b, s.from, s.to, v[0], v[1]))
        .isEqualTo(s.first(controlOrTwo));
    b[s.to] = 0;
    assertThat(new Stops('"', '\\').next(b, s.from))
        .isEqualTo(s.first(i -> (b[i] & 0xff) < ' ' || b[i] == '"' || b[i] == '\\'));
    assertThat(new Stops('!', '/', ':', (byte) 0x8a).next(b, s.from))
        .isEqualTo(s.first(i -> (b[i] & 0xff) < ' ' || "!/:\212".indexOf(b[i] & 0xff) >= 0));
  }

  @Property(seed = "2")
  void countsLineEnds(@ForAll Random random, @ForAll boolean loneCr) {
    Slice s = Slice.of(random);
    byte[] b = s.bytes;
    assertThat(Words.countLineEnds(b, s.from, s.to, loneCr))
        .isEqualTo(
            s.places(i -> b[i] == '\n' || (loneCr && b[i] == '\r' && b[i + 1] != '\n')).size());
  }

  @Property(seed = "3")
  void aFinderListsLineControlsAndItsValues(@ForAll Random random) {
    Slice s = Slice.of(random);
    int[] values =
        IntStream.range(0, random.nextInt(5))
            .map(i -> i < 2 ? tricky(random) : tricky(random) & 0x7f)
            .toArray();
    ByteFinder finder = new ByteFinder(values);
    IntPredicate wanted =
        i ->
            s.bytes[i] == '\n'
                || s.bytes[i] == '\r'
                || IntStream.of(values).anyMatch(v -> v == s.bytes[i]);
    // The second search of a slice with few places takes the other way to list them.
    for (int search = 0; search < 2; search++) {
      int[] list = new int[3 + s.to - s.from + ByteFinder.SLACK];
      int end = finder.find(s.bytes, s.from, s.to, list, 3);
      assertThat(Arrays.stream(list, 3, end).boxed())
          .isSorted()
          .doesNotHaveDuplicates()
          .containsAll(s.places(wanted))
          .isSubsetOf(s.places(wanted.or(i -> Words.isBreak(s.bytes[i]))));
    }
  }

  @Property(seed = "9")
  void copiesAndTellsOfUnusualBytes(@ForAll Random random) {
    Slice s = Slice.of(random);
    byte[] b = s.bytes;
    int to = Math.min(s.to, s.from + random.nextInt(40));
    byte[] checked = new byte[b.length];
    byte[] unchecked = new byte[b.length];
    assertThat(Copies.copyFindingBelow(b, s.from, to, checked, 0, Words.pattern(' ')))
        .isEqualTo(s.first(i -> (b[i] & 0xff) < ' ') < to);
    assertThat(Words.isPrintable(b, s.from, to))
        .isEqualTo(s.first(i -> b[i] < ' ' || b[i] > '~') >= to);
    Copies.copy(b, s.from, to, unchecked, 0);
    assertThat(List.of(checked, unchecked))
        .allMatch(copy -> Arrays.equals(copy, 0, to - s.from, b, s.from, to));
  }

  @Property(seed = "4")
  void copiesUpToAByteThatNeedsEscaping(@ForAll Random random) {
    Slice s = Slice.of(random);
    byte[] b = s.bytes;
    byte[] copy = new byte[b.length];
    int stop =
        Copies.copyUntil(
            b, s.from, s.to, copy, 3, Words.pattern(' '), Words.pattern('"'), Words.pattern('\\'));
    assertThat(stop).isEqualTo(s.first(i -> (b[i] & 0xff) < ' ' || b[i] == '"' || b[i] == '\\'));
    assertThat(Arrays.copyOfRange(copy, 3, 3 + stop - s.from))
        .isEqualTo(Arrays.copyOfRange(b, s.from, stop));
  }

  @Property(seed = "5")
  void keepsTheFirstBytesOfAWord(@ForAll Random random, @ForAll @IntRange(max = 16) int length) {
    Slice s = Slice.of(random);
    byte[] kept = new byte[16];
    Words.set(kept, 0, Words.prefix(Words.get(s.bytes, s.from), length));
    Words.set(kept, 8, Words.secondPrefix(Words.get(s.bytes, s.from + 8), length));
    assertThat(kept)
        .isEqualTo(Arrays.copyOf(Arrays.copyOfRange(s.bytes, s.from, s.from + length), 16));
  }

  @Property(seed = "6")
  void readsDigits(@ForAll Random random) {
    Slice s = Slice.of(random);
    String digits = new String(s.bytes, s.from, 8, ISO_8859_1).replaceFirst("(?s)\\D.*", "");
    long word = Words.get(s.bytes, s.from);
    assertThat(Digits.leading(word)).isEqualTo(digits.length());
    assertThat(Digits.parse(word, digits.length())).isEqualTo(Long.parseLong("0" + digits));
    byte[] run =
        Bytes.padded(
            random
                .ints(18, '0', ':')
                .collect(StringBuilder::new, StringBuilder::appendCodePoint, StringBuilder::append)
                .toString()
                .getBytes(ISO_8859_1));
    int other = random.nextInt(24);
    run[other] = (byte) "/:. é".charAt(random.nextInt(5));
    for (int length = 1; length <= 18; length++) {
      assertThat(Digits.parseRun(run, 0, length))
          .isEqualTo(length > other ? -1 : Long.parseLong(new String(run, 0, length, ISO_8859_1)));
    }
  }

  @Property(seed = "7")
  void writesDigits(@ForAll @IntRange(max = 99_999_999) int number) {
    byte[] digits = new byte[8];
    Words.set(digits, 0, Digits.spell(number));
    assertThat(new String(digits, ISO_8859_1))
        .isEqualTo(String.format(Locale.ROOT, "%08d", number));
    assertThat(Digits.leadingZeros(Words.get(digits, 0)))
        .isEqualTo(8 - Integer.toString(number).length());
  }

  private static byte tricky(Random random) {
    return TRICKY[random.nextInt(TRICKY.length)];
  }
}
