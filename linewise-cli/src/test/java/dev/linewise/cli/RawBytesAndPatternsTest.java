package dev.linewise.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.linewise.cli.print.Console;
import dev.linewise.cli.print.Console.Device;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RawBytesAndPatternsTest extends InFolder {
  @ParameterizedTest
  @ValueSource(strings = {"--format=kv", "--pattern=(?<key>.*)\\t(?<value>.*)"})
  void rawKeysStayApartAndKeepTheirBytes(String format) throws IOException {
    Path file =
        Files.write(
            folder.resolve("a.txt"),
            "\u00e9\t1\n\u00e8\t2\n\u00ff\t3\nNA\t4\n\u00ff\u00ff\t5\n\u00c3\u00a9\u00e9\t6\n"
                .getBytes(ISO_8859_1));
    List<String> args =
        List.of(
            "stats",
            format,
            "--charset=raw",
            "--missing=NA",
            "--by=key",
            "--value=value",
            file.toString());
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    Main.run(args, new Console(out, Device.PIPE, new ByteArrayOutputStream(), Device.FILE));
    assertThat(
            out.toString(ISO_8859_1)
                .lines()
                .skip(1)
                .map(line -> line.replaceAll("\t1\t(\\d).*", "=$1")))
        .containsExactly(
            "\u00c3\u00a9\u00e9=6", "\u00e8=2", "\u00e9=1", "\u00ff=3", "\u00ff\u00ff=5", "=4");
    assertThat(Result.on(Device.TERMINAL, args.toArray()).quietOut())
        .contains("é\\xe9 ", "\\xe8 ", "\\xff ", "NULL");
  }

  @Test
  void aGroupMayRepeatThroughAMebibyteAndPastThatIsFatal() throws IOException {
    String trace = "E boom\n" + "\tat some.pack.Frame.call(Frame.java:1)\n".repeat(100);
    Path file = write("a.log", trace.repeat(20) + "E " + "x".repeat(200_000) + "\n");
    Object[] args = {
      "cat",
      "--start=^E",
      "--pattern=^(?<level>E)(.|\\n)*$",
      "--fields=level",
      "--on-error=skip",
      file
    };
    assertThat(Result.of(args).quietOut()).isEqualTo("level\n" + "E\n".repeat(21));

    write("a.log", trace + "E " + "x".repeat(2 << 20) + "\n");
    assertThat(Result.of(args).error(1)).contains("a.log:102: pattern repeats a group too often");
  }

  @Test
  void anAmbiguousNumberIsNotSkipped() throws IOException {
    Path file = write("a.csv", "k,n\n" + "a,950\n".repeat(2000) + "b,1.5\nc,\"1,200\"\n");
    assertThat(Result.of("stats", "--value=n", "--on-error=skip", file).error(1))
        .contains("a.csv:2003: in 'n', '1,200' has two readings");
  }

  @Test
  void titlesAreMentionedOnce() throws IOException {
    write("a.csv", "Sales\n\nk,n\na,1\n");
    write("b.csv", "Sales\nk,n\na,2\n");
    Result result = Result.of("stats", "--value=n", folder);
    assertThat(result.out()).contains("2\t3\t");
    assertThat(relative(result.error(0)))
        .isEqualTo(
            "linewise: passed over 2 lines of titles in a.csv, and titles in 1 more file;"
                + " --skip-lines=0 reads them as rows");
  }
}
