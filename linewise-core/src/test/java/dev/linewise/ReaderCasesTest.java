package dev.linewise;

import dev.linewise.internal.io.archive.Archives;
import dev.linewise.internal.problem.OptionSyntax;
import dev.linewise.internal.query.Query;
import dev.linewise.internal.query.input.InputFile;
import dev.linewise.internal.query.input.Inputs;
import dev.linewise.kit.Engines;
import dev.linewise.kit.MemoryStorage;
import dev.linewise.kit.Outcome;
import dev.linewise.kit.Sample;
import dev.linewise.kit.SplitKit;
import dev.linewise.testkit.ReaderCase;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class ReaderCasesTest {
  @ParameterizedTest
  @MethodSource("dev.linewise.testkit.ReaderCases#recordByRecord")
  void holdsHoweverTheFileIsCut(ReaderCase given) {
    Sample sample = new Sample(given.file(), given.content(), given.options(), given.fields());
    if (Archives.isArchive(given.file())) {
      given.assertRecords(readMembers(sample).values());
      return;
    }
    Outcome outcome = SplitKit.verify(sample);
    given.verify(
        () -> {
          if (outcome.error() != null) {
            throw new DataException(given.file(), outcome.error().line(), outcome.error().reason());
          }
          return outcome.values();
        });
  }

  /** The kit cuts one file, and an archive is several. */
  private static Outcome readMembers(Sample archive) {
    MemoryStorage storage = new MemoryStorage();
    storage.replace(archive.file(), archive.content());
    List<InputFile> members =
        Inputs.of(archive.options(), OptionSyntax.PLAIN).resolve(List.of(archive.file()), storage);
    return Engines.readSplits(() -> Engines.planner().splits(members), Query.of(archive.fields()));
  }
}
