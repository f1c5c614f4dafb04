package dev.linewise.internal.format.csv;

import dev.linewise.Option;
import dev.linewise.ReadOptions;
import dev.linewise.internal.bytes.Wire;
import dev.linewise.internal.column.value.Notation;
import dev.linewise.internal.format.FieldDecoder;
import dev.linewise.internal.format.Fields;
import dev.linewise.internal.format.RecordScanner;
import dev.linewise.internal.format.Syntax;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The syntax of one table. */
final class CsvSyntax extends Syntax {
  private final CsvDialect dialect;
  private final RowRules rules;

  /** What the sample shows of each column; empty if the table is read verbatim. */
  private final List<ColumnNumbers> numbers;

  /** With its terminator, which is LF if it had none. */
  private final @Nullable String header;

  private final long titleLines;

  CsvSyntax(
      ReadOptions options,
      CsvDialect dialect,
      RowRules.Shape shape,
      List<String> names,
      List<ColumnNumbers> numbers,
      @Nullable String header,
      long titleLines) {
    super(options, dialect.lines, fields(names));
    this.dialect = dialect;
    this.numbers = numbers;
    this.header = header;
    this.titleLines = titleLines;
    rules = new RowRules(dialect, options, shape);
  }

  static CsvSyntax read(Wire.Reader in, ReadOptions options, boolean tsv) {
    CsvDialect dialect = new CsvDialect(options, tsv, in.text(), in.flag());
    List<ColumnNumbers> numbers = new ArrayList<>();
    for (int left = in.count(); left > 0; left--) {
      numbers.add(ColumnNumbers.read(in));
    }
    return new CsvSyntax(
        options,
        dialect,
        RowRules.Shape.read(in),
        in.texts(),
        numbers,
        in.optionalText(),
        in.number());
  }

  @Override
  protected void writeFindings(Wire.Writer out) {
    out.text(dialect.delimiterText).flag(dialect.spaced).number(numbers.size());
    for (ColumnNumbers column : numbers) {
      column.write(out);
    }
    rules.shape.write(out);
    out.texts(fields().names()).optionalText(header).number(titleLines);
  }

  @Override
  protected void writeFraming(Wire.Writer out) {
    dialect.write(out);
    rules.write(out);
  }

  @Override
  public RecordScanner scanner() {
    return new CsvScanner(dialect, rules);
  }

  @Override
  public FieldDecoder decoder(List<String> names) {
    int[] indexes = new int[names.size()];
    for (int i = 0; i < indexes.length; i++) {
      indexes[i] = fields().indexOf(names.get(i));
    }
    return new CsvDecoder(dialect, indexes, options().hasRawCharset());
  }

  @Override
  public Notation notation(String field) {
    int column = fields().indexOf(field);
    Notation byOptions = super.notation(field);
    return column < 0 || column >= numbers.size()
        ? byOptions
        : byOptions.sampled(
            numbers.get(column).notation(),
            numbers.get(column).onlyNumbers(),
            numbers.get(column).hasCodes());
  }

  @Override
  public boolean mayHoldTotals() {
    return rules.totals != RowRules.TotalsRowPolicy.KEEP;
  }

  @Override
  public @Nullable String headerText() {
    return header == null ? null : header.substring(0, header.length() - headerLineEnd().length());
  }

  @Override
  public String headerLineEnd() {
    return header == null || !header.endsWith("\r\n") ? "\n" : "\r\n";
  }

  @Override
  public long titleLines() {
    return titleLines;
  }

  @Override
  public Map<String, String> describe() {
    Map<String, String> facts = new LinkedHashMap<>();
    facts.put(
        "delimiter",
        dialect.delimiterText.isEmpty()
            ? "none"
            : dialect.delimiterText + (dialect.spaced ? " and spaces" : ""));
    facts.put("header", Boolean.toString(header != null));
    if (titleLines > 0) {
      facts.put("title lines", Long.toString(titleLines));
    }
    List<String> commas = new ArrayList<>();
    for (int column = 0; column < numbers.size() && !options().isSet(Option.DECIMAL); column++) {
      if (numbers.get(column).notation().hasDecimalComma()) {
        commas.add(fields().names().get(column));
      }
    }
    if (!commas.isEmpty()) {
      facts.put("decimal comma", String.join(", ", commas));
    }
    return facts;
  }

  private static Fields fields(List<String> names) {
    if (names.size() != 1) {
      return names.isEmpty()
          ? Fields.OF_EMPTY_FILE
          : new Fields(
              names,
              null,
              "check the name, or set {skip-lines} if a title stands above the header");
    }
    return new Fields(
        names,
        names.get(0),
        "the header has one cell, so check the name, or set {delimiter} (whitespace for aligned"
            + " columns), or {skip-lines} if it is a title");
  }
}
