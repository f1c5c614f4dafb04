package dev.linewise.examples;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Runs the script in a folder that is laid out as a release is. */
class ExamplesIT {
  private record Outcome(int exit, String output) {}

  @TempDir Path home;

  @BeforeEach
  void layOutARelease() throws IOException {
    Path examples = Files.createDirectory(home.resolve("examples"));
    Files.copy(Path.of("run"), examples.resolve("run"), StandardCopyOption.COPY_ATTRIBUTES);
    Files.createSymbolicLink(examples.resolve("data"), Path.of("data").toAbsolutePath());
    Path lib = Files.createDirectory(home.resolve("lib"));
    for (String entry : System.getProperty("java.class.path").split(File.pathSeparator, -1)) {
      if (entry.endsWith(".jar")) {
        Files.createSymbolicLink(lib.resolve(Path.of(entry).getFileName()), Path.of(entry));
      }
    }
  }

  /** JUnit would warn of each link that it removes. */
  @AfterEach
  void removeLinks() throws IOException {
    Files.delete(home.resolve("examples/data"));
    for (File jar : home.resolve("lib").toFile().listFiles()) {
      Files.delete(jar.toPath());
    }
  }

  static List<Arguments> documented() throws IOException {
    return Pattern.compile("```console\n\\$ (.*?)\n(.*?)```", Pattern.DOTALL)
        .matcher(Files.readString(Path.of("README.md")))
        .results()
        .map(block -> Arguments.of(block.group(1), block.group(2)))
        .toList();
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("documented")
  void aDocumentedCommandPrintsWhatThePageShows(String command, String output) throws Exception {
    assertThat(run(command)).isEqualTo(new Outcome(0, output));
  }

  @Test
  void meansAreExactAcrossSplitsAndPastTheRangeOfALong() throws Exception {
    Files.writeString(
        home.resolve("big.txt"), (Long.MAX_VALUE + "\r\n -1.5e1 \r\n").repeat(10) + "\r\n");
    assertThat(run("examples/run odd-even -Dlinewise.split-size=70 big.txt out"))
        .isEqualTo(new Outcome(0, "== part-r-00000\neven\t-15\nodd\t" + Long.MAX_VALUE + "\n"));
  }

  @Test
  void aLineThatIsNoNumberIsNamedAndLeavesNoOutput() throws Exception {
    Files.writeString(home.resolve("bad.txt"), "1\n2\n3\n4\nfive\n");
    Outcome outcome = run("examples/run odd-even -Dlinewise.split-size=5 bad.txt out");
    assertThat(outcome.exit).isOne();
    assertThat(outcome.output).contains("bad.txt:5: 'five' is no number").hasLineCount(2);
    assertThat(home.resolve("out/_SUCCESS")).doesNotExist();
  }

  @Test
  void aFailureThatIsNotTheDatasShowsItsCause() throws Exception {
    Outcome outcome =
        run("examples/run odd-even -Dmapreduce.task.io.sort.mb=5000 examples/data/ages.txt out");
    assertThat(outcome.exit).isOne();
    assertThat(outcome.output).contains("Invalid \"mapreduce.task.io.sort.mb\": 5000");
  }

  @Test
  void anOutputFolderThatExistsIsLeftAlone() throws Exception {
    Path kept = Files.writeString(Files.createDirectory(home.resolve("out")).resolve("kept"), "x");
    Outcome outcome = run("examples/run odd-even examples/data/ages.txt out");
    assertThat(outcome.exit).isOne();
    assertThat(outcome.output).contains("already exists").hasLineCount(1);
    assertThat(kept).hasContent("x");
  }

  private Outcome run(String command) throws Exception {
    ProcessBuilder shell =
        new ProcessBuilder("sh", "-c", command).directory(home.toFile()).redirectErrorStream(true);
    shell.environment().put("JAVA_HOME", System.getProperty("java.home"));
    Process process = shell.start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    return new Outcome(process.waitFor(), output);
  }
}
