package dev.linewise.internal.format.csv;

import dev.linewise.Option;
import dev.linewise.ReadOptions;
import dev.linewise.internal.bytes.Wire;
import dev.linewise.internal.format.FieldDecoder;
import dev.linewise.internal.format.Fields;
import dev.linewise.internal.format.LineRules;
import dev.linewise.internal.format.RecordScanner;
import dev.linewise.internal.format.Syntax;
import java.util.List;

/** That of one table. */
final class CsvSyntax extends Syntax {
  final String delimiter;

  CsvSyntax(ReadOptions options, String delimiter, List<String> names) {
    super(options, LineRules.of(options, true), fields(names));
    this.delimiter = delimiter;
  }

  private static Fields fields(List<String> names) {
    boolean uncut =
        names.size() == 1 && names.get(0).chars().anyMatch(c -> ",;|:\t ".indexOf(c) >= 0);
    String advice =
        uncut
            ? "the first row has one cell, so set delimiter (whitespace for aligned columns), or skip-lines if it is a title"
            : "check the name, or set skip-lines if a title stands above the header";
    return names.isEmpty()
        ? Fields.OF_EMPTY_FILE
        : new Fields(names, names.size() == 1 ? names.get(0) : null, advice);
  }

  @Override
  public RecordScanner scanner() {
    return new CsvScanner(this);
  }

  @Override
  public FieldDecoder decoder(List<String> names) {
    return new CsvDecoder(this, names);
  }

  @Override
  protected void writeFindings(Wire.Writer out) {
    out.text(delimiter).texts(fields().names());
  }

  @Override
  protected void writeFraming(Wire.Writer out) {
    CsvRules rules = new CsvRules(this);
    out.bytes(rules.delimiter)
        .flag(rules.whitespace)
        .flag(rules.spaced)
        .number(rules.quote)
        .number(rules.escape)
        .number(fields().names().size())
        .optionalText(options().text(Option.SHORT_ROWS));
  }
}
