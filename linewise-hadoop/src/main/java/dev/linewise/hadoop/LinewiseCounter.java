package dev.linewise.hadoop;

/** The job counters of Linewise's InputFormats. */
public enum LinewiseCounter {
  /** Bad records that were left out, as {@code linewise.on-error=skip} asks. */
  SKIPPED_RECORDS
}
