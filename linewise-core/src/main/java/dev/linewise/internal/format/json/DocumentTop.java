package dev.linewise.internal.format.json;

import dev.linewise.Option;
import dev.linewise.ReadOptions;
import dev.linewise.internal.bytes.Bytes;
import dev.linewise.internal.bytes.Utf8Bom;
import dev.linewise.internal.bytes.Window;
import dev.linewise.internal.bytes.Words;
import dev.linewise.internal.column.Frames;
import dev.linewise.internal.format.Preamble;
import dev.linewise.internal.format.ScanRequest;
import dev.linewise.internal.problem.Problem;
import dev.linewise.internal.problem.Texts;
import java.util.Arrays;
import java.util.List;

/** Reads the top of a JSON file, up to its first record. */
final class DocumentTop {
  static final int SAMPLE = 64 << 10;
  private static final int FIRST_PEEK = 1 << 10;

  /** A first line that starts an array and is longer than this is taken for a document. */
  private static final int LONGEST_ARRAY_LINE = 1 << 20;

  private static final int SAMPLED_RECORDS = 16;
  private static final int LONGEST_OPENING = 32;
  private static final byte[] NONE = {};

  /** As {@code records}, this takes the top of a document for what it is, GeoJSON or not. */
  private static final String TOP = ".";

  private final Preamble top;
  private final ReadOptions options;

  private final boolean bySuffix;
  private final long maxRecordSize;
  private boolean mayBeLines;
  private boolean isGeoJson;

  DocumentTop(Preamble top, ReadOptions options) {
    this.top = top;
    this.options = options;

    bySuffix = !options.isSet(Option.FORMAT) && !options.isSet(Option.RECORDS);
    maxRecordSize = options.number(Option.MAX_RECORD_SIZE);
  }

  /**
   * Whether no option says what the file is, and its first line is one whole value with another
   * line below, but no GeoJSON collection.
   */
  boolean isJsonLines() {
    if (!bySuffix || options.isSet(Option.COMMENT)) {
      return bySuffix;
    }
    DocumentScanner values = new DocumentScanner(document(RecordsPath.VALUES, List.of()), options);
    Frames frames = new Frames();
    for (long size = FIRST_PEEK; ; size *= 2) {
      Window window = top.peek((int) size + 1);
      byte[] bytes = window.bytes;
      int start = Bytes.skipSpace(bytes, window.from, window.limit());
      long longest = bytes[start] == '[' ? LONGEST_ARRAY_LINE : maxRecordSize + SAMPLE;
      int limit = (int) Math.min(window.limit(), window.from + longest);
      frames.clear();
      values.scan(
          new ScanRequest(
              bytes, window.from, start + 1, limit, window.ended() && limit == window.to),
          frames);
      int lineEnd = Words.indexOf(bytes, Math.min(start, limit), limit, '\n', '\r');
      if (frames.count > 0 ? frames.ends[0] > lineEnd : lineEnd < limit) {
        return false;
      }
      if (frames.end().stopped() || frames.end().failure() != null) {
        return frames.count > 0 && frames.end().exit() > lineEnd && !startsGeoJson(window, start);
      }
      if (window.ended() || size >= longest) {
        mayBeLines = bytes[start] == '[' && limit < window.to;
        return false;
      }
    }
  }

  /** Whoever names the records, or explodes the features, has said how to read a collection. */
  private boolean startsGeoJson(Window window, int start) {
    String explode = options.text(Option.EXPLODE);
    return window.bytes[start] == '{'
        && !options.isSet(Option.RECORDS)
        && !options.isTrue(Option.VERBATIM)
        && (explode == null || !explode.matches("(?is)features([.\\[].*)?"))
        && GeoJson.startsCollection(window.bytes, start, Math.min(window.to, start + SAMPLE));
  }

  /** Consumes all that stands before the first record. */
  Document read() {
    String named = TOP.equals(options.text(Option.RECORDS)) ? null : options.text(Option.RECORDS);
    Window window = top.peek(1);
    int start = Bytes.skipSpace(window.bytes, window.from, window.to);
    while (start == window.to
        ? !window.ended()
        : Utf8Bom.skip(window.bytes, start, window.to) > start) {
      top.consume(start == window.to ? window.limit() : start + Utf8Bom.LENGTH);
      window = top.peek(2);
      start = Bytes.skipSpace(window.bytes, window.from, window.to);
    }
    if (start == window.to) {
      return document(RecordsPath.VALUES, List.of());
    }
    boolean array = window.bytes[start] == '[';
    top.consume(start);
    window = top.isPipe() && named == null && !array ? firstValue() : top.peek(SAMPLE + 1);
    isGeoJson = startsGeoJson(window, window.from);
    // Arrays are named in advice. A file that fits the sample can be searched again for that.
    boolean needsArrays =
        named != null
            || (!array && (top.isPipe() || window.size() > SAMPLE || maxRecordSize < SAMPLE));
    List<RecordsPath> arrays = needsArrays ? RecordsPath.nearTop(window) : List.of();
    List<String> names = RecordsPath.names(arrays);
    RecordsPath path =
        named != null
            ? RecordsPath.named(named, arrays)
            : array ? RecordsPath.TOP_ARRAY : isGeoJson ? RecordsPath.FEATURES : RecordsPath.VALUES;
    DocumentScanner scanner = new DocumentScanner(document(path, names), options);
    boolean wantsOtherTop = window.bytes[window.from] == '{' && List.of().equals(path.steps());
    if (!wantsOtherTop && reachFirstRecord(scanner)) {
      return withSignature(document(path, names), scanner);
    }
    if (named != null && !scanner.sawArray()) {
      throw top.errorOfFile(
          Problem.malformed(
              "there is no array at " + Texts.quoted(named),
              names.isEmpty()
                  ? "leave {records} out, as there is no other near the top"
                  : "set {records} to one of those near the top: %s",
              Texts.listed(names)));
    }
    return document(RecordsPath.VALUES, List.of());
  }

  /** The sample of a stream of values, whose reader is not kept waiting for the later ones. */
  private Window firstValue() {
    DocumentScanner values = new DocumentScanner(document(RecordsPath.VALUES, List.of()), options);
    Frames frames = new Frames();
    for (Window window = top.peek(1); ; window = top.peek(window.size() + 1)) {
      frames.clear();
      values.scan(ScanRequest.of(window, window.to), frames);
      if (frames.count > 0 || window.ended() || window.size() > SAMPLE) {
        return window;
      }
    }
  }

  /** False if the file has none. */
  private boolean reachFirstRecord(DocumentScanner scanner) {
    Frames frames = new Frames();
    long state = scanner.stateAtTop();
    for (Window window = top.peek(1); ; window = top.peek(2 * window.size() + SAMPLE)) {
      frames.clear();
      scanner.scan(
          new ScanRequest(
              window.bytes,
              window.from,
              window.from,
              window.limit(),
              window.ended(),
              false,
              state,
              null),
          frames);
      top.consume(frames.end().exit());
      Problem failure =
          window.size() > maxRecordSize + (1 << 20) && !frames.end().stopped()
              ? Problem.malformed(
                  "a string before the records is too long",
                  "raise {max-record-size}, or close its quote")
              : frames.end().failure();
      if (failure != null) {
        throw top.error(0, failure.atOffset(top.offset()));
      }
      if (frames.end().stopped() || window.ended()) {
        return frames.end().stopped();
      }
      state += frames.stateChange;
    }
  }

  /** Learns how records start from those in the sample. */
  private Document withSignature(Document document, DocumentScanner scanner) {
    Window window = top.peek(top.isPipe() && document.path().steps() == null ? 1 : SAMPLE + 1);
    byte[] bytes = window.bytes;
    int limit = Math.min(window.limit(), window.from + SAMPLE);
    Frames frames = new Frames();
    scanner.scan(new ScanRequest(bytes, window.from, limit, limit, false), frames);
    int first = window.from;
    // Up to the first key's colon: what follows is data, even if the first records share it.
    int length = Words.indexOf(bytes, first, Math.min(limit, first + LONGEST_OPENING), ':') - first;
    length = bytes[first] == '{' ? length : bytes[first] == '[' || bytes[first] == '"' ? 1 : 0;
    byte[] indent = NONE;
    for (int i = 1; i < Math.min(frames.count, SAMPLED_RECORDS); i++) {
      int start = frames.starts[i];
      int differs = Arrays.mismatch(bytes, first, first + length, bytes, start, start + length);
      length = differs < 0 ? length : differs;
      byte[] own = Arrays.copyOfRange(bytes, Bytes.trimSpace(bytes, first, start), start);
      indent = i == 1 || Arrays.equals(own, indent) ? own : NONE;
    }
    return new Document(
        document.path(),
        document.arrays(),
        bySuffix,
        mayBeLines,
        isGeoJson,
        indent,
        Arrays.copyOfRange(bytes, first, first + length));
  }

  private Document document(RecordsPath path, List<String> arrays) {
    return new Document(path, arrays, bySuffix, mayBeLines, isGeoJson, NONE, NONE);
  }
}
