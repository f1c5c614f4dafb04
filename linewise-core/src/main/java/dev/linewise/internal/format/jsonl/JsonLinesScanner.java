package dev.linewise.internal.format.jsonl;

import dev.linewise.Option;
import dev.linewise.internal.bytes.Bytes;
import dev.linewise.internal.format.Frames;
import dev.linewise.internal.format.LineScanner;
import dev.linewise.internal.format.RecordScanner;
import dev.linewise.internal.format.Syntax;

/**
 * Finds lines, and flaws those whose first and last bytes cannot be those of one value. So even
 * counting notices a value that is cut short or spread over lines.
 */
final class JsonLinesScanner implements RecordScanner {
  static final String ADVICE =
      "JSON Lines needs exactly one JSON value on each line, and other layouts need format=json";

  private static final String NOT_A_VALUE =
      "malformed JSON: the line is not one whole value; " + ADVICE;

  private static final String NOT_JSON =
      "malformed JSON: the line starts like no value; set comment or skip-lines to leave out notes";

  private final LineScanner lines;
  private final boolean nonFinite;

  JsonLinesScanner(Syntax syntax) {
    nonFinite = syntax.options().isTrue(Option.NON_FINITE);
    lines = new LineScanner(syntax.lines());
  }

  @Override
  public int guess(byte[] bytes, int from, int limit, boolean ended) {
    return lines.guess(bytes, from, limit, ended);
  }

  @Override
  public boolean guessesRight() {
    return true;
  }

  @Override
  public void scan(byte[] bytes, int from, int stop, int limit, boolean ended, Frames out) {
    boolean countOnly = out.countOnly;
    out.countOnly = false;
    lines.scan(bytes, from, stop, limit, ended, out);
    out.countOnly = countOnly;
    for (int i = 0; i < out.count; i++) {
      int start = out.starts[i];
      int end = out.ends[i];
      if (!(bytes[start] == '{' && bytes[end - 1] == '}') && !mayBeValue(bytes, start, end)) {
        flawUnlessNonFinite(bytes, start, end, i, out);
      }
    }
  }

  @Override
  public String hintForLongRecord() {
    return ", or if the line is an array of records, set format=json";
  }

  private void flawUnlessNonFinite(byte[] bytes, int from, int to, int record, Frames out) {
    int start = Bytes.skipSpace(bytes, from, to);
    int end = Bytes.trimSpace(bytes, start, to);
    if (start == end || JsonRecordParser.nonFiniteEnd(bytes, start) != end) {
      out.flaws.add(
          new Frames.Flaw(record, "#/`".indexOf(bytes[from]) < 0 ? NOT_A_VALUE : NOT_JSON));
    } else if (!nonFinite) {
      out.flaws.add(
          new Frames.Flaw(record, JsonRecordParser.refusalOfNonFinite(bytes, start, end)));
    }
  }

  private static boolean mayBeValue(byte[] bytes, int from, int to) {
    int start = Bytes.skipSpace(bytes, from, to);
    if (start == to) {
      return false;
    }
    int last = Bytes.trimSpace(bytes, start, to) - 1;
    return switch (bytes[start]) {
      case '{' -> bytes[last] == '}';
      case '[' -> bytes[last] == ']';
      case '"' -> bytes[last] == '"' && last > start;
      case 't', 'f' -> bytes[last] == 'e';
      case 'n' -> bytes[last] == 'l';
      default -> (bytes[start] == '-' || isDigit(bytes[start])) && isDigit(bytes[last]);
    };
  }

  private static boolean isDigit(byte value) {
    return value >= '0' && value <= '9';
  }
}
