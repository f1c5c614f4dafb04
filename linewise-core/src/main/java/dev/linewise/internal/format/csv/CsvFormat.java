package dev.linewise.internal.format.csv;

import dev.linewise.Option;
import dev.linewise.ReadOptions;
import dev.linewise.UsageException;
import dev.linewise.internal.bytes.Wire;
import dev.linewise.internal.format.Delimiters;
import dev.linewise.internal.format.Fields;
import dev.linewise.internal.format.Format;
import dev.linewise.internal.format.Preamble;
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
  public List<Option> options() {
    return List.of(
        Option.COMMENT,
        Option.SKIP_BLANK,
        Option.HEADER,
        Option.COLUMNS,
        Option.SHORT_ROWS,
        Option.TOTALS,
        Option.VERBATIM,
        Option.DELIMITER,
        Option.QUOTE,
        Option.ESCAPE,
        Option.LOOSE_QUOTES);
  }

  @Override
  public @Nullable Fields fields(ReadOptions options) {
    return null;
  }

  @Override
  public Syntax open(Preamble preamble, ReadOptions options) {
    CsvHeader.Known known = lastHeader;
    if (known != null && known.consumeIfAtTop(preamble, options)) {
      return known.dialect();
    }
    CsvHeader header = new CsvHeader(preamble, options);
    Syntax syntax = header.read(Delimiters.of(options, defaultDelimiter));
    lastHeader = header.known();
    return syntax;
  }

  @Override
  public Syntax restore(Wire.Reader findings, ReadOptions options) {
    return new CsvSyntax(options, findings.text(), findings.texts());
  }
}
