package dev.linewise.internal.format.csv;

import dev.linewise.ReadOptions;
import dev.linewise.internal.bytes.Wire;
import dev.linewise.internal.format.FieldDecoder;
import dev.linewise.internal.format.Fields;
import dev.linewise.internal.format.RecordScanner;
import dev.linewise.internal.format.Syntax;
import dev.linewise.internal.number.NumberNotation;
import dev.linewise.internal.number.Numbers;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The syntax of one table. */
@SuppressWarnings("EnumOrdinal") // findings are never stored
final class CsvSyntax extends Syntax {
  private final CsvDialect dialect;
  private final RowRules rules;

  /** Of each column; empty where the options settle them. */
  private final NumberNotation[] notations;

  /** With its terminator, which is LF if it had none. */
  private final @Nullable String header;

  private final long titleLines;

  CsvSyntax(
      ReadOptions options,
      CsvDialect dialect,
      RowRules.Shape shape,
      List<String> names,
      NumberNotation[] notations,
      @Nullable String header,
      long titleLines) {
    super(options, dialect.lines, fields(names));
    this.dialect = dialect;
    this.notations = notations;
    this.header = header;
    this.titleLines = titleLines;
    rules = new RowRules(dialect, options, shape);
  }

  static CsvSyntax read(Wire.Reader in, ReadOptions options, boolean tsv) {
    CsvDialect dialect = new CsvDialect(options, tsv, in.text(), in.flag());
    NumberNotation[] notations = new NumberNotation[in.count()];
    Arrays.setAll(notations, column -> NumberNotation.values()[in.count()]);
    return new CsvSyntax(
        options,
        dialect,
        RowRules.Shape.read(in),
        in.texts(),
        notations,
        in.optionalText(),
        in.number());
  }

  @Override
  protected void writeFindings(Wire.Writer out) {
    out.text(dialect.delimiterText).flag(dialect.spaced).number(notations.length);
    for (NumberNotation notation : notations) {
      out.number(notation.ordinal());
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
  public Numbers numbers(String field) {
    int column = fields().indexOf(field);
    return column >= 0 && column < notations.length
        ? new Numbers(notations[column])
        : super.numbers(field);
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
    for (int column = 0; column < notations.length; column++) {
      if (notations[column] == NumberNotation.COMMA) {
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
              names, null, "check the name, or set skip-lines if a title stands above the header");
    }
    return new Fields(
        names,
        names.get(0),
        "the header has one cell, so check the name, or set delimiter (whitespace for aligned"
            + " columns), or skip-lines if it is a title");
  }
}
