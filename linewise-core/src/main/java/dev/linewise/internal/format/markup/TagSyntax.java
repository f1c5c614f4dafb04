package dev.linewise.internal.format.markup;

import dev.linewise.Option;
import dev.linewise.ReadOptions;
import dev.linewise.internal.bytes.Wire;
import dev.linewise.internal.format.FieldDecoder;
import dev.linewise.internal.format.FieldFinder;
import dev.linewise.internal.format.Fields;
import dev.linewise.internal.format.LineRules;
import dev.linewise.internal.format.Syntax;
import dev.linewise.internal.format.path.PathDecoder;
import dev.linewise.internal.format.path.PathFinder;
import dev.linewise.internal.format.path.TreeParser;
import java.util.List;
import java.util.Map;

/** That of records which are the elements that {@code tag} names. */
public abstract class TagSyntax extends Syntax {
  protected TagSyntax(ReadOptions options) {
    super(options, LineRules.everyLine(options), Fields.PER_RECORD);
  }

  protected abstract TreeParser parser();

  @Override
  public final FieldDecoder decoder(List<String> names) {
    return new PathDecoder(this, parser(), names);
  }

  @Override
  public final FieldFinder fieldFinder() {
    return new PathFinder(parser(), options());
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
