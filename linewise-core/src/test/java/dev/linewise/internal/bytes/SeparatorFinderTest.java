package dev.linewise.internal.bytes;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** The finder against a loop that looks at one byte after another. */
class SeparatorFinderTest {
  private static final String[] CELLS = {
    "", "a", "é上", "a\tb", "x".repeat(70), "\"\"", "\"a,b\"", "\"\"\"\"", "\"a\r\nb\"\"\n\""
  };
  private static final String[] ENDS = {",", ",", ",", "\n", "\r\n", "\n\n", "\f"};

  private record Found(
      List<Integer> separators, int rowEnds, List<Integer> quotedBreaks, boolean stopped) {}

  @Test
  void findsWhatAPlainLoopFindsInSearchesOfAnyLength() {
    Random random = new Random(1);
    int stopped = 0;
    for (int round = 0; round < 5000; round++) {
      StringBuilder text = new StringBuilder();
      for (int cells = random.nextInt(60); cells > 0; cells--) {
        text.append(CELLS[random.nextInt(round % 2 == 0 ? 5 : CELLS.length)])
            .append(ENDS[random.nextInt(ENDS.length)]);
      }
      if (random.nextInt(3) == 0) {
        text.insert(random.nextInt(text.length() + 1), random.nextBoolean() ? '"' : 'x');
      }
      byte[] bytes = text.toString().getBytes(UTF_8);
      int end = random.nextInt(bytes.length + 1);
      boolean pairs = random.nextInt(4) > 0;
      Found expected = byLoop(bytes, end, pairs);
      Found actual = byFinder(Bytes.padded(bytes), end, pairs, 64 * (1 + random.nextInt(4)));
      if (expected.stopped()) {
        // The breaks that lie past the last separator are of no row then.
        stopped++;
        actual =
            new Found(
                actual.separators(),
                actual.rowEnds(),
                actual.quotedBreaks().subList(0, expected.quotedBreaks().size()),
                actual.stopped());
      }
      assertThat(actual).as("%s", text).isEqualTo(expected);
    }
    assertThat(stopped).isBetween(500, 2500);
  }

  private static Found byFinder(byte[] bytes, int end, boolean pairs, int step) {
    SeparatorFinder finder = new SeparatorFinder(',', '"', pairs);
    finder.restart();
    int[] list = new int[end + SeparatorFinder.SLACK];
    int length = 0;
    int rowEnds = 0;
    List<Integer> quotedBreaks = new ArrayList<>();
    for (int from = 0; from < end && !finder.stopped(); from += step) {
      length = finder.find(bytes, from, Math.min(end, from + step), list, length);
      rowEnds += finder.rowEnds;
      Arrays.stream(finder.quotedBreaks, 0, finder.quotedBreakCount).forEach(quotedBreaks::add);
    }
    return new Found(
        Arrays.stream(list, 0, length).boxed().toList(), rowEnds, quotedBreaks, finder.stopped());
  }

  private static Found byLoop(byte[] bytes, int end, boolean pairs) {
    List<Integer> separators = new ArrayList<>();
    List<Integer> quotedBreaks = new ArrayList<>();
    int rowEnds = 0;
    boolean quoted = false;
    for (int at = 0; at < end; at++) {
      int before = at == 0 ? ',' : bytes[at - 1];
      boolean isBreak = "\n\f\r".indexOf(bytes[at]) >= 0;
      boolean afterBreak = "\n\f\r".indexOf(before) >= 0;
      if (quoted) {
        quoted = bytes[at] != '"';
        if (isBreak) {
          quotedBreaks.add(at);
        }
      } else if (bytes[at] == ',' || isBreak) {
        if (!(isBreak && afterBreak)) {
          separators.add(at);
          rowEnds += isBreak ? 1 : 0;
        }
      } else if (bytes[at] == '"' && (before == ',' || afterBreak || (before == '"' && pairs))) {
        quoted = true;
      } else if (bytes[at] == '"' || before == '"') {
        return new Found(separators, rowEnds, quotedBreaks, true);
      }
    }
    return new Found(separators, rowEnds, quotedBreaks, false);
  }
}
