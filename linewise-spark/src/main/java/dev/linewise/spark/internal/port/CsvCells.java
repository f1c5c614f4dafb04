package dev.linewise.spark.internal.port;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.linewise.internal.bytes.Bytes;
import dev.linewise.internal.bytes.Words;
import dev.linewise.internal.column.Batch;
import dev.linewise.internal.column.Column;
import dev.linewise.internal.column.value.Type;
import dev.linewise.internal.column.value.Vector;
import java.util.Arrays;
import java.util.HashSet;
import java.util.Set;
import java.util.stream.Stream;

/** What Spark's CSV options make of a cell before it is converted: trimmed, or null. */
final class CsvCells extends SparkValues {
  private static final long serialVersionUID = 1;

  private final int quote;
  private final byte[] nullValue;
  private final boolean trimsStart;
  private final boolean trimsEnd;
  private final boolean multiLine;
  private final boolean replacesEmpty;

  /** Names for NaN and the infinities, which may look like numbers. */
  private final byte[][] nonNumbers;

  /** The cells of a header that may come again below; else empty. */
  private final Set<String> headerCells;

  CsvCells(PortOptions options, String... header) {
    headerCells = new HashSet<>(Arrays.asList(header));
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

  @Override
  boolean meansNull(byte[] bytes, int start, int end) {
    return end - start == nullValue.length && Bytes.startsWith(bytes, start, end, nullValue);
  }

  @Override
  boolean mayBePassedOver(String text) {
    return headerCells.contains(text);
  }

  @Override
  public void prepareTexts(Vector vector, Column column) {
    Batch batch = vector.batch();
    byte[] bytes = batch.bytes();
    if (trimsStart || trimsEnd) {
      trim(batch, column);
    }
    int[] starts = column.starts;
    int[] ends = column.ends;
    for (int row = 0; row < batch.size(); row++) {
      int length = ends[row] - starts[row];
      if ((length == 0 || length == nullValue.length) && starts[row] >= 0 && vector.isWanted(row)) {
        if (length == 0) {
          prepareEmpty(vector, column, row);
        } else if (Bytes.startsWith(bytes, starts[row], ends[row], nullValue)) {
          column.setMissing(row);
        }
      }
    }
    // With multiLine, Spark turns a CRLF inside quotes into an LF.
    for (int row = 0; multiLine && row < batch.size(); row++) {
      if (starts[row] < ends[row]
          && vector.isWanted(row)
          && Words.indexOf(bytes, starts[row], ends[row], '\r') < ends[row]) {
        vector.refuse(row, UNSURE);
      }
    }
    for (byte[] name : nonNumbers) {
      for (int row = 0; row < batch.size(); row++) {
        if (ends[row] - starts[row] == name.length
            && starts[row] >= 0
            && vector.isWanted(row)
            && Bytes.startsWith(bytes, starts[row], ends[row], name)) {
          vector.refuse(row, UNSURE);
        }
      }
    }
  }

  /** An empty cell in quotes is {@code emptyValue}, which by default equals {@code nullValue}. */
  private void prepareEmpty(Vector vector, Column column, int row) {
    if (!isQuoted(vector.batch(), column, row) || (nullValue.length == 0 && !replacesEmpty)) {
      column.setMissing(row);
    } else if (replacesEmpty || vector.type().kind() != Type.Kind.STRING) {
      vector.refuse(row, UNSURE);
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
