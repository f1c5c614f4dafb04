package dev.linewise.internal.format.json;

import static dev.linewise.internal.bytes.BracketMatcher.UNFINISHED;
import static java.util.Objects.requireNonNullElse;

import dev.linewise.Option;
import dev.linewise.ReadOptions;
import dev.linewise.internal.bytes.Bytes;
import dev.linewise.internal.bytes.Utf8Bom;
import dev.linewise.internal.bytes.Words;
import dev.linewise.internal.column.FieldNames;
import dev.linewise.internal.column.Frames;
import dev.linewise.internal.format.KnownLayouts;
import dev.linewise.internal.format.LineRules;
import dev.linewise.internal.format.RecordScanner;
import dev.linewise.internal.format.ScanRequest;
import dev.linewise.internal.problem.Advice;
import dev.linewise.internal.problem.Problem;
import dev.linewise.internal.problem.Texts;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Finds the records of a JSON document by their brackets, and checks the punctuation on the way to
 * them.
 *
 * <p>Only a record's start is a boundary, but a scan may pause anywhere between records, also deep
 * in a value that is passed over. Where it stands is then packed into the scanner state of a {@link
 * ScanPosition}, which is 0 at every boundary.
 */
final class DocumentScanner implements RecordScanner {
  // The values of expected: what the scanner must meet next.
  private static final int FIRST_ITEM = 0;
  private static final int ITEM = 1;
  private static final int COMMA = 2;
  private static final int COLON_ON_PATH = 3;
  private static final int COLON = 4;
  private static final int VALUE_ON_PATH = 5;
  private static final int VALUE = 6;

  private static final int EXPECTED_SHIFT = 7;
  private static final int TAKEN_SHIFT = 10;
  private static final int PASSING_SHIFT = 11;
  private static final int MOST_PASSING = 1 << 19;

  private final Document document;
  private final List<String> steps;
  private final boolean inArray;
  private final boolean loneCr;
  private final long longestLook;
  private final JsonValues values = new JsonValues();
  private final RecordStarts starts;

  /** How many containers above the records' array the scan is. */
  private int up;

  private int expected;

  /** Whether the object that the scan is in has had its key on the path. */
  private boolean taken;

  /** The brackets that are open in a value which is passed over. */
  private int passing;

  private boolean sawArray;
  private @Nullable Problem failure;

  DocumentScanner(Document document, ReadOptions options) {
    this.document = document;
    loneCr = LineRules.everyLine(options).loneCr();
    longestLook = Math.max(DocumentTop.SAMPLE, options.number(Option.MAX_RECORD_SIZE));
    inArray = document.path().steps() != null;
    steps = requireNonNullElse(document.path().steps(), List.of());
    starts = new RecordStarts(document, values);
  }

  /** The scanner state at the top of a file. */
  int stateAtTop() {
    return inArray ? steps.size() + 1 : 0;
  }

  /** Whether any scan has entered an array of records. */
  boolean sawArray() {
    return sawArray;
  }

  @Override
  public int guess(byte[] bytes, int from, int limit, boolean ended) {
    values.forget();
    return starts.guess(bytes, from, limit, ended);
  }

  @Override
  public Advice adviceOnLongRecord() {
    return document.adviceOnLongRecord();
  }

  @Override
  public void scan(ScanRequest request, Frames out) {
    byte[] bytes = request.bytes();
    int from = request.from();
    int stop = request.stop();
    int limit = request.limit();
    boolean ended = request.ended();
    int before = (int) request.state();
    up = before & ((1 << EXPECTED_SHIFT) - 1);
    expected = (before & ((1 << TAKEN_SHIFT) - 1)) >> EXPECTED_SHIFT;
    taken = (before & (1 << TAKEN_SHIFT)) != 0;
    passing = before >> PASSING_SHIFT;
    failure = null;
    values.forget();
    int lineEnds = 0;
    int counted = from;
    int at = passing > 0 ? pass(bytes, from, limit) : from;
    boolean inRecord = false;
    while (passing == 0 && (at = Bytes.skipSpace(bytes, at, limit)) < limit) {
      // Files that were joined leave byte order marks between their values.
      if (bytes[at] == Utf8Bom.FIRST_BYTE && up == stateAtTop()) {
        if (Utf8Bom.skip(bytes, at, limit) > at) {
          at += Utf8Bom.LENGTH;
          continue;
        } else if (limit - at < Utf8Bom.LENGTH && !ended) {
          break;
        }
      }
      inRecord = up == 0 && expected <= ITEM && bytes[at] != ']';
      if (inRecord && at >= stop) {
        out.stateChange = -before;
        out.stopAt(at, lineEnds + Words.countLineEnds(bytes, counted, at, loneCr));
        return;
      }
      int known = inRecord ? request.knownEnd(at, out) : KnownLayouts.UNKNOWN;
      int next =
          known >= 0
              ? known
              : inRecord ? values.end(bytes, at, limit, ended) : step(bytes, at, limit, ended);
      if (next == at && failure == null) {
        failure = unexpected(bytes, at);
      }
      if (next <= at) {
        break;
      }
      if (inRecord) {
        lineEnds += Words.countLineEnds(bytes, counted, at, loneCr);
        out.add(at, next, lineEnds);
        counted = known >= 0 ? known - 1 : at;
        lineEnds += known >= 0 ? request.knownLineEnds() : 0;
        expected = inArray ? COMMA : FIRST_ITEM;
        inRecord = false;
      }
      at = next;
    }
    if (ended && failure == null && (at < limit || passing > 0 || up != stateAtTop())) {
      failure =
          document.failure(
              "the file ends inside " + (inRecord ? "this record" : "the document"),
              "check whether it is cut short");
      at = inRecord ? at : Math.max(counted, limit - 1);
    }
    lineEnds += Words.countLineEnds(bytes, counted, at, loneCr);
    int state = up | (expected << EXPECTED_SHIFT) | (taken ? 1 << TAKEN_SHIFT : 0);
    out.stateChange = (state | (passing << PASSING_SHIFT)) - before;
    if (failure != null) {
      out.failAt(at, lineEnds, failure);
    } else {
      out.pauseAt(at, lineEnds);
    }
  }

  /** Takes one token that is no record, and answers as {@link JsonValues#end} does. */
  private int step(byte[] bytes, int at, int limit, boolean ended) {
    byte token = bytes[at];
    if (!inArray) {
      return at;
    }
    if (up == stateAtTop()) {
      if (expected == COMMA && document.mayBeLines()) {
        failure =
            Problem.malformed(
                "another value follows the first array",
                "set {format=jsonl} if each line is a record, or {format=json} if each element is");
        return UNFINISHED;
      }
      return enter(token) ? at + 1 : at;
    }
    if (token == (isArray(up) ? ']' : '}') && (expected == FIRST_ITEM || expected == COMMA)) {
      if (up > 0 && !taken && document.isGeoJson()) {
        failure =
            Problem.malformed(
                "this object has no GeoJSON features",
                "set {records=.} to read each top-level value as a record");
        return UNFINISHED;
      }
      up++;
      expected = COMMA;
      taken = up < stateAtTop();
    } else if (expected == COMMA || expected == COLON || expected == COLON_ON_PATH) {
      if (token != (expected == COMMA ? ',' : ':')) {
        return at;
      }
      expected = expected == COMMA ? ITEM : expected == COLON ? VALUE : VALUE_ON_PATH;
    } else if (expected <= ITEM && !isArray(up)) {
      int end = token == '"' ? values.end(bytes, at, limit, ended) : at;
      return end <= at ? end : takeKey(bytes, at, end, limit, ended);
    } else if (up == 0 || expected == VALUE || !enter(token)) {
      return passValue(bytes, at, limit, ended);
    }
    return at + 1;
  }

  /** Goes down a step, if this token opens the container that is there. */
  private boolean enter(byte token) {
    if (token != (isArray(up - 1) ? '[' : '{')) {
      return false;
    }
    up--;
    expected = FIRST_ITEM;
    taken = false;
    sawArray |= up == 0;
    return true;
  }

  private boolean isArray(int above) {
    return above == 0 || steps.get(steps.size() - above).equals(RecordsPath.ELEMENT);
  }

  /**
   * A key in another letter case is on the path only if its object lacks the exact one, so the scan
   * waits for the rest of that object.
   */
  private int takeKey(byte[] bytes, int start, int end, int limit, boolean ended) {
    String step = steps.get(steps.size() - up);
    String key = JsonValues.key(bytes, start, end);
    boolean onPath = key.equals(step);
    if (!onPath && !taken && FieldNames.alike(key, step)) {
      int seen = (int) Math.min(limit, start + longestLook);
      List<String> later = new ArrayList<>();
      boolean whole =
          values.addLaterKeys(bytes, end, seen, step, later)
              || (ended && limit - start < longestLook);
      values.forget();
      onPath = !later.contains(step);
      if (onPath && !whole && seen - start < longestLook) {
        return UNFINISHED;
      } else if (onPath && (!whole || !later.isEmpty())) {
        failure =
            Problem.ambiguous(
                "records has "
                    + Texts.quoted(step)
                    + ", but this object has "
                    + Texts.quoted(key)
                    + (whole
                        ? " and " + Texts.listed(later)
                        : " and is too long to search for another"),
                whole
                    ? "write one of these in {records}"
                    : "write that in {records}, or raise {max-record-size}");
        return UNFINISHED;
      }
    }
    taken |= onPath;
    expected = onPath ? COLON_ON_PATH : COLON;
    return end;
  }

  /** Passes a value that is off the path, or a null on it. */
  private int passValue(byte[] bytes, int at, int limit, boolean ended) {
    byte first = bytes[at];
    if (expected != VALUE && first != 'n' && first != ']' && first != ',') {
      failure =
          Problem.malformed(
              "the way to "
                  + Texts.quoted(document.path().name())
                  + " needs "
                  + (isArray(up - 1) ? "an array" : "an object")
                  + " here",
              "check {records}");
      return UNFINISHED;
    } else if (first == '{' || first == '[') {
      passing = 1;
      return pass(bytes, at + 1, limit);
    }
    int end = values.end(bytes, at, limit, ended);
    if (end > at && first != '"' && !JsonValues.isScalar(bytes, at, end)) {
      return at;
    }
    expected = end > at ? COMMA : expected;
    return end;
  }

  /** Goes on through a value that is passed over, to its end or as far as a scan can go on from. */
  private int pass(byte[] bytes, int from, int limit) {
    int end = values.close(bytes, from, limit, passing);
    passing = end == UNFINISHED ? Math.min(values.depth(), MOST_PASSING) : 0;
    expected = COMMA;
    return end != UNFINISHED ? end : values.resumePlace(bytes, from, limit);
  }

  private Problem unexpected(byte[] bytes, int at) {
    boolean atTop = up == stateAtTop();
    if (atTop && inArray && (bytes[at] == '{' || bytes[at] == '[')) {
      return Problem.malformed(
          (bytes[at] == '{' ? "an object stands where an array" : "an array stands where an object")
              + " should",
          steps.isEmpty() ? "set {format=jsonl} if each line is a record" : "check {records}");
    }
    String wanted =
        atTop && inArray
            ? (isArray(up - 1) ? "an array" : "an object")
            : atTop || expected >= VALUE_ON_PATH
                ? "a value"
                : expected == COMMA
                    ? "a comma or a closing bracket"
                    : expected > COMMA ? "a colon" : isArray(up) ? "a value" : "a key";
    String found =
        bytes[at] < 0 ? "text that is not ASCII" : Texts.quoted(String.valueOf((char) bytes[at]));
    return document.failure(
        "malformed JSON: " + found + " stands where " + wanted + " should", "correct the file");
  }
}
