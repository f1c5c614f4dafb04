package dev.linewise.cli.command;

import dev.linewise.Option;
import dev.linewise.internal.bytes.Window;
import dev.linewise.internal.format.json.JsonFormat;
import dev.linewise.internal.problem.Texts;
import dev.linewise.internal.query.input.InputFile;
import java.util.List;
import java.util.stream.Stream;

/** Names {@code records} where a JSON document is one object around an array. */
final class RecordsNote {
  /** A folder may hold very many documents, and each look opens one again. */
  private static final int MOST_LOOKS = 20;

  private RecordsNote() {}

  /** Takes the files that gave one record each, and speaks of the first that is such a document. */
  static void print(Stream<InputFile> ofOneRecord, Run run) {
    for (InputFile file : ofOneRecord.filter(RecordsNote::isPlainJson).limit(MOST_LOOKS).toList()) {
      List<String> arrays =
          JsonFormat.arraysInRecord(
              file.syntax(), size -> file.isPipe() ? new Window(0) : file.peek(size));
      if (!arrays.isEmpty()) {
        run.console()
            .note(
                file.name()
                    + " is one object, and so one record; to read the elements of an array in it,"
                    + " set --records to "
                    + (arrays.size() > 1 ? "one of " : "")
                    + Texts.listed(arrays));
        return;
      }
    }
  }

  private static boolean isPlainJson(InputFile file) {
    return file.format() instanceof JsonFormat
        && Stream.of(Option.EXPLODE, Option.WHERE, Option.GREP).noneMatch(file.options()::isSet);
  }
}
