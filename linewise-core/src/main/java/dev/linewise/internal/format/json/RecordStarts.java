package dev.linewise.internal.format.json;

import static dev.linewise.internal.format.RecordScanner.NO_GUESS;

import dev.linewise.internal.bytes.Bytes;

/** Guesses where a record starts in the middle of a document, from how the first records start. */
final class RecordStarts {
  /** Values that run on for this long with no bracket closing around them are taken for records. */
  private static final int TRIAL_BYTES = 8 << 10;

  private final JsonValues values;
  private final boolean inArray;
  private final byte[] indent;
  private final byte[] opening;

  RecordStarts(Document document, JsonValues values) {
    this.values = values;
    inArray = document.path().steps() != null;
    indent = document.indent();
    opening = document.opening();
  }

  int guess(byte[] bytes, int from, int limit, boolean ended) {
    int first = NO_GUESS;
    for (int at = candidate(bytes, from, from + 1, limit); at < limit; ) {
      first = first == NO_GUESS ? at : first;
      int reached = trial(bytes, at, limit, ended);
      if (reached >= Math.min(limit, at + TRIAL_BYTES)) {
        return at;
      }
      at = candidate(bytes, from, Math.max(at + 1, reached), limit);
    }
    // Each trial ran into a closing bracket, but the first may have met the end of the records' own
    // array.
    return first;
  }

  /** The next place that starts as the first records do, after what stands between two records. */
  private int candidate(byte[] bytes, int from, int searchFrom, int limit) {
    for (int at = searchFrom; at < limit; at++) {
      at = opening.length == 0 ? at : Bytes.indexOf(bytes, at, limit, opening);
      int gap = at - indent.length;
      if (at < limit
          && gap >= from
          && !Bytes.isSpace(bytes[at])
          && Bytes.startsWith(bytes, gap, at, indent)) {
        int before = Bytes.trimSpace(bytes, from, gap);
        if (before == from
            ? gap < at
            : inArray
                ? bytes[before - 1] == ','
                : ",:[".indexOf(bytes[before - 1]) < 0 && (before < at || opening.length > 0)) {
          return at;
        }
      }
    }
    return limit;
  }

  /** How far values follow each other from here; {@code limit} if the bytes run out first. */
  private int trial(byte[] bytes, int start, int limit, boolean ended) {
    int at = start;
    while (at < Math.min(limit, start + TRIAL_BYTES)) {
      int end = values.end(bytes, at, limit, ended);
      if (end <= at) {
        return end == at ? at : limit;
      }
      at = Bytes.skipSpace(bytes, end, limit);
      if (inArray && at < limit && bytes[at] != ',') {
        return at;
      }
      at = inArray && at < limit ? Bytes.skipSpace(bytes, at + 1, limit) : at;
    }
    return at;
  }
}
