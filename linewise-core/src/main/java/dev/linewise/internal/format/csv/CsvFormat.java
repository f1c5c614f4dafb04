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
public final class CsvFormat extends Format {
  private final boolean tsv;

  /** Without {@code tsv}, each file shows its delimiter. */
  public CsvFormat(boolean tsv) {
    super(
        tsv ? "tsv" : "csv",
        List.of(tsv ? ".tsv" : ".csv"),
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
    this.tsv = tsv;
  }

  @Override
  public void check(ReadOptions options) {
    String delimiter = Delimiters.of(options, "");
    for (Option option : List.of(Option.QUOTE, Option.ESCAPE)) {
      int character = CsvDialect.character(options, option);
      if (character != CsvDialect.NONE && delimiter.indexOf(character) >= 0) {
        throw new UsageException("delimiter holds the " + option.key() + "; change one of them");
      }
    }
  }

  @Override
  public @Nullable Fields fields(ReadOptions options) {
    return null;
  }

  @Override
  public Syntax open(Preamble preamble, ReadOptions options) {
    return TableTop.read(preamble, options, tsv);
  }

  @Override
  public Syntax restore(Wire.Reader findings, ReadOptions options) {
    return CsvSyntax.read(findings, options, tsv);
  }
}
