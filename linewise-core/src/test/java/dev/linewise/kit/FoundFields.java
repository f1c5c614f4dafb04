package dev.linewise.kit;

import dev.linewise.internal.column.inference.InferenceRules;
import dev.linewise.internal.exec.split.Split;
import dev.linewise.internal.op.Inference;
import dev.linewise.internal.query.input.InputFile;
import java.util.List;

/** Finds a sample's flat fields, as {@code cat} does when none is named. */
public final class FoundFields {
  private FoundFields() {}

  public static List<String> in(Sample sample) {
    InputFile file = new MemoryStorage().add(sample);
    Inference inference = Inference.of(InferenceRules.Own.NAMES);
    return inference
        .read(Split.whole(file), inference.query(), bad -> {})
        .flatFieldsOf(List.of(file))
        .get(file);
  }
}
