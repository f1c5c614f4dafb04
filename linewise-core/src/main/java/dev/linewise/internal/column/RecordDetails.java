package dev.linewise.internal.column;

/** What a format's scanner keeps of each record for its own decoder, such as where cells end. */
public interface RecordDetails {
  /** A view of the records from this index on, numbered anew from 0. */
  RecordDetails from(int record);

  /** The details of one record, safe to keep. */
  RecordDetails copyOf(int record);
}
