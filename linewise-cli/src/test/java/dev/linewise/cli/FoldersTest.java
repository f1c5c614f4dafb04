package dev.linewise.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.linewise.cli.print.Console;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.commons.io.output.ThresholdingOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What is read from a folder, and what a run leaves behind. */
class FoldersTest extends InFolder {
  @Test
  void aFolderIsReadWhateverItsValueEndsIn() throws IOException {
    write("name=a._COPYING_/part-00000.txt", "1\n");

    assertThat(Result.of("cat", "--output=raw", folder).quietOut()).isEqualTo("1\n");
  }

  @Test
  void namesThatAreLeftOutAreToldOfUnlessTheyAreTheUsualMarkers() throws IOException {
    for (String name :
        List.of(
            "a.txt", "_k=v/b.txt", "_SUCCESS", "_temporary/c.txt", "d.txt._COPYING_", ".e.txt")) {
      write(name, "1\n");
    }
    assertThat(relative(Result.of("cat", "--fields=_file", folder).quietOut()))
        .isEqualTo("_file\n_k=v/b.txt\na.txt\n");

    write("_2026.txt", "1\n");
    write("sub/_old/f.txt", "1\n");
    assertThat(Result.of("count", folder).err())
        .isEqualTo(
            "linewise: "
                + folder
                + ": left out _2026.txt, sub/_old; to read a name that starts with _, give its own path\n");
    assertThat(
            Result.of(
                    "cat",
                    "--output=raw",
                    folder + "/a*.txt",
                    folder + "/_2026.txt",
                    folder + "/sub/_old")
                .quietOut())
        .isEqualTo("1\n1\n1\n");
  }

  @ParameterizedTest
  @CsvSource({
    "in, in/out",
    "in/, in/deep/out",
    "link, in/out",
    "in, link/out",
    "in/*, in/out",
    "*/*.tsv, out"
  })
  void outInsideTheInputIsRefused(String input, String out) throws IOException {
    write("in/a.tsv", "a\nx\n");
    Files.createSymbolicLink(folder.resolve("link"), folder.resolve("in"));
    assertThat(Result.of("cat", "--out", folder.resolve(out), folder + "/" + input).error(2))
        .contains("is inside the input");
    assertThat(folder.resolve(out)).doesNotExist();
  }

  @ParameterizedTest
  @CsvSource({"in, in2", "in/*.tsv, in/out", "in, in/_out", "in/a.tsv, in/out"})
  void outBesideTheInputIsNot(String input, String out) throws IOException {
    write("in/a.tsv", "a\nx\n");
    Result.of("cat", "--out", folder.resolve(out), folder + "/" + input).quietOut();
    assertThat(Result.of("cat", "--fields=a", folder.resolve(out)).quietOut()).isEqualTo("a\nx\n");
  }

  @ParameterizedTest
  @CsvSource({"cat --on-error=skip, 0", "cat --on-error=skip --output=table, 0", "check, 1"})
  void aClosedOutputStillLeavesTheRejectsUpToThere(String command, int exit) throws IOException {
    Path file = write("a.csv", "a,b\n" + "x,1\n".repeat(5) + "bad\n" + "x,2\n".repeat(200_000));
    Path rejects = folder.resolve("r.tsv");
    OutputStream head =
        new ThresholdingOutputStream(
            command.equals("check") ? 0 : 100,
            full -> {
              throw new IOException("Broken pipe");
            },
            open -> OutputStream.nullOutputStream());
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    List<String> args = List.of((command + " --rejects " + rejects + " " + file).split(" "));

    assertThat(Main.run(args, new Console(head, Console.Device.PIPE, err, Console.Device.FILE)))
        .isEqualTo(exit);
    assertThat(err.toString(UTF_8)).contains("stopped early").endsWith("see " + rejects + "\n");
    assertThat(Files.readAllLines(rejects)).hasSize(2).last().asString().contains("\t7\t");
  }
}
