package dev.linewise.internal.query;

import dev.linewise.Option;
import dev.linewise.internal.bytes.Window;
import dev.linewise.internal.column.ScanPosition;
import dev.linewise.internal.query.filter.Filter;
import dev.linewise.internal.query.input.InputFile;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What to take from the records. A file's options {@code grep} and {@code where} narrow it further.
 *
 * @param fields built-in columns and fields, as users write them
 * @param depth how much of each record is looked at
 * @param lines only records that start on these lines
 * @param filter only rows that fit this. A field that a file lacks is missing
 * @param context how many records on each side of a row that fits stay in its batch, unselected
 */
public record Query(
    List<String> fields, Depth depth, LineRanges lines, @Nullable Filter filter, int context)
    implements Serializable {
  /** As a field: what {@code stats} sums when no value is named. Missing if a file has none. */
  public static final String DEFAULT_VALUE = "\0value";

  static final String NODES = "\0nodes of ";

  /** How much of each record is looked at. */
  public enum Depth {
    /** What it takes to count rows. Of a batch, only its size and its bad records can be read. */
    COUNT,
    /** The fields too. A name that a header lacks, or that no record has, is an error. */
    FIELDS,
    /** The same, but where records have their own fields, all may lack one. */
    OPTIONAL_FIELDS,
    /** The same, and a name that a header lacks is missing from each of the file's records. */
    ANY_FIELDS
  }

  /** As a field: in JSON and XML, the nodes at a path and not its text. */
  public static String nodesOf(String path) {
    return NODES + path;
  }

  public static Query of(List<String> fields) {
    return new Query(List.copyOf(fields), Depth.FIELDS, LineRanges.ALL, null, 0);
  }

  public static Query counting() {
    return of(List.of()).withDepth(Depth.COUNT);
  }

  public Query withFields(List<String> names) {
    return new Query(List.copyOf(names), depth, lines, filter, context);
  }

  public Query withDepth(Depth depth) {
    return new Query(fields, depth, lines, filter, context);
  }

  public Query onLines(long first, long last) {
    return onLines(LineRanges.of(first, last));
  }

  public Query onLines(LineRanges ranges) {
    return new Query(fields, depth, ranges, filter, context);
  }

  /** Only the rows that fit this as well. */
  public Query where(Filter more) {
    Filter both = filter == null ? more : new Filter.All(List.of(filter, more));
    return new Query(fields, depth, lines, both, context);
  }

  public Query withContext(int records) {
    return new Query(fields, depth, lines, filter, records);
  }

  public long firstLine() {
    return lines.first(0);
  }

  public long lastLine() {
    return lines.last(lines.size() - 1);
  }

  /**
   * Whether reading may stop at this position. It may not if it stands right after the last
   * selected line, inside an open element, and has not yet seen whether more data follows: the file
   * may be cut short there, which is an error.
   */
  public boolean endsBefore(ScanPosition position, Window unread) {
    boolean unsettled =
        position.lines() == lastLine()
            && position.depth() != 0
            && unread.size() == 0
            && !unread.ended();
    return position.line() > lastLine() && !unsettled;
  }

  public boolean hasAllLines() {
    return lines.size() == 1 && firstLine() == 1 && lastLine() == Long.MAX_VALUE;
  }

  /** Every name that is read in a file: the fields, then those of its filters. */
  public List<String> namesIn(InputFile file) {
    Filter where = whereOf(file);
    if (where == null && filter == null) {
      return fields;
    }
    List<String> names = new ArrayList<>(fields);
    names.addAll(where == null ? List.of() : where.fields());
    names.addAll(filter == null ? List.of() : filter.fields());
    return names;
  }

  /** Those of them that are a mistake if the file's header lacks them. */
  public List<String> requiredIn(InputFile file) {
    return withWhere(depth == Depth.ANY_FIELDS ? List.of() : fields, file);
  }

  /** Those of them that are a mistake if no record has them. */
  List<String> expectedIn(InputFile file) {
    return withWhere(depth == Depth.FIELDS ? fields : List.of(), file);
  }

  /** Whether a count of the file's records answers it, so that they need not even be told apart. */
  public boolean countOnly(InputFile file) {
    return !decodes(file) && hasAllLines();
  }

  public boolean decodes(InputFile file) {
    return depth != Depth.COUNT || filter != null || narrows(file);
  }

  /** Whether the file's options make its rows other than its records. */
  private static boolean narrows(InputFile file) {
    return file.isFiltered() || file.uses(Option.PATTERN) || file.uses(Option.EXPLODE);
  }

  static @Nullable Filter whereOf(InputFile file) {
    String where = file.options().text(Option.WHERE);
    return where == null ? null : Filter.parse(where);
  }

  private static List<String> withWhere(List<String> names, InputFile file) {
    Filter where = whereOf(file);
    if (where == null) {
      return names;
    }
    List<String> all = new ArrayList<>(names);
    all.addAll(where.fields());
    return all;
  }
}
