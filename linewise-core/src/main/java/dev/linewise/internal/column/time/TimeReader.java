package dev.linewise.internal.column.time;

/** Reads times in one notation. */
interface TimeReader {
  /** Takes a slice of a padded array with no space around it; false if it does not fit. */
  boolean read(byte[] bytes, int from, int to, Reading out);
}
