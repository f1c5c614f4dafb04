package dev.linewise.internal.format.json;

import dev.linewise.ReadOptions;
import dev.linewise.internal.bytes.Wire;
import dev.linewise.internal.format.LineRules;
import dev.linewise.internal.format.path.PathSyntax;
import dev.linewise.internal.format.path.TopKeys;
import dev.linewise.internal.format.path.TreeParser;

/** The syntax of records which are each one JSON value, however they are laid out. */
public abstract class JsonSyntax extends PathSyntax {
  private final TopKeys keys;

  protected JsonSyntax(ReadOptions options, LineRules lines, TopKeys keys) {
    super(options, lines);
    this.keys = keys;
  }

  @Override
  protected final TopKeys topKeys() {
    return keys;
  }

  @Override
  public final boolean hasTypedValues() {
    return true;
  }

  @Override
  protected void writeFindings(Wire.Writer out) {
    keys.write(out);
  }

  /** How a message ends about a record that is not one whole value. */
  protected String adviceOnBrokenValue() {
    return "check its brackets and quotes";
  }

  @Override
  protected final TreeParser parser() {
    return new JsonRecordParser(options(), adviceOnBrokenValue());
  }
}
