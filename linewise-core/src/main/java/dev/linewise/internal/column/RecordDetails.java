package dev.linewise.internal.column;

import org.jspecify.annotations.Nullable;

/** What a format's scanner keeps of each record for its own decoder, such as where cells end. */
public interface RecordDetails {
  /** A view of the records from this index on, numbered anew from 0. */
  RecordDetails from(int record);

  /** The details of one record, safe to keep; null if its decoder can do without. */
  @Nullable RecordDetails copyOf(int record);
}
