package dev.linewise.internal.format.json;

import dev.linewise.Option;
import dev.linewise.internal.bytes.Bytes;
import dev.linewise.internal.bytes.Utf8Bom;
import dev.linewise.internal.column.Frames;
import dev.linewise.internal.format.CheckedLineScanner;
import dev.linewise.internal.format.LineRules;
import dev.linewise.internal.format.Syntax;
import dev.linewise.internal.problem.Advice;
import dev.linewise.internal.problem.Problem;

/**
 * Rejects the lines whose first and last bytes cannot be those of one value, as where a value is
 * cut short or spread over lines.
 */
final class JsonLinesScanner extends CheckedLineScanner {
  static final String ADVICE =
      "JSON Lines needs exactly one JSON value on each line, and other layouts need {format=json}";

  private static final Problem NOT_A_VALUE =
      Problem.malformed("malformed JSON: the line is not one whole value", ADVICE);

  private static final Problem NOT_JSON =
      Problem.malformed(
          "malformed JSON: the line starts like no value",
          "set {comment} or {skip-lines} to leave out notes");

  private final LineRules rules;
  private final boolean nonFinite;

  JsonLinesScanner(Syntax syntax) {
    super(syntax.lines());
    rules = syntax.lines();
    nonFinite = syntax.options().isTrue(Option.NON_FINITE);
  }

  @Override
  protected void check(byte[] bytes, Frames out) {
    rejectOtherLines(bytes, out);
    if (!out.rejections.isEmpty() && dropMarks(bytes, out)) {
      out.rejections.clear();
      rules.apply(bytes, out);
      rejectOtherLines(bytes, out);
    }
  }

  /** Files that were joined leave byte order marks. Returns whether a line started with one. */
  private static boolean dropMarks(byte[] bytes, Frames out) {
    boolean any = false;
    for (Frames.Rejection rejection : out.rejections) {
      int i = rejection.index();
      while (Utf8Bom.skip(bytes, out.starts[i], out.ends[i]) > out.starts[i]) {
        out.starts[i] += Utf8Bom.LENGTH;
        any = true;
      }
    }
    return any;
  }

  private void rejectOtherLines(byte[] bytes, Frames out) {
    for (int i = 0; i < out.count; i++) {
      int start = out.starts[i];
      int end = out.ends[i];
      if (!(bytes[start] == '{' && bytes[end - 1] == '}') && !mayBeValue(bytes, start, end)) {
        rejectUnlessNonFinite(bytes, start, end, i, out);
      }
    }
  }

  @Override
  public Advice adviceOnLongRecord() {
    return Advice.of("if the line is an array of records, set {format=json}");
  }

  private void rejectUnlessNonFinite(byte[] bytes, int from, int to, int record, Frames out) {
    int start = Bytes.skipSpace(bytes, from, to);
    int end = Bytes.trimSpace(bytes, start, to);
    if (start == end || JsonRecordParser.nonFiniteEnd(bytes, start) != end) {
      out.rejections.add(
          new Frames.Rejection(record, "#/`".indexOf(bytes[from]) < 0 ? NOT_A_VALUE : NOT_JSON));
    } else if (!nonFinite) {
      out.rejections.add(
          new Frames.Rejection(record, JsonRecordParser.refusalOfNonFinite(bytes, start, end)));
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
      default -> (bytes[start] == '-' || Bytes.isDigit(bytes[start])) && Bytes.isDigit(bytes[last]);
    };
  }
}
