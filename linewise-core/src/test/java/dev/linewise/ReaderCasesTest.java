package dev.linewise;

import dev.linewise.kit.Outcome;
import dev.linewise.kit.Sample;
import dev.linewise.kit.SplitKit;
import dev.linewise.testkit.ReaderCase;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class ReaderCasesTest {
  @ParameterizedTest
  @MethodSource("dev.linewise.testkit.ReaderCases#all")
  void holdsHoweverTheFileIsCut(ReaderCase given) {
    Outcome outcome =
        SplitKit.verify(new Sample(given.file(), given.content(), given.options(), given.fields()));
    given.verify(
        () -> {
          if (outcome.error() != null) {
            throw new DataException(given.file(), outcome.error().line(), outcome.error().reason());
          }
          return outcome.values();
        });
  }
}
