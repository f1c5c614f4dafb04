package dev.linewise.internal.format.parse;

/** Tells where a record's values are, and what else in it matters. */
public interface Outliner {
  /** False if the record is to have no shape. If it is malformed, any answer will do. */
  boolean outline(byte[] bytes, int from, int to, Outline out);
}
