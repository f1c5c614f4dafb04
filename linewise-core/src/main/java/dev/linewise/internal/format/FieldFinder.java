package dev.linewise.internal.format;

import java.util.Set;

/** Finds the fields of records that each have their own. One thread uses it at a time. */
public interface FieldFinder {
  /** Adds the name of every field in the batch's good records, and rejects malformed ones. */
  void find(Batch batch, Set<String> names);
}
