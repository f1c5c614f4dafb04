package dev.linewise.internal.format.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.linewise.internal.bytes.Bytes;
import dev.linewise.internal.bytes.Window;
import dev.linewise.internal.column.FieldNames;
import dev.linewise.internal.format.Preamble;
import java.util.regex.Pattern;

/** Who wrote a table, which decides how much of it is judged. */
enum Author {
  /** Anyone, so it may have titles, totals, repeated headers and padding. */
  UNKNOWN,
  /** Some program, which writes nothing but rows. It may have left the header out. */
  PROGRAM,
  /** Linewise, which always writes a header. People may have edited the file since. */
  LINEWISE,
  /** Linewise, and the file is still in its output folder. Even a row of empty cells is data. */
  LINEWISE_FOLDER;

  private static final byte[] REJECTS_HEADER = "file\tline\treason\ttext".getBytes(UTF_8);

  /** A class of its own, so that a run on other files compiles no pattern. */
  private static final class OwnNames {
    static final Pattern PATTERN = Pattern.compile("part(-\\d{5,}){1,2}\\.[ct]sv(\\.gz|\\.zst)?");
  }

  static Author of(Preamble top) {
    if (startsAsOwnOutput(top)) {
      return LINEWISE;
    }
    if (!top.fileName().startsWith("part-")) {
      return UNKNOWN;
    }
    boolean ownName = OwnNames.PATTERN.matcher(top.fileName()).matches();
    return ownName && top.isInCompleteFolder() ? LINEWISE_FOLDER : PROGRAM;
  }

  boolean writesHeader() {
    return this == LINEWISE || this == LINEWISE_FOLDER;
  }

  /** Whether the file starts with one of our own columns, or as a list of rejects does. */
  private static boolean startsAsOwnOutput(Preamble top) {
    Window window = top.peek(REJECTS_HEADER.length + 1);
    byte[] bytes = window.bytes;
    if (bytes[window.from] != '_') {
      return Bytes.startsWith(bytes, window.from, window.to, REJECTS_HEADER);
    }
    int end = window.from;
    while (end < Math.min(window.to, window.from + REJECTS_HEADER.length)
        && ",\t\n".indexOf(bytes[end]) < 0) {
      end++;
    }
    return FieldNames.BUILT_IN.contains(Bytes.string(bytes, window.from, end));
  }
}
