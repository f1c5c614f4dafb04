package dev.linewise.internal.format.csv;

import dev.linewise.Option;
import dev.linewise.ReadOptions;
import dev.linewise.internal.format.ShortRows;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * How well a sample reads as a table: where that starts, how wide it is, and how many rows do not
 * fit.
 */
final class TableFit {
  final TableSample sample;

  /** The table's first row. The rows above it are titles, or in {@link #doubt}. */
  final int first;

  /** The cells of most rows, or of the header if that is wider. */
  final int width;

  /** Whether the rows above the first may as well be a header or data. */
  final boolean doubt;

  /** Whether they look like titles, but in a table so narrow that a header would look the same. */
  final boolean titleMayBeHeader;

  final int badRows;

  /** {@code titles} is whether rows may stand above the table. */
  TableFit(TableSample sample, ReadOptions options, boolean titles) {
    this.sample = sample;
    int usual = usualWidth(sample);
    int used = titles && mayStartWithTitle(usual) ? usedWidth(usual) : 0;
    int top = used == 0 ? 0 : firstTableRow(used);
    boolean likeTitles = top == 0 || areTitles(top);
    boolean sure = top == 0 || (likeTitles && standOut(top, used));
    // A first row that is said to be the header is one, unless it is surely a title.
    first = sure || !(options.isSet(Option.HEADER) || isNamedHeader(top, options)) ? top : 0;
    doubt = first > 0 && !likeTitles;
    titleMayBeHeader = first > 0 && likeTitles && !sure;
    boolean pads = ShortRows.of(options) == ShortRows.PAD;
    boolean headed = options.isTrue(Option.HEADER) && !options.isSet(Option.COLUMNS);
    width = headed ? sample.width(first) : Math.max(usual, pads ? widest() : 0);
    int bad = doubt ? first : 0;

    for (int row = first; row < sample.rows; row++) {
      int cells = sample.width(row);
      boolean wrong =
          cells < width
              ? !pads && cells < sample.filledWidth(first)
              : cells > width && sample.filledWidth(row) > width;
      bad += wrong || sample.isRejected(row) ? 1 : 0;
    }
    badRows = bad;
  }

  /** Whether the delimiter divides the table, and not just a cell of one column here and there. */
  boolean isDelimited(boolean headerless) {
    if (width < 2) {
      return false;
    }
    if (first == 0 && sample.width(0) > 1 && !headerless) {
      return true;
    }
    int delimited = 0;
    for (int row = first; row < sample.rows; row++) {
      delimited += sample.width(row) > 1 ? 1 : 0;
    }
    return 2 * delimited > sample.rows - first && (delimited > 1 || (first <= 1 && !doubt));
  }

  /** Below 0 if this is the better reading, and 0 if neither is. */
  int compareTo(TableFit other) {
    return badRows != other.badRows ? badRows - other.badRows : first - other.first;
  }

  /** Whether the rows above the first make a table of their own, with nothing between the two. */
  boolean continuesNarrowerTable() {
    for (int row = 0; row < first; row++) {
      if (sample.width(row) != sample.width(0)
          || !sample.fillsTwoCells(row)
          || sample.followsGap(row + 1)) {
        return false;
      }
    }
    return first > 1;
  }

  /** The width of most rows that have several cells, and of the earlier rows in a tie. */
  private static int usualWidth(TableSample sample) {
    int alike = 1;
    while (alike < sample.rows && sample.width(alike) == sample.width(0)) {
      alike++;
    }
    Map<Integer, Integer> counts = new LinkedHashMap<>();
    for (int row = 0; alike < sample.rows && row < sample.rows; row++) {
      if (sample.width(row) > 1) {
        counts.merge(sample.width(row), 1, Integer::sum);
      }
    }
    int usual = sample.width(0);
    int most = 0;
    for (Map.Entry<Integer, Integer> count : counts.entrySet()) {
      if (count.getValue() > most) {
        usual = count.getKey();
        most = count.getValue();
      }
    }
    return usual;
  }

  private int widest() {
    int widest = 0;
    for (int row = first; row < sample.rows; row++) {
      widest = Math.max(widest, sample.filledWidth(row));
    }
    return widest;
  }

  private boolean mayStartWithTitle(int usual) {
    return sample.width(0) < usual || sample.filledWidth(0) < 2;
  }

  /** The table's width, at least 1, without the cells that are empty in every row. */
  private int usedWidth(int usual) {
    int used = 1;
    for (int row = 0; row < sample.rows && used < usual; row++) {
      used = sample.width(row) == usual ? Math.max(used, sample.filledWidth(row)) : used;
    }
    return used;
  }

  /** Passes the rows that are narrower than the table, or fill no more than their first cell. */
  private int firstTableRow(int used) {
    if (used == 1) {
      // Above one column, only a line, a blank row and a plain header suggest a title.
      return sample.rows > 1 && sample.followsGap(1) && isPlainHeader(1) ? 1 : 0;
    }
    int row = 0;
    int wide = 0;
    for (; sample.width(row) < used || sample.filledWidth(row) < 2; row++) {
      wide += sample.width(row) >= used && !sample.followsGap(row + 1) ? 1 : 0;
    }
    boolean sparseSecondColumn = used == 2 && row > 1 && wide == row && !isPlainHeader(row);
    return sparseSecondColumn ? 0 : row;
  }

  /** Whether the titles could be no header and rows of the table below them. */
  private boolean standOut(int table, int used) {
    if (used != 2) {
      return used > 2;
    }
    for (int row = table - 1; row >= 0 && !sample.followsGap(row + 1); row--) {
      if (sample.width(row) >= used) {
        return false;
      }
    }
    return true;
  }

  /** Whether {@code columns} gives the names that a short first row lacks. */
  private boolean isNamedHeader(int table, ReadOptions options) {
    return options.isSet(Option.COLUMNS)
        && (sample.filledWidth(0) > 1
            ? !isPlainHeader(table)
            : table == 1 && FirstRow.of(sample, table) == FirstRow.DATA);
  }

  private boolean isPlainHeader(int row) {
    return FirstRow.of(sample, row) == FirstRow.PLAIN_HEADER;
  }

  private boolean areTitles(int table) {
    for (int row = 1; row <= table; row++) {
      if (sample.fillsTwoCells(row - 1) && sample.fillsTwoCells(row) && !sample.followsGap(row)) {
        return false;
      }
    }
    return sample.followsGap(table) || isPlainHeader(table);
  }
}
