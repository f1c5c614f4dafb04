package dev.linewise.internal.scan;

import dev.linewise.internal.output.FolderSink;
import dev.linewise.internal.output.GroupFiles;
import dev.linewise.internal.read.RowSink;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Writes rows of the layout's {@link FolderLayout#fields() fields} into a folder. */
public record Write(Output output) implements Operator<RowSink> {
  @Override
  public String name() {
    return "write";
  }

  @Override
  public Supplier<RowSink> parts(@Nullable GroupFiles files) {
    // The part that only merges has no files.
    return () -> files == null ? rows -> {} : new FolderSink(output.layout(), files);
  }
}
