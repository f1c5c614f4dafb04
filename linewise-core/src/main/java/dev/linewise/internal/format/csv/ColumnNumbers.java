package dev.linewise.internal.format.csv;

import dev.linewise.Option;
import dev.linewise.ReadOptions;
import dev.linewise.internal.bytes.Wire;
import dev.linewise.internal.column.MissingValues;
import dev.linewise.internal.column.number.NumberNotation;
import dev.linewise.internal.column.number.Numbers;
import java.util.ArrayList;
import java.util.List;

/**
 * What the sample shows of the numbers in one column.
 *
 * @param onlyNumbers whether every sampled value is a number, and so none is a place or a code that
 *     looks like one
 * @param hasCodes whether some value is digits that start with a zero
 */
record ColumnNumbers(NumberNotation notation, boolean onlyNumbers, boolean hasCodes) {
  /** A column with this many different texts in a row holds text, and is looked at no further. */
  private static final int MOST_TEXTS = 8;

  /** Judges each column from a row on, unless {@code decimal} settles its notation. */
  static List<ColumnNumbers> of(
      TableSample sample, int firstRow, int columns, ReadOptions options) {
    MissingValues missing = new MissingValues(options);
    NumberNotation unsettled =
        sample.dialect.delimiterText.equals(";")
            ? NumberNotation.EITHER
            : NumberNotation.ASSUMED_POINT;
    List<ColumnNumbers> all = new ArrayList<>();
    for (int column = 0; column < columns; column++) {
      ColumnNumbers shown = judge(sample, firstRow, column, missing, unsettled);
      all.add(
          options.isSet(Option.DECIMAL)
              ? new ColumnNumbers(NumberNotation.of(options), shown.onlyNumbers, shown.hasCodes)
              : shown);
    }
    return all;
  }

  /**
   * The first value that has one reading gives the decimal mark. The other mark groups digits only
   * if a value proves that, and none has it for its decimal mark.
   */
  private static ColumnNumbers judge(
      TableSample sample,
      int firstRow,
      int column,
      MissingValues missing,
      NumberNotation unsettled) {
    NumberNotation settled = null;
    boolean contradicted = false;
    boolean onlyNumbers = true;
    boolean hasCodes = false;
    int lastLength = 0;
    for (int row = firstRow, texts = 0; row < sample.rows && texts < MOST_TEXTS; row++) {
      if (texts == 0) {
        // Most cells of most tables show nothing new.
        row = sample.afterPlainNumbers(row, column, settled == NumberNotation.LONE_POINT);
      }
      Cell cell =
          row < sample.rows && column < sample.width(row) ? sample.cell(row, column).trim() : null;
      if (cell == null || cell.isEmpty() || missing.contains(cell.bytes, cell.start, cell.end)) {
        continue;
      }
      hasCodes = hasCodes || Numbers.isCode(cell.bytes, cell.start, cell.end);
      if (settled == NumberNotation.LONE_POINT && !cell.holds(',')) {
        continue;
      }
      NumberNotation shown = sample.notationOf(cell);
      if (shown == null) {
        boolean noValue =
            CellKind.isNoValue(cell) || sample.repeats(row, Math.max(0, firstRow - 1));
        onlyNumbers &= noValue;
        // A run of one word, such as unknown, does not show that the column holds text.
        texts += noValue || cell.end - cell.start == lastLength ? 0 : 1;
        lastLength = cell.end - cell.start;
        continue;
      }
      texts = 0;
      if (shown != NumberNotation.PLAIN && shown != NumberNotation.EITHER) {
        boolean sameMark = settled == null || settled.hasDecimalComma() == shown.hasDecimalComma();
        contradicted |= !sameMark;
        settled = settled == null || (sameMark && shown.groupsByOtherMark()) ? shown : settled;
      }
    }
    if (settled != null && contradicted) {
      settled = settled.hasDecimalComma() ? NumberNotation.LONE_COMMA : NumberNotation.LONE_POINT;
    }
    return new ColumnNumbers(settled == null ? unsettled : settled, onlyNumbers, hasCodes);
  }

  @SuppressWarnings("EnumOrdinal") // findings are never stored
  void write(Wire.Writer out) {
    out.number(notation.ordinal()).flag(onlyNumbers).flag(hasCodes);
  }

  @SuppressWarnings("EnumOrdinal") // findings are never stored
  static ColumnNumbers read(Wire.Reader in) {
    return new ColumnNumbers(NumberNotation.values()[in.count()], in.flag(), in.flag());
  }
}
