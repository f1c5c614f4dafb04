package dev.linewise.internal.query;

/** Where a field's values come from in one file. */
public sealed interface FieldSource
    permits FieldSource.Own, FieldSource.Derived, FieldSource.Absent, BuiltInColumn {
  /**
   * One of the file's own fields: by its exact name or, where each record has its own, by a path.
   */
  record Own(String name) implements FieldSource {}

  /** A key that is worked out from another source. */
  record Derived(GroupKey key, FieldSource from) implements FieldSource {}

  /** The file has no such field. */
  enum Absent implements FieldSource {
    FIELD
  }
}
