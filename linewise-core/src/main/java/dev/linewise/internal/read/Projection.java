package dev.linewise.internal.read;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.linewise.DataException;
import dev.linewise.Option;
import dev.linewise.internal.bytes.Bytes;
import dev.linewise.internal.bytes.Texts;
import dev.linewise.internal.format.Batch;
import dev.linewise.internal.format.Column;
import dev.linewise.internal.format.FieldDecoder;
import dev.linewise.internal.format.FieldNames;
import dev.linewise.internal.format.Fields;
import dev.linewise.internal.format.Syntax;
import dev.linewise.internal.input.InputFile;
import dev.linewise.internal.number.Numbers;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds the fields that were asked for in files of one syntax, and fills their columns. */
public final class Projection {
  private static final String ABSENT = "\0absent";

  private final String[] sources;
  private final Column[] columns;
  private final Column[] decoded;
  private final @Nullable Numbers[] numbers;
  private final Syntax syntax;
  private final FieldDecoder decoder;
  private final List<byte[]> missingValues = new ArrayList<>();
  private final boolean textIsValue;
  private final boolean hasFixedFields;

  Projection(InputFile file, List<String> fields, boolean lenient) {
    syntax = file.syntax();
    numbers = new Numbers[fields.size()];
    sources = new String[fields.size()];
    columns = new Column[sources.length];
    List<String> names = new ArrayList<>();
    List<Column> own = new ArrayList<>();
    for (int i = 0; i < sources.length; i++) {
      String source = lenient ? find(file, fields.get(i)) : require(file, fields.get(i));
      sources[i] = source == null ? ABSENT : source;
      int earlier = Arrays.asList(sources).indexOf(sources[i]);
      columns[i] = earlier < i ? columns[earlier] : new Column();
      if (earlier == i && source != null && !FieldNames.BUILT_IN.contains(source)) {
        names.add(source);
        own.add(columns[i]);
      }
    }
    hasFixedFields = file.fixedFields() != null;
    decoded = own.toArray(new Column[0]);
    decoder = syntax.decoder(names);
    for (String value : file.options().list(Option.MISSING)) {
      missingValues.add(value.getBytes(UTF_8));
    }
    textIsValue = FieldNames.TEXT.equals(syntax.fields().defaultValue());
  }

  /** The exact name of the column or field that a name means in a file; null if there is none. */
  public static @Nullable String find(InputFile file, String name) {
    if (name.equals(Selection.DEFAULT_VALUE)) {
      return file.fields().defaultValue();
    }
    String source = FieldNames.BUILT_IN.contains(name) ? name : file.options().sourceOf(name);
    Fields fixed = file.fields();
    if (fixed.arePerRecord() || FieldNames.BUILT_IN.contains(source)) {
      return source;
    }
    int index = fixed.indexOf(source);
    if (index < 0 && source.endsWith("[1]")) {
      index = fixed.indexOf(source.substring(0, source.length() - 3));
    }
    return index < 0 ? null : fixed.names().get(index);
  }

  /** The same, but a name that a file with any records lacks is an error. */
  public static @Nullable String require(InputFile file, String name) {
    String source = find(file, name);
    Fields fixed = file.fields();
    if (source != null || fixed.areOfEmptyFile() || name.equals(Selection.DEFAULT_VALUE)) {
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

  boolean isAbsent(int index) {
    return sources[index].equals(ABSENT);
  }

  boolean isOpenField(int index) {
    return !hasFixedFields && !FieldNames.BUILT_IN.contains(sources[index]);
  }

  void fill(InputFile file, Batch batch) {
    for (Column column : decoded) {
      column.reserveSlices(batch.size());
    }
    decoder.decode(batch, decoded);
    for (Column column : decoded) {
      markMissing(batch, column);
    }
    for (int i = 0; i < sources.length; i++) {
      Column column = columns[i];
      switch (sources[i]) {
        case FieldNames.TEXT -> fillText(batch, column);
        case FieldNames.FILE -> fillConstant(batch, column, file.name());
        case FieldNames.INPUT -> fillConstant(batch, column, file.input());
        case ABSENT -> fillConstant(batch, column, null);
        case FieldNames.LINE, FieldNames.END_LINE, FieldNames.RECORD, FieldNames.OFFSET ->
            fillNumbers(batch, column, sources[i]);
        default -> {}
      }
    }
  }

  private void fillText(Batch batch, Column column) {
    if (!textIsValue || missingValues.isEmpty()) {
      column.starts = batch.frames().starts;
      column.ends = batch.frames().ends;
      return;
    }
    column.reserveSlices(batch.size());
    System.arraycopy(batch.frames().starts, 0, column.starts, 0, batch.size());
    System.arraycopy(batch.frames().ends, 0, column.ends, 0, batch.size());
    markMissing(batch, column);
  }

  private static void fillConstant(Batch batch, Column column, @Nullable String value) {
    int start = Column.MISSING;
    int end = Column.MISSING;
    if (value != null) {
      byte[] bytes = value.getBytes(UTF_8);
      start = batch.free();
      batch.append(bytes, 0, bytes.length);
      end = batch.free();
    }
    column.reserveSlices(batch.size());
    Arrays.fill(column.starts, 0, batch.size(), start);
    Arrays.fill(column.ends, 0, batch.size(), end);
  }

  private static void fillNumbers(Batch batch, Column column, String source) {
    int size = batch.size();
    column.reserveNumbers(size);
    long[] numbers = column.numbers;
    switch (source) {
      case FieldNames.LINE -> {
        for (int i = 0; i < size; i++) {
          numbers[i] = batch.line(i);
        }
      }
      case FieldNames.END_LINE -> {
        for (int i = 0; i < size; i++) {
          numbers[i] = batch.endLine(i);
        }
      }
      case FieldNames.RECORD -> {
        for (int i = 0; i < size; i++) {
          numbers[i] = batch.number(i);
        }
      }
      default -> {
        for (int i = 0; i < size; i++) {
          numbers[i] = batch.offset(i);
        }
      }
    }
  }

  private void markMissing(Batch batch, Column column) {
    byte[] bytes = batch.bytes();
    for (byte[] missing : missingValues) {
      for (int i = 0; i < batch.size(); i++) {
        if (!batch.isRejected(i) && !column.isMissing(i)) {
          int start = Bytes.skipBlanks(bytes, column.starts[i], column.ends[i]);
          int end = Bytes.trimBlanks(bytes, start, column.ends[i]);
          if (end - start == missing.length && Bytes.startsWith(bytes, start, end, missing)) {
            column.setMissing(i);
          }
        }
      }
    }
  }
}
