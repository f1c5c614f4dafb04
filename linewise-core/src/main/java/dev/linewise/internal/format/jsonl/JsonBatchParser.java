package dev.linewise.internal.format.jsonl;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.core.io.JsonEOFException;
import dev.linewise.internal.bytes.Bytes;
import dev.linewise.internal.format.Batch;
import dev.linewise.internal.format.parse.Gathered;
import dev.linewise.internal.format.parse.ParserFaults;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.BitSet;

/** Parses lines with one parser, and starts anew after each that is malformed. */
final class JsonBatchParser {
  static final String ADVICE = "JSON Lines needs exactly one JSON value on each line";

  /** Reads one record. */
  interface Visitor {
    /** Reads from the first token to the last. The parser's offsets count from {@code origin}. */
    void visit(JsonParser json, int origin) throws IOException;

    /** Follows a visit if the whole line has turned out well formed. */
    void accept(int record);
  }

  /** Only nesting is limited here; {@code max-record-size} bounds the rest. */
  private static final JsonFactory FACTORY =
      JsonFactory.builder()
          .disable(JsonFactory.Feature.CHARSET_DETECTION)
          .disable(JsonFactory.Feature.INTERN_FIELD_NAMES)
          .disable(JsonFactory.Feature.FAIL_ON_SYMBOL_HASH_OVERFLOW)
          .streamReadConstraints(
              StreamReadConstraints.builder()
                  .maxNestingDepth(ParserFaults.MAX_DEPTH)
                  .maxStringLength(Integer.MAX_VALUE)
                  .maxNumberLength(Integer.MAX_VALUE)
                  .maxNameLength(Integer.MAX_VALUE)
                  .build())
          .build();

  private final Gathered gathered = new Gathered();

  static JsonParser open(byte[] bytes, int from, int length) throws IOException {
    return FACTORY.createParser(bytes, from, length);
  }

  /** The records must have passed {@link JsonLinesScanner}. */
  void parse(Batch batch, BitSet records, Visitor visitor) {
    gathered.clear(batch);
    for (int record = records.nextSetBit(0); record >= 0; record = records.nextSetBit(record + 1)) {
      gathered.begin(record);
      gathered.append(batch.bytes(), batch.start(record), batch.end(record));
      gathered.end();
    }
    try {
      int record = records.nextSetBit(0);
      while (record >= 0 && record < batch.size()) {
        int bad = parseUntilFault(batch, records, record, visitor);
        if (bad < 0) {
          return;
        }
        batch.reject(bad, reason(batch, bad));
        record = records.nextSetBit(bad + 1);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Returns the first malformed record, or -1. */
  private int parseUntilFault(Batch batch, BitSet records, int first, Visitor visitor)
      throws IOException {
    int record = first;
    int from = gathered.start(first);
    try (JsonParser json = open(gathered.bytes(), from, gathered.lengthFrom(first))) {
      for (; record >= 0; record = records.nextSetBit(record + 1)) {
        int origin = from + batch.start(record) - gathered.start(record);
        json.nextToken();
        visitor.visit(json, origin);
        json.finishToken();
        int end = origin + (int) json.currentLocation().getByteOffset();
        if (Bytes.skipSpace(batch.bytes(), end, batch.end(record)) < batch.end(record)) {
          break;
        }
        visitor.accept(record);
      }
    } catch (JsonProcessingException malformed) {
      return record;
    }
    return record;
  }

  /** Parses the line alone, so that the reason does not depend on its neighbours or the fields. */
  private static String reason(Batch batch, int record) throws IOException {
    int start = batch.start(record);
    try (JsonParser json = open(batch.bytes(), start, batch.end(record) - start)) {
      json.nextToken();
      json.skipChildren().finishToken();
      return "malformed JSON: more follows the first value; " + ADVICE;
    } catch (StreamConstraintsException e) {
      return ParserFaults.TOO_DEEP;
    } catch (JsonEOFException e) {
      return "malformed JSON: the line ends inside a value; " + ADVICE;
    } catch (JsonParseException e) {
      return "malformed JSON: " + ParserFaults.brief(e.getOriginalMessage()) + "; " + ADVICE;
    }
  }
}
