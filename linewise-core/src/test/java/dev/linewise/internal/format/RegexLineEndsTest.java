package dev.linewise.internal.format;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.linewise.internal.bytes.Bytes;
import dev.linewise.internal.format.text.SliceMatcher;
import dev.linewise.internal.query.Query;
import dev.linewise.kit.Engines;
import dev.linewise.kit.MemoryStorage;
import dev.linewise.kit.Sample;
import java.util.List;
import java.util.Random;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RegexLineEndsTest {
  private static final List<String> PARTS =
      List.of(
          ".",
          ".*",
          ".+?",
          "^",
          "$",
          "\\Z",
          "a",
          "\\.",
          "[.$]",
          "[^.]",
          "[]^.]",
          "[a[.]]",
          "\\Q.$\\E",
          "(?s)",
          "(?m)",
          "(?d)",
          "(?-s)",
          "(?s:.)",
          "(?<=.)",
          "(.)",
          "|",
          "\\r",
          "\\n",
          "(?x: . #.[\n)");

  @Test
  void theOtherLineEndsOfUnicodeAreLikeAnyLetter() {
    Random random = new Random(5);
    for (int round = 0; round < 3000; round++) {
      StringBuilder regex = new StringBuilder();
      random.ints(4, 0, PARTS.size()).forEach(i -> regex.append(PARTS.get(i)));
      StringBuilder text = new StringBuilder();
      random.ints(random.nextInt(6), 0, 7).forEach(i -> text.append("a.$\n\rxx".charAt(i)));
      byte[] bytes =
          text.toString().replace('x', "\u0085\u2028\u2029".charAt(round % 3)).getBytes(UTF_8);

      assertThat(new SliceMatcher(regex.toString()).find(Bytes.padded(bytes), 0, bytes.length))
          .as("%s in %s", regex, text)
          .isEqualTo(Pattern.compile(regex.toString()).matcher(text).find());
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"grep=a.*z$", "grep=a\\u2028", "where=_text ~ ^a.+z", "pattern=^a(?<all>.*)z"})
  void everyOptionThatIsARegexFindsSuchALine(String option) {
    String line = "a" + "\u2028\u0085".repeat(50_000) + "z";
    Sample sample = Sample.of("a.log", line + "\nb\n", option, "on-error=skip");

    assertThat(Engines.readPlanned(new MemoryStorage().add(sample), Query.of(List.of())).texts())
        .containsExactly(line);
  }
}
