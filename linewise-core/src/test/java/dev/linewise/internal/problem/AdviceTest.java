package dev.linewise.internal.problem;

import static org.assertj.core.api.Assertions.assertThat;

import dev.linewise.Option;
import dev.linewise.ReadOptions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashSet;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class AdviceTest {
  @Test
  void eachFrontEndSpellsAnOptionAsItTakesIt() {
    Advice advice = Advice.of("set {unit=%s} or {missing}", "$");
    assertThat(Arrays.stream(OptionSyntax.values()).map(advice::worded))
        .containsExactly(
            "set unit=$ or missing",
            "set --unit='$' or --missing",
            "set linewise.unit=$ or linewise.missing",
            "set .option(\"unit\", \"$\") or .option(\"missing\", ...)");
  }

  @Test
  void everyOptionThatAdviceNamesTakesTheValueThatItGives() throws IOException {
    Pattern option = Pattern.compile("(?<=[ \"])\\{([a-z-]{3,})(?:=([^}%\\\\]+))?}");
    Set<String> named = new HashSet<>();
    try (Stream<Path> sources = Files.walk(Path.of("src/main/java"))) {
      for (Path source : sources.filter(Files::isRegularFile).toList()) {
        for (Matcher found = option.matcher(Files.readString(source)); found.find(); ) {
          named.add(Option.named(found.group(1)).key());
          if (found.group(2) != null) {
            assertThat(ReadOptions.defaults().with(found.group(1), found.group(2)).toMap())
                .hasSize(1);
          }
        }
      }
    }
    assertThat(named).hasSizeGreaterThan(20);
  }
}
