package dev.linewise.spark.internal.port;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.linewise.internal.bytes.Bytes;
import dev.linewise.internal.bytes.Words;
import dev.linewise.internal.column.Batch;
import dev.linewise.internal.column.Column;
import dev.linewise.internal.column.value.BadValues;
import java.io.Serializable;
import java.util.stream.Stream;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.StringType;

/** What Spark's CSV options make of a cell before it is converted: trimmed, or null. */
final class CsvCells implements Serializable {
  private static final long serialVersionUID = 1;

  private final int quote;
  private final byte[] nullValue;
  private final boolean trimsStart;
  private final boolean trimsEnd;
  private final boolean multiLine;
  private final boolean replacesEmpty;

  /** Names for NaN and the infinities, which may look like numbers. */
  private final byte[][] nonNumbers;

  CsvCells(PortOptions options) {
    String given = options.text("quote", "\"");
    quote = isNone(given) ? Integer.MAX_VALUE : given.charAt(0);
    nullValue = options.text("nullValue", "").getBytes(UTF_8);
    trimsStart = options.flag("ignoreLeadingWhiteSpace", false);
    trimsEnd = options.flag("ignoreTrailingWhiteSpace", false);
    multiLine = options.flag("multiLine", false);
    replacesEmpty = options.differs("emptyValue", "");
    nonNumbers =
        Stream.of("nanValue", "positiveInf", "negativeInf")
            .filter(options::has)
            .map(name -> options.text(name, "").getBytes(UTF_8))
            .toArray(byte[][]::new);
  }

  /** Whether a character option is turned off. Linewise's messages advise {@code none}. */
  static boolean isNone(String character) {
    return character.isEmpty() || character.equals("\0") || character.equals("none");
  }

  /** Whether no option but {@code nullValue} changes what a cell means. */
  boolean areAsWritten() {
    return !trimsStart && !trimsEnd && !replacesEmpty && nonNumbers.length == 0;
  }

  /** With {@code multiLine}, Spark turns a CRLF inside quotes into an LF. */
  void screen(Batch batch, BadValues unsure) {
    for (int row = 0; multiLine && row < batch.size(); row++) {
      if (Words.indexOf(batch.bytes(), batch.start(row), batch.end(row), '\r') < batch.end(row)) {
        unsure.found(row, "");
      }
    }
  }

  void prepare(Batch batch, Column column, DataType type, BadValues unsure) {
    byte[] bytes = batch.bytes();
    if (trimsStart || trimsEnd) {
      trim(batch, column);
    }
    int[] starts = column.starts;
    int[] ends = column.ends;
    for (int row = 0; row < batch.size(); row++) {
      int length = ends[row] - starts[row];
      if ((length == 0 || length == nullValue.length)
          && starts[row] >= 0
          && !batch.isRejected(row)) {
        if (length == 0) {
          prepareEmpty(batch, column, row, type, unsure);
        } else if (Bytes.startsWith(bytes, starts[row], ends[row], nullValue)) {
          column.setMissing(row);
        }
      }
    }
    for (byte[] name : nonNumbers) {
      for (int row = 0; row < batch.size(); row++) {
        if (ends[row] - starts[row] == name.length
            && starts[row] >= 0
            && !batch.isRejected(row)
            && Bytes.startsWith(bytes, starts[row], ends[row], name)) {
          unsure.found(row, "");
        }
      }
    }
  }

  /** An empty cell in quotes is {@code emptyValue}, which by default equals {@code nullValue}. */
  private void prepareEmpty(Batch batch, Column column, int row, DataType type, BadValues unsure) {
    if (!isQuoted(batch, column, row) || (nullValue.length == 0 && !replacesEmpty)) {
      column.setMissing(row);
    } else if (replacesEmpty || !(type instanceof StringType)) {
      unsure.found(row, "");
    }
  }

  private void trim(Batch batch, Column column) {
    byte[] bytes = batch.bytes();
    for (int row = 0; row < batch.size(); row++) {
      if (!batch.isRejected(row) && !column.isMissing(row) && !isQuoted(batch, column, row)) {
        int start = column.starts[row];
        int end = column.ends[row];
        while (trimsStart && start < end && (bytes[start] & 0xff) <= ' ') {
          start++;
        }
        while (trimsEnd && end > start && (bytes[end - 1] & 0xff) <= ' ') {
          end--;
        }
        column.set(row, start, end);
      }
    }
  }

  /** A value outside its record is a copy, made to undo the escapes inside quotes. */
  private boolean isQuoted(Batch batch, Column column, int row) {
    int start = column.starts[row];
    return start > batch.end(row)
        || (start > batch.start(row) && batch.bytes()[start - 1] == quote);
  }
}
