package dev.linewise.internal.format.xml;

import dev.linewise.Option;
import dev.linewise.ReadOptions;
import dev.linewise.internal.bytes.Wire;
import dev.linewise.internal.format.LineRules;
import dev.linewise.internal.format.path.PathSyntax;
import java.util.Map;

/** The syntax of records which are the elements that {@code tag} names. */
public abstract class TagSyntax extends PathSyntax {
  protected TagSyntax(ReadOptions options) {
    super(options, LineRules.everyLine(options));
  }

  @Override
  protected final void writeFraming(Wire.Writer out) {
    out.texts(options().list(Option.TAG));
  }

  @Override
  public final Map<String, String> describe() {
    return Map.of("tag", String.join(",", options().list(Option.TAG)));
  }
}
