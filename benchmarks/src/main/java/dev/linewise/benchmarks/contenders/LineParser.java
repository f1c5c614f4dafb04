package dev.linewise.benchmarks.contenders;

import dev.linewise.benchmarks.data.Shape;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.hadoop.io.Text;

/** What a mapper on TextInputFormat must do for itself: find a key and a value in a line. */
final class LineParser {
  private final boolean hasHeader;
  private final boolean isLog;
  private final String delimiter;
  private final int keyColumn;
  private final int valueColumn;
  private final Matcher logFields = Pattern.compile(Work.LOG_PATTERN).matcher("");

  LineParser(Work work) {
    hasHeader = work.hasHeader();
    isLog = work.shape() == Shape.LOG;
    delimiter = work.shape() == Shape.QUOTED ? "\",\"" : work.delimiter();
    keyColumn = work.columns().indexOf(work.key());
    valueColumn = work.columns().indexOf(work.value());
  }

  /** Whether cutting lines is enough for this work, with no parser and no line numbers. */
  static boolean suits(Work work) {
    return switch (work.shape()) {
      case KV, MANY_GROUPS, CHINESE, TSV, CRLF, QUOTED, WIDE, LOG -> true;
      default -> false;
    };
  }

  void add(long offset, Text text, Totals totals) {
    if (hasHeader && offset == 0) {
      return;
    }
    String line = text.toString();
    if (!isLog) {
      int key = skipCells(line, 0, keyColumn);
      int value = skipCells(line, key, valueColumn - keyColumn);
      totals.add(cell(line, key), Double.parseDouble(cell(line, value)));
    } else if (logFields.reset(line).find()) {
      totals.add(logFields.group(1), Double.parseDouble(logFields.group(2)));
    }
  }

  private int skipCells(String line, int from, int cells) {
    int start = from;
    for (int i = 0; i < cells; i++) {
      start = line.indexOf(delimiter, start) + delimiter.length();
    }
    return start;
  }

  private String cell(String line, int start) {
    int end = line.indexOf(delimiter, start);
    return line.substring(start, end < 0 ? line.length() : end);
  }
}
