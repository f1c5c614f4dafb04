package dev.linewise.internal.format.csv;

import static org.assertj.core.api.Assertions.assertThat;

import dev.linewise.internal.bytes.Utf8Bom;
import dev.linewise.internal.bytes.Words;
import dev.linewise.internal.format.RecordScanner;
import dev.linewise.internal.query.input.InputFile;
import dev.linewise.kit.MemoryStorage;
import dev.linewise.kit.Recipe;
import dev.linewise.kit.Sample;
import dev.linewise.kit.reference.Document;
import dev.linewise.kit.reference.Reference;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class CertainStartTest {
  @Test
  void aCertainStartIsOneOfTheReferencesFromAnyPlace() {
    Random random = new Random(5);
    int found = 0;
    for (int round = 0; round < 600; round++) {
      Sample sample = Recipe.CSV.sample(random, 60).with("skip-footer=0", "max-record-size=9999");
      Document document = Reference.read(sample).orElse(null);
      if (document != null && document.fatalLine() == 0) {
        found += check(sample, document.entries().stream().map(e -> e.row().offset()).toList());
      }
    }
    assertThat(found).isGreaterThan(500);
  }

  /** Returns from how many places a start was found. */
  private static int check(Sample sample, List<Long> starts) {
    InputFile file = new MemoryStorage().add(sample);
    if (!file.isPlain()) {
      return 0;
    }
    int length = sample.content().length;
    byte[] bytes = Arrays.copyOf(sample.content(), length + Words.PADDING);
    int found = 0;
    for (int from = (int) file.layout().start().offset(); from < length; from++) {
      int start = file.newScanner().certainStart(bytes, from, length - 1);
      if (start != RecordScanner.NO_GUESS) {
        assertThat(starts)
            .as("from %d of %s", from, sample)
            .contains((long) Utf8Bom.skip(bytes, start, length));
        found++;
      }
    }
    return found;
  }
}
