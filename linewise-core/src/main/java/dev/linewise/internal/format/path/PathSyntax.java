package dev.linewise.internal.format.path;

import dev.linewise.ReadOptions;
import dev.linewise.internal.format.FieldDecoder;
import dev.linewise.internal.format.Fields;
import dev.linewise.internal.format.LineRules;
import dev.linewise.internal.format.Syntax;
import java.util.List;

/** The syntax of records that each have their own fields, which paths name. */
public abstract class PathSyntax extends Syntax {
  protected PathSyntax(ReadOptions options, LineRules lines) {
    super(options, lines, Fields.PER_RECORD);
  }

  /** A new parser of one record at a time. */
  protected abstract TreeParser parser();

  protected TopKeys topKeys() {
    return TopKeys.NONE_KNOWN;
  }

  @Override
  public final FieldDecoder decoder(List<String> names) {
    return new PathDecoder(this, parser(), names);
  }

  @Override
  public final boolean showsField(String name) {
    return topKeys().has(name);
  }
}
