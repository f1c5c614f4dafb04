package dev.linewise.internal.format.json;

import dev.linewise.internal.bytes.Wire;
import dev.linewise.internal.problem.Advice;
import dev.linewise.internal.problem.Problem;
import dev.linewise.internal.problem.Texts;
import java.util.List;

/**
 * What the top of a JSON document showed.
 *
 * @param arrays the names of the arrays near its top, for advice
 * @param bySuffix whether nothing but its name said that it is a document
 * @param mayBeLines whether its first line was too long to tell it from JSON Lines of arrays
 * @param isGeoJson whether the path is that of a collection's features, which no option named
 * @param indent the white space before each of its first records, if they all have the same
 * @param opening what those records all start with
 */
record Document(
    RecordsPath path,
    List<String> arrays,
    boolean bySuffix,
    boolean mayBeLines,
    boolean isGeoJson,
    byte[] indent,
    byte[] opening) {

  Advice adviceOnLongRecord() {
    return arrays.isEmpty() || path.steps() != null
        ? Advice.of("look for a quote or a bracket that is never closed")
        : Advice.of(
            "set {records} to the array that holds the records; near the top are %s",
            Texts.listed(arrays));
  }

  /** A failure, with what to do about it in a file that may be no document. */
  Problem failure(String what, String advice) {
    return Problem.malformed(
        what,
        Advice.of(advice)
            .or(bySuffix ? Advice.of("set {format=jsonl} if each line is a record") : Advice.NONE));
  }

  void write(Wire.Writer out) {
    path.write(out);
    out.texts(arrays).flag(bySuffix).flag(mayBeLines).flag(isGeoJson).bytes(indent).bytes(opening);
  }

  static Document read(Wire.Reader in) {
    return new Document(
        RecordsPath.read(in), in.texts(), in.flag(), in.flag(), in.flag(), in.bytes(), in.bytes());
  }
}
