package dev.linewise.internal.op.write;

/** How rows are written. All but {@link #CSV} lose nothing. */
public enum Encoding {
  /** As the tsv format reads it. A missing value is an empty cell; empty text is {@code ""}. */
  TSV(".tsv"),
  /** Cells between commas, with {@code '} before what a spreadsheet would take as a formula. */
  CSV(".csv"),
  /** CSV for programs, with every value as it is. */
  UNGUARDED_CSV(".csv"),
  JSONL(".jsonl"),
  /** One column, as it is, with no header. */
  RAW(".txt"),
  /** Records as they were, each with its own line end, below the header of their table. */
  ORIGINAL(".txt");

  private final String suffix;

  Encoding(String suffix) {
    this.suffix = suffix;
  }

  /** Whether it writes records' text, and no columns. */
  public boolean isText() {
    return this == RAW || this == ORIGINAL;
  }

  boolean isCsv() {
    return this == CSV || this == UNGUARDED_CSV;
  }

  /** The file name ending under which Linewise reads it back. */
  public String suffix() {
    return suffix;
  }
}
