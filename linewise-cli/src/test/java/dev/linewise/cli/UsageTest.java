package dev.linewise.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.linewise.Option;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class UsageTest extends InFolder {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          stat FILE                               | did you mean stats?
          --threads 2 stats FILE                  | the command comes first
          stats                                   | no path
          cat --feilds a FILE                     | did you mean --fields?
          cat --skip-line=1 FILE                  | did you mean --skip-lines?
          cat FILE --tag                          | Missing required parameter for option '--tag'
          cat --format cvs FILE                   | unknown format 'cvs'
          cat --output xml FILE                   | one of table, tsv, csv, jsonl, raw
          cat --engine spark FILE                 | one of local, mapreduce
          cat --threads 0 FILE                    | from 1 to 1024
          cat --split-size big FILE               | such as 4096, 64k or 128m
          cat --lines 5:2 FILE                    | A at most B
          cat --lines 0:2 FILE                    | lines from 1
          cat --lines 0 FILE                     | A:B
          cat --fields a,,b FILE                  | one comma between
          cat --by a FILE                         | add --out DIR
          cat --output raw --fields _line FILE    | _text alone
          cat --output table --out FILE.d FILE    | give --output tsv
          cat --engine mapreduce FILE             | add --out DIR
          cat --input FILE                        | NAME=PATH
          cat --set tag=a FILE                    | NAME.OPTION=VALUE
          cat --input a=FILE --set a.tga=x        | did you mean tag?
          cat --input a=FILE --set b.tag=x        | 'b' has no files
          cat --input a=FILE --set a.rejects=x    | one list of rejects
          cat --rejects FILE.r FILE               | add --on-error skip
          cat --out FILE.d --rejects FILE.d/r FILE | outside it
          cat -Dlinewise.tga=x FILE               | did you mean tag?
          stats --output raw FILE                 | for cat and check
          stats --by _line%0 FILE                 | is no key
          completion fish                         | completion bash
          """)
  void badUsageExitsWith2AndSaysWhatToDo(String command, String advice) throws IOException {
    String file = write("a.txt", "1\n").toString();
    Result result = Result.of((Object[]) command.replace("FILE", file).split(" +"));
    assertThat(result.error(2)).startsWith("linewise: ").contains(advice);
    assertThat(result.out()).isEmpty();
    assertThat(tree(folder)).containsExactly("a.txt");
  }

  @Test
  void aMissingPathAndAnEmptyFolderAreOneLineErrors() {
    assertThat(relative(Result.of("count", folder.resolve("no\nne")).error(1)))
        .startsWith("no\\nne: no such file");
    assertThat(Result.of("count", folder).error(1)).contains("the folder has no files");
  }

  @ParameterizedTest
  @ValueSource(strings = {"--", "-", "--help", "@x", "${x}", "-Dx", "'", "%n"})
  void aValueMayLookLikeAnything(String comment) throws IOException {
    Path file = write("a.txt", comment + " note\nkept\n");
    assertThat(Result.of("cat", "--comment", comment, "--", file).quietOut())
        .isEqualTo("_line\t_text\n2\tkept\n");
    assertThat(Result.of("cat", file, "--comment=" + comment).quietOut())
        .isEqualTo("_line\t_text\n2\tkept\n");
  }

  @Test
  void aBooleanNeedsNoValueAndDoesNotSwallowThePath() throws IOException {
    Path file = write("a.csv", "1\n2\n");
    assertThat(Result.of("cat", "--header", file).quietOut()).isEqualTo("_line\t1\n2\t2\n");
    assertThat(Result.of("cat", "--header=false", file).quietOut())
        .isEqualTo("_line\tc1\n1\t1\n2\t2\n");
  }

  @Test
  void flagsWinOverHadoopKeys() throws IOException {
    Path file = write("a.txt", "a\nb\nc\n");
    assertThat(Result.of("cat", "--output=raw", "-Dlinewise.skip-lines=1", file).quietOut())
        .isEqualTo("b\nc\n");
    assertThat(
            Result.of("cat", "--output=raw", "--skip-lines=2", "-D", "linewise.skip-lines=1", file)
                .quietOut())
        .isEqualTo("c\n");
  }

  @ParameterizedTest
  @ValueSource(strings = {"stats", "cat", "count", "check", "index"})
  void helpHasExamplesAndEveryOption(String command) {
    String help = Result.of(command, "--help").quietOut();
    assertThat(help).contains("Examples:\n  linewise " + command).doesNotContain("%%", "%n");
    for (Option option : Option.values()) {
      assertThat(help).contains("--" + option.key() + " ");
    }
    assertThat(Result.of("help", command).quietOut()).isEqualTo(help);
    assertThat(Result.of("--help").quietOut()).contains("\n  " + command + " ");
  }

  /** With {@code -Dlinewise.update=true} this writes the page instead. */
  @Test
  void theOptionsPageIsMadeFromTheOptionTable() throws IOException {
    StringBuilder table =
        new StringBuilder("| option | value | default | meaning |\n|---|---|---|---|\n");
    for (Option option : Option.values()) {
      String value =
          option.choices().isEmpty()
              ? option.type().name().toLowerCase(Locale.ROOT)
              : "`" + String.join("` or `", option.choices()) + "`";
      String cells =
          String.join("\0", "`" + option.key() + "`", value, option.defaultHelp(), option.help());
      table.append("| ").append(cells.replace("|", "\\|").replace("\0", " | ")).append(" |\n");
    }
    Path page = Path.of("../docs/options.md");
    String text = Files.readString(page);
    int start = text.indexOf("| option | value |");
    String fresh =
        text.substring(0, start) + table + text.substring(text.indexOf("\n\n", start) + 1);
    if (Boolean.getBoolean("linewise.update")) {
      Files.writeString(page, fresh);
    }
    assertThat(Files.readString(page))
        .as("stale; run this test with -Dlinewise.update=true")
        .isEqualTo(fresh);
  }
}
