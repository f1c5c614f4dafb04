package dev.linewise.internal.format.jsonl;

import dev.linewise.ReadOptions;
import dev.linewise.internal.format.FieldDecoder;
import dev.linewise.internal.format.FieldFinder;
import dev.linewise.internal.format.Fields;
import dev.linewise.internal.format.LineRules;
import dev.linewise.internal.format.Syntax;
import dev.linewise.internal.format.path.PathDecoder;
import dev.linewise.internal.format.path.PathFinder;
import java.util.List;

/** That of records which are each one JSON value, however they are laid out. */
public abstract class JsonSyntax extends Syntax {
  protected JsonSyntax(ReadOptions options, LineRules lines) {
    super(options, lines, Fields.PER_RECORD);
  }

  @Override
  public final FieldDecoder decoder(List<String> names) {
    return new PathDecoder(this, parser(), names);
  }

  @Override
  public final FieldFinder fieldFinder() {
    return new PathFinder(parser(), options());
  }

  /** How a message ends about a record that is not one whole value. */
  protected String adviceOnBrokenValue() {
    return "check its brackets and quotes";
  }

  private JsonRecordParser parser() {
    return new JsonRecordParser(options(), adviceOnBrokenValue());
  }
}
