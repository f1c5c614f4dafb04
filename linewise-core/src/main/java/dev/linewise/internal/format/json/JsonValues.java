package dev.linewise.internal.format.json;

import static dev.linewise.internal.bytes.BracketMatcher.UNFINISHED;

import dev.linewise.internal.bytes.BracketMatcher;
import dev.linewise.internal.bytes.Bytes;
import dev.linewise.internal.bytes.Words;
import dev.linewise.internal.column.FieldNames;
import java.util.List;
import java.util.regex.Pattern;

/** Passes over JSON values without parsing them. One thread uses it at a time. */
final class JsonValues {
  private static final Pattern SCALAR =
      Pattern.compile("true|false|null|NaN|-?(Infinity|(0|[1-9]\\d*)(\\.\\d+)?([eE][-+]?\\d+)?)");

  private final BracketMatcher brackets = new BracketMatcher();

  /** Call this before the first search of other bytes, or of an earlier place. */
  void forget() {
    brackets.forget();
  }

  /**
   * The place after the value that starts here: {@code at} if none does, or {@link
   * BracketMatcher#UNFINISHED}.
   */
  int end(byte[] bytes, int at, int limit, boolean ended) {
    byte first = bytes[at];
    if (first == '{' || first == '[') {
      return brackets.close(bytes, at, limit, 0);
    }
    int end = at + 1;
    if (first == '"') {
      while ((end = Words.indexOf(bytes, end, limit, '"', '\\')) < limit && bytes[end] == '\\') {
        end += 2;
      }
      return end < limit ? end + 1 : UNFINISHED;
    } else if ("-0123456789tfnNI".indexOf(first) < 0) {
      return at;
    }
    while (end < limit && !Bytes.isSpace(bytes[end]) && ",:\"[]{}".indexOf(bytes[end]) < 0) {
      end++;
    }
    return end < limit || ended ? end : UNFINISHED;
  }

  /** As {@link BracketMatcher#close}. */
  int close(byte[] bytes, int from, int limit, int open) {
    return brackets.close(bytes, from, limit, open);
  }

  /** The brackets that an unfinished {@link #close} has left open. */
  int depth() {
    return brackets.depth();
  }

  /** The last place outside strings and escapes that an unfinished {@link #close} has reached. */
  int resumePlace(byte[] bytes, int from, int limit) {
    int at = limit;
    if (brackets.endedInString()) {
      do {
        at--;
      } while (bytes[at] != '"' || isEscaped(bytes, from, at));
    }
    return isEscaped(bytes, from, at) ? at - 1 : at;
  }

  /**
   * Lists an object's keys that are like a step, from a key's end on; false if the bytes run out.
   */
  boolean addLaterKeys(byte[] bytes, int from, int limit, String step, List<String> keys) {
    boolean isKey = false;
    for (int at = from; (at = Bytes.skipSpace(bytes, at, limit)) < limit; ) {
      int end = bytes[at] == ',' || bytes[at] == ':' ? at + 1 : end(bytes, at, limit, false);
      if (end <= at) {
        return end == at;
      }
      if (isKey && bytes[at] == '"' && FieldNames.alike(key(bytes, at, end), step)) {
        keys.add(key(bytes, at, end));
      }
      isKey = bytes[at] == ',';
      at = end;
    }
    return false;
  }

  /** The text of a key, given with its quotes; as written if an escape in it is malformed. */
  static String key(byte[] bytes, int start, int end) {
    return JsonStrings.hasSoundEscapes(bytes, start + 1, end - 1)
        ? JsonStrings.string(bytes, start + 1, end - 1)
        : Bytes.string(bytes, start + 1, end - 1);
  }

  /** Whether a value that is no string, object or array is well formed. */
  static boolean isScalar(byte[] bytes, int start, int end) {
    return SCALAR.matcher(Bytes.string(bytes, start, end)).matches();
  }

  private static boolean isEscaped(byte[] bytes, int from, int at) {
    int backslashes = 0;
    while (at - backslashes > from && bytes[at - backslashes - 1] == '\\') {
      backslashes++;
    }
    return backslashes % 2 == 1;
  }
}
