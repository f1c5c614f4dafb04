package dev.linewise.internal.scan;

import dev.linewise.internal.output.GroupFiles;
import dev.linewise.internal.read.RowSink;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Does nothing with the rows, since reading them is what finds the bad ones. */
public record Check() implements Operator<RowSink> {
  @Override
  public String name() {
    return "check";
  }

  @Override
  public Supplier<RowSink> parts(@Nullable GroupFiles files) {
    return () -> rows -> {};
  }
}
