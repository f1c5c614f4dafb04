package dev.linewise.cli.columns;

/** What an output can hold. */
public enum Shape {
  /** Cells of text, so nested values are flat paths. */
  FLAT,

  /** JSON, in which values stay nested. */
  NESTED,

  /** Parquet, in which every column has a type as well. */
  TYPED
}
