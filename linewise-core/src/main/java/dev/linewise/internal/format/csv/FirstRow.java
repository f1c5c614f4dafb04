package dev.linewise.internal.format.csv;

import dev.linewise.internal.bytes.Digits;
import java.util.Arrays;

/** What the first row of a table is, judged by the rows below it. */
enum FirstRow {
  /** Names above numbers or dates. */
  PLAIN_HEADER,
  /** Nothing speaks against a header. */
  HEADER,
  /** It looks like the rows below it. */
  DATA;

  /** A column is judged by this many of its values. */
  private static final int VOTES = 21;

  static FirstRow of(TableSample sample, int row) {
    int names = 0;
    int values = 0;
    int filled = 0;
    int numbers = 0;
    boolean lone = row + 1 == sample.rows;
    boolean numbersAreNames = yearsAreNames(sample, row) || countsColumns(sample, row);
    for (int column = 0; column < sample.width(row); column++) {
      CellKind kind = sample.kind(row, column);
      if (kind == CellKind.EMPTY) {
        continue;
      }
      filled++;
      numbers += kind == CellKind.NUMBER && !numbersAreNames ? 1 : 0;
      if (kind == CellKind.TEXT && names > 0) {
        continue;
      }
      CellKind below = lone ? kind : kindBelow(sample, row, column);
      if ((below == CellKind.NUMBER || below == CellKind.DATE)
          && !(kind == CellKind.TEXT && recurs(sample, row, column))) {
        boolean name =
            kind == CellKind.TEXT
                || (kind == CellKind.NUMBER ? numbersAreNames : below == CellKind.NUMBER);
        names += name ? 1 : 0;
        values += name ? 0 : 1;
      }
    }
    if (values == 0 && names > 0) {
      return lone ? HEADER : PLAIN_HEADER;
    }
    boolean markedByEmptyCell = !sample.isFilled(row, 0) && !lone;
    boolean likeData = (values > 0 && (names == 0 || lone)) || (numbers > 0 && numbers == filled);
    return likeData && !markedByEmptyCell ? DATA : HEADER;
  }

  /** Whether a cell's text is also a value of its column, as a code among numbers may be. */
  private static boolean recurs(TableSample sample, int first, int column) {
    Cell cell = sample.cell(first, column);
    int start = cell.start;
    int end = cell.end;
    for (int row = first + 1; row < Math.min(sample.rows, first + VOTES); row++) {
      if (sample.isFilled(row, column)
          && Arrays.equals(sample.bytes, start, end, sample.bytes, cell.start, cell.end)
          && !sample.repeats(row, first)
          && sample.width(row) > 1) {
        return true;
      }
    }
    return false;
  }

  /** What most of a column's values are. Rows that repeat the first have no say. */
  private static CellKind kindBelow(TableSample sample, int first, int column) {
    int numbers = 0;
    int dates = 0;
    int texts = 0;
    for (int row = first + 1;
        row < sample.rows && 2 * Math.max(numbers + dates, texts) < VOTES;
        row++) {
      CellKind kind = sample.kind(row, column);
      numbers += kind == CellKind.NUMBER ? 1 : 0;
      dates += kind == CellKind.DATE ? 1 : 0;
      texts += kind == CellKind.TEXT && !sample.repeats(row, first) ? 1 : 0;
    }
    return numbers + dates == 0 || texts > numbers + dates
        ? CellKind.TEXT
        : dates > numbers ? CellKind.DATE : CellKind.NUMBER;
  }

  /**
   * Whether the row's numbers are two or more years that are consecutive, or that rise above other
   * numbers.
   */
  private static boolean yearsAreNames(TableSample sample, int row) {
    int years = 0;
    int last = 0;
    boolean consecutive = true;
    boolean risingAboveOthers = true;
    for (int column = 0; column < sample.width(row); column++) {
      if (sample.kind(row, column) == CellKind.NUMBER) {
        int year = year(sample, row, column);
        if (year == 0) {
          return false;
        }
        consecutive &= years == 0 || Math.abs(year - last) == 1;
        risingAboveOthers &=
            year > last && row + 1 < sample.rows && !holdsYears(sample, row + 1, column);
        last = year;
        years++;
      }
    }
    return years >= 2 && (consecutive || risingAboveOthers);
  }

  private static boolean holdsYears(TableSample sample, int from, int column) {
    int lead = 0;
    for (int row = from; row < Math.min(sample.rows, from + VOTES); row++) {
      lead += !sample.isFilled(row, column) ? 0 : year(sample, row, column) > 0 ? 1 : -1;
    }
    return lead > 0;
  }

  /** Whether the row's numbers are three or more that count up from 0 or 1, above fractions. */
  private static boolean countsColumns(TableSample sample, int row) {
    int count = 0;
    int from = 0;
    for (int column = 0; column < sample.width(row); column++) {
      if (sample.kind(row, column) == CellKind.NUMBER) {
        String name = sample.cell(row, column).trim().text();
        from = count == 0 && name.equals("1") ? 1 : from;
        if (!name.equals(Integer.toString(from + count++))
            || !holdsFractions(sample, row + 1, column)) {
          return false;
        }
      }
    }
    return count >= 3;
  }

  private static boolean holdsFractions(TableSample sample, int from, int column) {
    int lead = 0;
    for (int row = from; row < Math.min(sample.rows, from + VOTES); row++) {
      if (sample.kind(row, column) == CellKind.NUMBER) {
        Cell cell = sample.cell(row, column);
        lead += cell.holds('.') || cell.holds(',') ? 1 : -1;
      }
    }
    return lead > 0;
  }

  /** 0 if the cell holds no year. */
  private static int year(TableSample sample, int row, int column) {
    Cell cell = sample.cell(row, column).trim();
    long year = cell.end - cell.start == 4 ? Digits.parseRun(cell.bytes, cell.start, cell.end) : 0;
    return year >= 1700 && year <= 2200 ? (int) year : 0;
  }
}
