package dev.linewise.internal.query;

import static java.util.Objects.requireNonNull;

import dev.linewise.DataException;
import dev.linewise.internal.column.Batch;
import dev.linewise.internal.column.Column;
import dev.linewise.internal.column.FieldNames;
import dev.linewise.internal.column.MissingValues;
import dev.linewise.internal.column.number.Numbers;
import dev.linewise.internal.format.FieldDecoder;
import dev.linewise.internal.format.Fields;
import dev.linewise.internal.format.Syntax;
import dev.linewise.internal.problem.Texts;
import dev.linewise.internal.query.input.InputFile;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Finds the fields that were asked for in files of one syntax, and fills their columns. */
public final class BoundQuery {
  private static final String ABSENT = "\0absent";

  private final String[] sources;
  private final Column[] columns;
  private final Map<String, Integer> indexes = new HashMap<>();

  /** The columns that the format fills, and the indexes of the others, each once. */
  private final Column[] decoded;

  private final List<Integer> builtIn = new ArrayList<>();
  private final @Nullable Numbers[] numbers;
  private final boolean[] groupedByPoints;
  private final Syntax syntax;
  private final FieldDecoder decoder;
  private final MissingValues missingValues;
  private final boolean textIsValue;
  private final boolean hasFixedFields;

  /** The fields that are not {@code required} are missing if the file lacks them. */
  BoundQuery(InputFile file, List<String> fields, List<String> required) {
    syntax = file.syntax();
    for (String name : required) {
      require(file, name);
    }
    hasFixedFields = !file.fields().arePerRecord();
    numbers = new Numbers[fields.size()];
    groupedByPoints = new boolean[fields.size()];
    sources = new String[fields.size()];
    columns = new Column[sources.length];
    Map<String, Column> bySource = new HashMap<>();
    List<String> names = new ArrayList<>();
    List<Column> own = new ArrayList<>();
    for (int i = 0; i < sources.length; i++) {
      String source = find(file, fields.get(i));
      sources[i] = source == null ? ABSENT : source;
      groupedByPoints[i] = syntax.groupsDigitsByPoints(sources[i]);
      indexes.putIfAbsent(fields.get(i), i);
      boolean nodes = fields.get(i).startsWith(Query.NODES) && isOpenField(i);
      String key = nodes ? Query.nodesOf(sources[i]) : sources[i];
      Column column = bySource.get(key);
      if (column == null) {
        column = new Column();
        column.wantsNodes = nodes;
        bySource.put(key, column);
        if (source == null || FieldNames.BUILT_IN.contains(source)) {
          builtIn.add(i);
        } else {
          names.add(source);
          own.add(column);
        }
      }
      columns[i] = column;
    }
    decoded = own.toArray(new Column[0]);
    decoder = syntax.decoder(names);
    missingValues = new MissingValues(file.options());
    textIsValue = FieldNames.TEXT.equals(syntax.fields().defaultValue());
  }

  /** The exact name of the column or field that a name means in a file; null if there is none. */
  public static @Nullable String find(InputFile file, String name) {
    if (name.equals(Query.DEFAULT_VALUE)) {
      return file.fields().defaultValue();
    }
    if (name.startsWith(Query.NODES)) {
      return find(file, name.substring(Query.NODES.length()));
    }
    String source = FieldNames.BUILT_IN.contains(name) ? name : file.options().sourceOf(name);
    Fields fixed = file.fields();
    if (fixed.arePerRecord() || FieldNames.BUILT_IN.contains(source)) {
      return source;
    }
    int index = fixed.indexOf(source);
    if (index < 0 && source.endsWith("[1]")) {
      // In a table, as in JSON and XML, this names the first of the fields that have a name.
      index = fixed.indexOf(source.substring(0, source.length() - 3));
    }
    return index < 0 ? null : fixed.names().get(index);
  }

  /** The same, but a name that a file with any records lacks is an error. */
  public static @Nullable String require(InputFile file, String name) {
    String source = find(file, name);
    Fields fixed = file.fields();
    if (source != null || fixed.areOfEmptyFile() || name.equals(Query.DEFAULT_VALUE)) {
      return source;
    }
    throw new DataException(
        file.name(),
        0,
        "there is no field "
            + Texts.quoted(file.options().sourceOf(name))
            + (fixed.names().isEmpty() ? "" : "; the fields are " + Texts.listed(fixed.names()))
            + "; "
            + fixed.advice());
  }

  /** The index of a field that was asked for. */
  int indexOf(String field) {
    return requireNonNull(indexes.get(field));
  }

  Column column(int index) {
    return columns[index];
  }

  Numbers numbers(int index) {
    Numbers known = numbers[index];
    if (known == null) {
      known = syntax.numbers(sources[index]);
      numbers[index] = known;
    }
    return known;
  }

  boolean groupsDigitsByPoints(int index) {
    return groupedByPoints[index];
  }

  boolean isAbsent(int index) {
    return sources[index].equals(ABSENT);
  }

  /** Whether the file's header or a record so far shows that a field is no mistake. */
  boolean hasMet(String field) {
    if (field.equals(UnseenFieldCheck.EXPLODED)) {
      return decoder.metExploded();
    }
    int index = indexOf(field);
    return !isOpenField(index) || columns[index].met;
  }

  /** Whether nothing but the records themselves can tell if the file has this field. */
  private boolean isOpenField(int index) {
    return !hasFixedFields && !isAbsent(index) && !FieldNames.BUILT_IN.contains(sources[index]);
  }

  @Nullable String suggest(Batch batch, String path) {
    return decoder.suggest(batch, path);
  }

  /** Fills the columns of the format's own fields. */
  void decode(Batch batch) {
    for (Column column : decoded) {
      column.reserveSlices(batch.size());
    }
    decoder.decode(batch, decoded);
    for (Column column : decoded) {
      markMissing(batch, column);
    }
  }

  /** Leaves only these rows, which rise, in the batch and its decoded columns. */
  void keep(Batch batch, int[] rows, int count) {
    batch.rearrange(rows, count);
    for (Column column : decoded) {
      column.keep(rows, batch.size());
    }
  }

  /** Fills the other columns, and empties the fields of the bad records that are kept. */
  void complete(InputFile file, Batch batch) {
    for (int i = 0; i < builtIn.size(); i++) {
      fillBuiltIn(builtIn.get(i), file, batch);
    }
    emptyBadRows(batch);
  }

  void emptyBadRows(Batch batch) {
    int first = batch.keepsBadRecords() ? batch.nextRejected(0) : batch.size();
    for (int row = first; row < batch.size(); row = batch.nextRejected(row + 1)) {
      for (Column column : decoded) {
        column.setMissing(row);
      }
    }
  }

  /** Fills a column, unless it is one of the format's. */
  void fillBuiltIn(int index, InputFile file, Batch batch) {
    String source = sources[index];
    boolean marks = textIsValue && !missingValues.isEmpty();
    if (source.equals(FieldNames.TEXT) && (marks || batch.keepsBadRecords())) {
      copyText(file, batch, columns[index]);
      if (marks) {
        markMissing(batch, columns[index]);
      }
    } else if (isAbsent(index) || FieldNames.BUILT_IN.contains(source)) {
      BuiltInColumns.fill(source, file, batch, columns[index]);
    }
  }

  /** A kept record may be bad for bytes that are not UTF-8, which are replaced. */
  private static void copyText(InputFile file, Batch batch, Column column) {
    column.reserveSlices(batch.size());
    System.arraycopy(batch.frames().starts, 0, column.starts, 0, batch.size());
    System.arraycopy(batch.frames().ends, 0, column.ends, 0, batch.size());
    for (int row = batch.nextRejected(0); row < batch.size(); row = batch.nextRejected(row + 1)) {
      if (batch.isSelected(row) && !file.options().hasRawCharset()) {
        BuiltInColumns.set(batch, column, row, batch.text(row));
      }
    }
  }

  /** The slices of rejected rows may be leftovers, so they are passed over. */
  private void markMissing(Batch batch, Column column) {
    for (int row = 0; !missingValues.isEmpty() && !column.wantsNodes && row < batch.size(); ) {
      int end = batch.nextRejected(row);
      missingValues.mark(batch.bytes(), column, row, end);
      row = end + 1;
    }
  }
}
