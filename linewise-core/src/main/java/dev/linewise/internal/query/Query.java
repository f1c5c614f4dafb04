package dev.linewise.internal.query;

import dev.linewise.Option;
import dev.linewise.internal.bytes.Window;
import dev.linewise.internal.column.ScanPosition;
import dev.linewise.internal.column.value.ConversionPolicy;
import dev.linewise.internal.query.filter.Filter;
import dev.linewise.internal.query.input.InputFile;
import java.io.Serializable;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What to take from the records. A file's options {@code grep} and {@code where} narrow it further.
 *
 * @param depth how much of each record is looked at
 * @param lines only records that start on these lines
 * @param filter only rows that fit this. A field that a file lacks is missing
 * @param context how many records on each side of a row that fits stay in its batch, unselected
 * @param policy converts the files' own fields
 * @param zone the zone of timestamps that name none
 */
public record Query(
    List<Field> fields,
    Depth depth,
    LineRanges lines,
    @Nullable Filter filter,
    int context,
    ConversionPolicy policy,
    ZoneId zone)
    implements Serializable {
  /** How much of each record is looked at. */
  public enum Depth {
    /** What it takes to count rows. Of a batch, only its size and its bad records can be read. */
    COUNT,
    /** The fields too. A name that a header lacks, or that no record has, is an error. */
    FIELDS,
    /**
     * A name that a header lacks is an error, but records with fields of their own may all lack
     * one.
     */
    OPTIONAL_FIELDS,
    /** No name is an error. One that a header lacks is missing from each of the file's records. */
    ANY_FIELDS,
    /**
     * Every condition tests every row, whatever the others say, and no row is left out by them. A
     * record is reported for each rule of a contract that it breaks.
     */
    EVERY_CONDITION,

    /** In place of the query's fields, {@link Binder#everyField all} that each file has. */
    EVERY_FIELD
  }

  /** A query of built-in columns and fields, by the names that users write. It converts nothing. */
  public static Query of(List<String> names) {
    List<Field> fields = new ArrayList<>();
    for (String name : names) {
      fields.add(Field.text(name));
    }
    return ofFields(fields);
  }

  public static Query ofFields(List<Field> fields) {
    return new Query(
        List.copyOf(fields),
        Depth.FIELDS,
        LineRanges.ALL,
        null,
        0,
        ConversionPolicy.Exact.RULES,
        ZoneOffset.UTC);
  }

  public static Query counting() {
    return of(List.of()).withDepth(Depth.COUNT);
  }

  public Query withFields(List<String> names) {
    return new Query(of(names).fields, depth, lines, filter, context, policy, zone);
  }

  public Query with(Field more) {
    List<Field> all = new ArrayList<>(fields);
    all.add(more);
    return new Query(all, depth, lines, filter, context, policy, zone);
  }

  public Query withDepth(Depth other) {
    return new Query(fields, other, lines, filter, context, policy, zone);
  }

  public Query onLines(long first, long last) {
    return onLines(LineRanges.of(first, last));
  }

  public Query onLines(LineRanges ranges) {
    return new Query(fields, depth, ranges, filter, context, policy, zone);
  }

  /** Only the rows that fit this as well. */
  public Query where(Filter more) {
    return new Query(fields, depth, lines, Filter.both(filter, more), context, policy, zone);
  }

  public Query withContext(int records) {
    return new Query(fields, depth, lines, filter, records, policy, zone);
  }

  public Query converting(ConversionPolicy by, ZoneId inZone) {
    return new Query(fields, depth, lines, filter, context, by, inZone);
  }

  public List<String> names() {
    List<String> names = new ArrayList<>();
    for (Field field : fields) {
      names.add(field.name());
    }
    return names;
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
            && position.scannerState() != 0
            && unread.size() == 0
            && !unread.ended();
    return position.line() > lastLine() && !unsettled;
  }

  public boolean hasAllLines() {
    return lines.size() == 1 && firstLine() == 1 && lastLine() == Long.MAX_VALUE;
  }

  /** The built-in columns that it reads in a file, as fields or in filters. This opens no file. */
  public Set<BuiltInColumn> builtInsIn(InputFile file) {
    List<Field.Ref> refs = refs(true, file);
    for (Filter.Condition condition : Filter.conditionsOf(filter)) {
      refs.add(new Field.Named(condition.field()));
    }
    Set<BuiltInColumn> read = EnumSet.noneOf(BuiltInColumn.class);
    for (Field.Ref ref : refs) {
      BuiltInColumn column = Binder.builtIn(file, ref);
      if (column != null) {
        read.add(column);
      }
    }
    return read;
  }

  /** The fields that are a mistake if the file's header lacks them. */
  public List<Field.Ref> requiredIn(InputFile file) {
    return refs(depth != Depth.ANY_FIELDS, file);
  }

  /** The fields that are a mistake if no record has them. */
  List<Field.Ref> expectedIn(InputFile file) {
    List<Field.Ref> refs = refs(depth == Depth.FIELDS, file);
    refs.replaceAll(ref -> Binder.underlying(file, ref));
    return refs;
  }

  /** Whether a count of the file's records answers it, so that they need not even be told apart. */
  public boolean countOnly(InputFile file) {
    return !decodes(file) && hasAllLines();
  }

  /** Whether it reads fields, or the file's options make its rows other than its records. */
  public boolean decodes(InputFile file) {
    return depth != Depth.COUNT
        || filter != null
        || file.isFiltered()
        || file.contract() != null
        || file.format().rejectsInDecoding(file.options())
        || file.uses(Option.EXPLODE);
  }

  static @Nullable Filter whereOf(InputFile file) {
    String where = file.options().text(Option.WHERE);
    return where == null ? null : Filter.parse(where);
  }

  private List<Field.Ref> refs(boolean ofFields, InputFile file) {
    List<Field.Ref> refs = new ArrayList<>();
    for (int i = 0; ofFields && i < fields.size(); i++) {
      refs.add(fields.get(i).ref());
    }
    for (Filter.Condition condition : Filter.conditionsOf(whereOf(file))) {
      refs.add(new Field.Key(condition.field()));
    }
    return refs;
  }
}
