package dev.linewise.internal.format.markup;

import dev.linewise.Option;
import dev.linewise.ReadOptions;
import dev.linewise.internal.bytes.Wire;
import dev.linewise.internal.format.Fields;
import dev.linewise.internal.format.LineRules;
import dev.linewise.internal.format.Syntax;
import java.util.Map;

/** That of records which are the elements that {@code tag} names. */
public abstract class TagSyntax extends Syntax {
  protected TagSyntax(ReadOptions options) {
    super(options, LineRules.everyLine(options), Fields.PER_RECORD);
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
