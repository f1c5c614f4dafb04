package dev.linewise.internal.format.text;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.linewise.internal.bytes.Bytes;
import java.util.List;
import java.util.Random;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The table against Java's own matcher. */
class RegexTableTest {
  private static final String[] TOKENS = {
    "a",
    "b",
    "A",
    "1",
    " ",
    ".",
    "é",
    "😀",
    "]",
    "}",
    "\\d",
    "\\s",
    "\\W",
    "\\.",
    "\\x61",
    "\\p{Lower}",
    "\\b",
    "\\Qa\\E",
    "\\1",
    "[ab]",
    "[^a]",
    "[]a]",
    "[a-z&&[^b]]",
    "[\\]é]",
    "(",
    "(",
    "(?:",
    "(?<n>",
    "(?=",
    "(?i)",
    ")",
    ")",
    ")",
    "|",
    "|",
    "*",
    "+",
    "?",
    "?",
    "{2}",
    "{1,3}",
    "{2,}",
    "{0}",
    "^",
    "$"
  };
  private static final String[] CHARACTERS = {
    "a", "a", "a", "b", "b", "A", "1", " ", ".", "]", "}", "\n", "\r", "é", "😀"
  };

  @Test
  void decidesAsJavaDoesOrNotAtAll() {
    Random random = new Random(1);
    int decided = 0;
    for (int round = 0; round < 12_000; round++) {
      String regex =
          List.of("", "", "^", "(?i)", "(?s)").get(random.nextInt(5))
              + text(random, TOKENS, 8)
              + (random.nextInt(4) == 0 ? "$" : "");
      Pattern pattern;
      try {
        pattern = Pattern.compile(regex);
      } catch (PatternSyntaxException e) {
        continue;
      }
      RegexTable table = RegexTable.of(regex);
      for (int i = 0; table != null && i < 60; i++) {
        String text = text(random, CHARACTERS, 7);
        byte[] bytes = text.getBytes(UTF_8);
        int result = table.search(bytes, 0, bytes.length);
        if (result != RegexTable.UNDECIDED) {
          decided++;
          assertThat(result == RegexTable.FOUND)
              .as("%s in '%s'", regex, text)
              .isEqualTo(pattern.matcher(text).find());
        }
      }
    }
    assertThat(decided).isGreaterThan(100_000);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "\\d{5}\\s\\d{3}",
        "[a-z]+@[a-z]+\\.[a-z]{2,3}",
        "(?i)^(warn|error)\\W|(\\d{1,3}\\.){3}\\d+$"
      })
  void usualExpressionsHaveATable(String regex) {
    assertThat(RegexTable.of(regex)).isNotNull();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"a.{40}b", "(((a{999}){999}){999})", "(((){999}){999}){999}", "(a|b)*a(a|b){30}"})
  void anExpressionWithAHugeAutomatonIsLeftToJava(String regex) {
    assertThat(RegexTable.of(regex)).isNull();
  }

  @Test
  void aMatcherAnswersAlikeBeforeAndAfterItHasATable() {
    SliceMatcher matcher = new SliceMatcher("\\d{2}\\S$");
    for (int i = 0; i < 60_000; i++) {
      byte[] bytes = ("x".repeat(100) + i % 20 + (i % 3 == 0 ? "é" : "e")).getBytes(UTF_8);
      assertThat(matcher.isIn(Bytes.padded(bytes), 0, bytes.length)).isEqualTo(i % 20 >= 10);
    }
  }

  private static String text(Random random, String[] pieces, int most) {
    StringBuilder text = new StringBuilder();
    for (int left = random.nextInt(most + 1); left > 0; left--) {
      text.append(pieces[random.nextInt(pieces.length)]);
    }
    return text.toString();
  }
}
