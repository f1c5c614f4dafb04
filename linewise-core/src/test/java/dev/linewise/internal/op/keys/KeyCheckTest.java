package dev.linewise.internal.op.keys;

import static org.assertj.core.api.Assertions.assertThat;

import dev.linewise.internal.exec.Scan;
import dev.linewise.internal.io.storage.LocalStorage;
import dev.linewise.internal.op.Check;
import dev.linewise.internal.problem.OptionSyntax;
import dev.linewise.internal.query.input.InputFile;
import dev.linewise.internal.query.input.Inputs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class KeyCheckTest {
  private static final String CONTRACT =
      """
      {"fields": [{"name": "n", "type": "integer", "constraints": {"unique": true}}, {"name": "s"}], "uniqueKeys": [["s"]]}
      """;

  @TempDir Path folder;

  /** So little memory makes the search halve its parts, and the faults take many runs. */
  @ParameterizedTest
  @CsvSource({"20000, 3000, 4000", "20000, 1, 4000", "150000, 1000000, 10000000"})
  void findsTheRepeatsThatAMapDoes(int rows, int distinct, long memory) throws IOException {
    Random random = new Random(rows + distinct);
    Map<String, Integer> firsts = new HashMap<>();
    List<String> expected = new ArrayList<>();
    StringBuilder text = new StringBuilder("n,s\n");
    for (int line = 2; line < rows; line++) {
      int number = random.nextInt(distinct);
      int other = random.nextInt(20 * distinct);
      String word = "w".repeat(other % 90) + other;
      String row = (random.nextBoolean() ? "0" : "") + number + "," + word;
      text.append(row).append('\n');
      for (String key : List.of("n" + number, "s" + word)) {
        Integer first = firsts.putIfAbsent(key, line);
        if (first != null) {
          expected.add(line + " " + key.charAt(0) + " line " + first + " " + row);
        }
      }
    }
    Path file = Files.writeString(folder.resolve("a.csv"), text);
    List<InputFile> files =
        Inputs.of(Map.of("contract", CONTRACT, "split-size", "64k"), OptionSyntax.PLAIN)
            .resolve(List.of(file.toString()), new LocalStorage());

    List<String> found = new ArrayList<>();
    try (KeyCheck keys = new KeyCheck(files, memory)) {
      Check check = new Check(keys);
      check.run(new Scan(files, check.query(), 3), null, bad -> found.add(bad.toString()));
      keys.endRead();
      keys.findRepeats(2);
      keys.report(
          bad ->
              found.add(
                  bad.line()
                      + " "
                      + bad.field()
                      + " "
                      + bad.reason().substring(bad.reason().indexOf("line"))
                      + " "
                      + bad.text()));
    }

    assertThat(expected).hasSizeGreaterThan(1000);
    assertThat(found).isEqualTo(expected);
  }
}
