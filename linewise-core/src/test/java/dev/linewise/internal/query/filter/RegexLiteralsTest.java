package dev.linewise.internal.query.filter;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.linewise.Option;
import dev.linewise.internal.bytes.Words;
import dev.linewise.internal.column.Batch;
import java.util.List;
import java.util.Random;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.junit.jupiter.api.Test;

class RegexLiteralsTest {
  private static final List<String> PIECES =
      List.of(
          "a",
          "b",
          "ab",
          "B",
          "é",
          "😀",
          "|",
          "(",
          ")",
          "(?:",
          "(?!",
          "(?i)",
          "[ab]",
          "[^]a]",
          "[a[b]]",
          "*",
          "+",
          "?",
          "{0,2}",
          "{2}",
          ".",
          "^",
          "$",
          "\\.",
          "\\|",
          "\\d",
          "\\b",
          "\\x61",
          "\\Qa|\\E",
          "\\1",
          "]",
          " ");

  @Test
  void findsTheLongestTextOfEachAlternative() {
    assertThat(RegexLiterals.of("ERROR.*timeouts?|FATAL"))
        .isEqualTo(new RegexLiterals(List.of("timeout", "FATAL"), false, false));
    assertThat(RegexLiterals.of("(?i)a\\.b|c"))
        .isEqualTo(new RegexLiterals(List.of("a.b", "c"), true, true));
  }

  @Test
  void aSearchFindsWhatJavaFinds() {
    Random random = new Random(1);
    int quick = 0;
    for (int round = 0; round < 30_000; round++) {
      String regex = pick(random, PIECES, 1 + random.nextInt(5));
      Pattern pattern;
      try {
        pattern = Pattern.compile(regex);
      } catch (PatternSyntaxException e) {
        continue;
      }
      quick += RegexLiterals.of(regex).texts().isEmpty() ? 0 : 1;
      RegexSearch search = new RegexSearch(Option.GREP, regex);
      for (int i = 0; i < 6; i++) {
        String text =
            pick(
                random,
                List.of("a", "b", "A", "B", "é", "😀", "|", ".", "1", "]", " "),
                random.nextInt(4 << (i % 3)));
        // What follows the slice must not count.
        byte[] bytes = (text + "ab".repeat(Words.PADDING)).getBytes(UTF_8);
        assertThat(search.isIn(bytes, 0, text.getBytes(UTF_8).length, new Batch(), 0))
            .as("%s in %s", regex, text)
            .isEqualTo(pattern.matcher(text).find());
      }
    }
    assertThat(quick).isGreaterThan(3000);
  }

  private static String pick(Random random, List<String> pieces, int count) {
    StringBuilder text = new StringBuilder();
    random.ints(count, 0, pieces.size()).forEach(i -> text.append(pieces.get(i)));
    return text.toString();
  }
}
