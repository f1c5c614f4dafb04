package dev.linewise.internal.format.lines;

import dev.linewise.internal.format.LineScanner;
import dev.linewise.internal.format.PatternFormat;
import dev.linewise.internal.format.RecordScanner;
import dev.linewise.internal.format.Syntax;
import java.util.List;

/** Plain text: a record is a line. */
public final class LinesFormat extends PatternFormat {
  @Override
  public String name() {
    return "lines";
  }

  @Override
  public List<String> suffixes() {
    return List.of();
  }

  @Override
  public RecordScanner scanner(Syntax syntax) {
    return new LineScanner(syntax);
  }
}
