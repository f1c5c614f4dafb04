package dev.linewise.internal.format;

import dev.linewise.Option;
import dev.linewise.ReadOptions;
import dev.linewise.internal.bytes.Wire;
import dev.linewise.internal.column.OnError;
import dev.linewise.internal.column.RecordRules;
import dev.linewise.internal.column.value.Notation;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * How one file's bytes become records and fields: its options and what its top showed. Immutable.
 */
public abstract class Syntax implements RecordRules {
  private final ReadOptions options;
  private final LineRules lines;
  private final Fields fields;
  private volatile byte @Nullable [] findings;

  protected Syntax(ReadOptions options, LineRules lines, Fields fields) {
    this.options = options;
    this.lines = lines;
    this.fields = fields;
  }

  public abstract RecordScanner scanner();

  /**
   * A decoder of these fields, which may be none. Where the fields are fixed, each name is exactly
   * one of them. No name is given twice.
   */
  public abstract FieldDecoder decoder(List<String> names);

  /** How the values of a field are written, given its exact name. */
  public Notation notation(String field) {
    return Notation.of(options);
  }

  /**
   * Whether the top of the file shows a field of exactly this name, which is a word in {@code
   * where}.
   */
  public boolean showsField(String name) {
    return fields.names().contains(name);
  }

  /** Whether values show their own kind, so that digits in a string are no number. */
  public boolean hasTypedValues() {
    return false;
  }

  /** Whether some record may be a row of totals, and nobody has said that it is data. */
  public boolean mayHoldTotals() {
    return false;
  }

  /** The header as it was written, without its terminator; null if there is none. */
  public @Nullable String headerText() {
    return null;
  }

  /** The lines above the header that were taken for titles, with no option that said so. */
  public long titleLines() {
    return 0;
  }

  /** The terminator of the {@link #headerText header}. */
  public String headerLineEnd() {
    return "\n";
  }

  /** What was settled about the file, for people: each option or topic, and its value. */
  public Map<String, String> describe() {
    return Map.of();
  }

  /** What the top of the file showed, for {@link Format#restore}. */
  protected void writeFindings(Wire.Writer out) {}

  /** All that the scanner depends on, beside the {@link #lines} rules. */
  protected void writeFraming(Wire.Writer out) {}

  public final ReadOptions options() {
    return options;
  }

  public final LineRules lines() {
    return lines;
  }

  public final Fields fields() {
    return fields;
  }

  @Override
  public final boolean loneCr() {
    return lines.loneCr();
  }

  @Override
  public final OnError onError() {
    return OnError.of(options);
  }

  public final byte[] findings() {
    byte[] known = findings;
    if (known == null) {
      Wire.Writer out = new Wire.Writer();
      writeFindings(out);
      known = out.toBytes();
      findings = known;
    }
    return known;
  }

  /**
   * Two syntaxes of a format with the same fingerprint find the same records, so they share an
   * index.
   */
  public final byte[] fingerprint() {
    Wire.Writer out = new Wire.Writer().number(options.number(Option.MAX_RECORD_SIZE));
    lines.write(out);
    writeFraming(out);
    return out.toBytes();
  }

  /** Whether a scanner or decoder made for {@code other} serves this too. */
  public final boolean sameAs(Syntax other) {
    return getClass() == other.getClass()
        && options.equals(other.options)
        && Arrays.equals(findings(), other.findings());
  }
}
