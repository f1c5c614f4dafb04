package dev.linewise.internal.format.csv;

import dev.linewise.Option;
import dev.linewise.ReadOptions;
import dev.linewise.UsageException;
import dev.linewise.internal.format.Delimiters;
import dev.linewise.internal.format.Dialect;
import dev.linewise.internal.format.FieldDecoder;
import dev.linewise.internal.format.Format;
import dev.linewise.internal.format.Preamble;
import dev.linewise.internal.format.RecordScanner;
import dev.linewise.internal.format.Syntax;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** RFC 4180 rows, with any delimiter. A quote inside an unquoted cell is text. */
public final class CsvFormat implements Format {
  private final String name;
  private final String defaultDelimiter;

  /** The files of a folder mostly share one header, and comparing it costs less than reading it. */
  private volatile CsvHeader.@Nullable Known lastHeader;

  /** With an empty default, the first row decides the delimiter. */
  public CsvFormat(String name, String defaultDelimiter) {
    this.name = name;
    this.defaultDelimiter = defaultDelimiter;
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public List<String> suffixes() {
    return List.of("." + name);
  }

  @Override
  public void check(ReadOptions options) {
    String delimiter = Delimiters.of(options, defaultDelimiter);
    for (Option option : List.of(Option.QUOTE, Option.ESCAPE)) {
      int character = CsvRules.character(options, option);
      if (character != CsvRules.NONE && delimiter.indexOf(character) >= 0) {
        throw new UsageException("delimiter holds the " + option.key() + "; change one of them");
      }
    }
  }

  @Override
  public Dialect readPreamble(Preamble preamble, ReadOptions options) {
    CsvHeader.Known known = lastHeader;
    if (known != null && known.consumeIfAtTop(preamble, options)) {
      return known.dialect();
    }
    CsvHeader header = new CsvHeader(this, preamble, options);
    Dialect dialect = header.read(Delimiters.of(options, defaultDelimiter));
    lastHeader = header.known();
    return dialect;
  }

  @Override
  public RecordScanner scanner(Syntax syntax) {
    return new CsvScanner(syntax);
  }

  @Override
  public List<String> fixedFields(Syntax syntax) {
    return syntax.dialect().names();
  }

  @Override
  public @Nullable String adviceOnUnknownField(Syntax syntax) {
    List<String> names = syntax.dialect().names();
    if (names.size() == 1 && names.get(0).chars().anyMatch(c -> ",;|:\t ".indexOf(c) >= 0)) {
      return "the first row has one cell, so set delimiter (whitespace for aligned columns), or"
          + " skip-lines if it is a title";
    }
    return names.isEmpty()
        ? null
        : "check the name, or set skip-lines if a title stands above the header";
  }

  @Override
  public FieldDecoder decoder(Syntax syntax, List<String> fields) {
    return new CsvDecoder(syntax, fields);
  }

  @Override
  public @Nullable String defaultValue(Syntax syntax) {
    List<String> columns = syntax.dialect().names();
    return columns.size() == 1 ? columns.get(0) : null;
  }
}
