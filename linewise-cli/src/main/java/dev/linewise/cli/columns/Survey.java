package dev.linewise.cli.columns;

import dev.linewise.internal.op.Inference;
import dev.linewise.internal.query.input.InputFile;
import java.util.List;

/** Reads the files ahead of the output, on the command's engine. */
public interface Survey {
  /** It sees the records that the output will see. */
  Inference.Found run(List<InputFile> files, Inference inference);
}
