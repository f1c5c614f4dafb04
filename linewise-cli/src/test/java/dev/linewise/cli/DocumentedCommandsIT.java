package dev.linewise.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Runs the {@code $} lines of each page's {@code console} blocks, in order and in one folder, and
 * compares what a terminal would show. A line {@code ...} stands for any lines.
 */
@EnabledOnOs({OS.LINUX, OS.MAC})
class DocumentedCommandsIT extends InFolder {
  private static final Pattern BLOCK = Pattern.compile("(?ms)^```console\n(.*?)^```$");
  private static final Pattern COMMAND =
      Pattern.compile("(?m)^\\$ ((?:.*\\\\\n)*.*)\n((?:(?!\\$ ).*\n)*)");

  static List<Path> pages() throws IOException {
    List<Path> pages = new ArrayList<>();
    try (Stream<Path> top = Files.list(Shell.CHECKOUT);
        Stream<Path> docs = Files.list(Shell.CHECKOUT.resolve("docs"))) {
      for (Path page : Stream.concat(top, docs).sorted().toList()) {
        if (page.toString().endsWith(".md") && !commands(page).isEmpty()) {
          pages.add(page);
        }
      }
    }
    return pages;
  }

  @ParameterizedTest
  @MethodSource("pages")
  void commandsPrintWhatThePageShows(Path page) throws Exception {
    String setUp =
        "ln -s 'CHECKOUT/bin' bin && mkdir examples && cp -R 'CHECKOUT/examples/data' examples";
    Shell.run(folder, setUp.replace("CHECKOUT", Shell.CHECKOUT.toString())).quietOut();
    for (MatchResult command : commands(page)) {
      String line = command.group(1);
      boolean redirected = line.replaceAll("'[^']*'", "").matches("(?s).*bin/linewise[^|>]*[|>].*");
      String terminal = redirected ? "" : "export LINEWISE_OPTS=-Dlinewise.stdout=TERMINAL\n";
      String shown = Shell.run(folder, terminal + "exec 2>&1\n" + line).out();
      if (!shown.matches(asPattern(command.group(2)))) {
        assertThat(shown).as(page.getFileName() + ": " + line).isEqualTo(command.group(2));
      }
    }
  }

  /** {@code LINEWISE_TEST_PYTHON} names a Python that has pandas and pyarrow. */
  @Test
  @EnabledIfEnvironmentVariable(named = "LINEWISE_TEST_PYTHON", matches = ".+")
  void theGuidesPythonLoadsADumpAndFailsWhenTheCommandDoes() throws Exception {
    String program =
        Files.readString(Shell.CHECKOUT.resolve("docs/guide.md"))
            .split("```python\n")[1]
            .split("```")[0];
    write("load.py", program + "print(posts.Score.sum(), posts.Created.dt.day.tolist())");
    String run =
        "ln -sf '"
            + Shell.CHECKOUT
            + "/bin' . && '"
            + System.getenv("LINEWISE_TEST_PYTHON")
            + "' load.py";
    String posts = Files.readString(Shell.CHECKOUT.resolve("examples/data/posts.xml"));

    write("examples/data/posts.xml", posts);
    assertThat(Shell.run(folder, run).ok()).isEqualTo("11 [30, 31]\n");

    write("examples/data/posts.xml", posts.replace("/>\n</posts>", ""));
    assertThat(Shell.run(folder, run).err()).contains("posts.xml:", "CalledProcessError");
  }

  private static List<MatchResult> commands(Path page) throws IOException {
    return BLOCK
        .matcher(Files.readString(page))
        .results()
        .flatMap(block -> COMMAND.matcher(block.group(1)).results())
        .toList();
  }

  /** Editors drop white space from the ends of lines. */
  private static String asPattern(String expected) {
    return expected
        .stripTrailing()
        .lines()
        .map(
            line ->
                line.equals("...") ? "(?:.*\n)*" : Pattern.quote(line.stripTrailing()) + "[ \t]*\n")
        .collect(Collectors.joining());
  }
}
