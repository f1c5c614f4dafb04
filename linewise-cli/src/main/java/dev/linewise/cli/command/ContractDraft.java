package dev.linewise.cli.command;

import dev.linewise.UsageException;
import dev.linewise.internal.column.inference.InferenceRules;
import dev.linewise.internal.exec.plan.Parallel;
import dev.linewise.internal.op.Inference;
import dev.linewise.internal.op.draft.Draft;
import dev.linewise.internal.problem.Problem;
import dev.linewise.internal.query.input.InputFile;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** {@code linewise schema --output contract}. */
final class ContractDraft {
  static final String OUTPUT = "contract";

  private ContractDraft() {}

  /**
   * A bad record ends it, unless {@code on-error} says otherwise, since the files would not pass
   * the draft.
   */
  static void print(Arguments arguments, Run run) {
    List<InputFile> files = run.open();
    run.showProgress(files);
    Draft draft = Draft.of(fieldsOf(files, arguments, run));
    String json = draft.toJson(run.read(files, draft.query(), draft), files);
    run.endReading();
    run.console().print(json);
  }

  /** Records that have their own fields are read once more, to find those. */
  private static Map<InputFile, List<String>> fieldsOf(
      List<InputFile> files, Arguments arguments, Run run) {
    Parallel.mapFiles(files, arguments.threads(), InputFile::fields);
    Map<InputFile, List<String>> fields = new LinkedHashMap<>();
    files.forEach(file -> fields.put(file, file.fields().names()));
    List<InputFile> headless = files.stream().filter(file -> file.fields().arePerRecord()).toList();
    for (InputFile file : headless) {
      if (file.isPipe()) {
        throw new UsageException(
            file.name() + ": a draft reads JSON and XML twice; save the pipe as a file");
      }
    }
    if (!headless.isEmpty()) {
      Inference names = Inference.of(InferenceRules.Own.NAMES);
      fields.putAll(
          run.engine()
              .run(run.scan(headless, names.query()), names, bad -> {})
              .flatFieldsOf(headless));
    }
    if (fields.isEmpty()) {
      throw new UsageException("there is no file to draft a contract from");
    }
    fields.forEach(
        (file, names) -> {
          if (names.isEmpty()) {
            throw file.error(
                0,
                Problem.malformed(
                    "the file has no fields, so it would pass no contract",
                    "leave it out, or set {format} if it has some"));
          }
        });
    return fields;
  }
}
