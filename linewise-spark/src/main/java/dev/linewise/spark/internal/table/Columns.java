package dev.linewise.spark.internal.table;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toSet;

import dev.linewise.Option;
import dev.linewise.UsageException;
import dev.linewise.internal.column.FieldNames;
import dev.linewise.internal.problem.Texts;
import dev.linewise.spark.internal.files.FileColumns;
import dev.linewise.spark.internal.files.Listing;
import dev.linewise.spark.internal.scan.TableColumn;
import dev.linewise.spark.internal.value.Types;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.Metadata;
import org.apache.spark.sql.types.MetadataBuilder;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/** Names columns for fields, and finds the fields again. Spark ignores the case of a name. */
final class Columns {
  /** In a column's metadata: its field, where the column could not take that name. */
  private static final String SOURCE = "linewise.field";

  /**
   * The positions in a table without a schema. {@code _row} stays hidden, as it takes counting all
   * files.
   */
  static final List<StructField> POSITIONS =
      FieldNames.BUILT_IN.stream()
          .filter(name -> !name.equals(FieldNames.ROW) && !name.equals(FieldNames.ERROR))
          .map(Columns::position)
          .toList();

  private Columns() {}

  /**
   * The positions, then the union of several sets of fields, as strings. Names that differ only in
   * case are one column, unless they meet in one set.
   *
   * @param asWritten those of the names that may not be found under another spelling
   */
  static StructType union(List<List<String>> sets, Set<String> asWritten) {
    Set<String> clashing = new HashSet<>();
    Set<String> names = new LinkedHashSet<>();
    for (List<String> set : new LinkedHashSet<>(sets)) {
      Set<String> seen = new HashSet<>();
      set.stream().map(Columns::fold).filter(key -> !seen.add(key)).forEach(clashing::add);
      names.addAll(set);
    }
    Map<String, String> spellings = new HashMap<>();
    for (String name : asWritten) {
      if (spellings.put(fold(name), name) != null) {
        clashing.add(fold(name));
      }
    }
    Set<String> taken = new HashSet<>(FieldNames.BUILT_IN);
    names.forEach(name -> taken.add(fold(name)));
    Set<String> used = new HashSet<>(FieldNames.BUILT_IN);
    List<StructField> columns = new ArrayList<>(POSITIONS);
    for (String name : names) {
      if (used.add(fold(name))) {
        boolean shared = !clashing.contains(fold(name));
        columns.add(
            text(shared ? spellings.getOrDefault(fold(name), name) : name, Metadata.empty()));
      } else if (clashing.contains(fold(name)) || FieldNames.BUILT_IN.contains(fold(name))) {
        columns.add(renamed(name, taken));
      }
    }
    return new StructType(columns.toArray(new StructField[0]));
  }

  /** Throws {@link UsageException} if no file could be read under this schema. */
  static void check(StructType schema) {
    Set<String> names = new HashSet<>();
    for (StructField column : schema.fields()) {
      Types.toCore(column);
      if (!names.add(column.name())) {
        throw new UsageException(
            "the schema has " + Texts.quoted(column.name()) + " twice; name each column once");
      }
    }
  }

  /** The schema's columns, then the positions that it does not name. */
  static List<TableColumn> fields(StructType schema) {
    List<StructField> columns = new ArrayList<>(Arrays.asList(schema.fields()));
    columns.addAll(unnamedPositions(schema));
    Map<String, Set<String>> spellings =
        columns.stream().map(Columns::source).collect(groupingBy(Columns::fold, toSet()));
    List<TableColumn> fields = new ArrayList<>();
    for (StructField column : columns) {
      String source = source(column);
      boolean exact = spellings.getOrDefault(fold(source), Set.of()).size() > 1;
      fields.add(new TableColumn(column, source, exact && !FieldNames.BUILT_IN.contains(source)));
    }
    return fields;
  }

  /**
   * The columns that a query needs, without the nested fields that it does not. A column is kept
   * whole if two of its fields differ only in case, since one would stand in for the other. In a
   * ported job all are, since Spark calls a record corrupt for a bad value anywhere in a column.
   */
  static StructType pruned(StructType required, StructType schema, boolean ported) {
    Map<String, StructField> whole = new HashMap<>();
    for (StructField column : schema.fields()) {
      if (ported || Types.hasLookalikes(column.dataType())) {
        whole.put(column.name(), column);
      }
    }
    return new StructType(
        Arrays.stream(required.fields())
            .map(column -> whole.getOrDefault(column.name(), column))
            .toArray(StructField[]::new));
  }

  /**
   * Where no file's columns have names, and the schema uses none of {@code c1}, {@code c2} and so
   * on, makes its columns stand for those in their order.
   */
  static void placeByPosition(Map<String, TableColumn> fields, Listing listing) {
    boolean nameless =
        listing.inputs().stream()
            .allMatch(
                file ->
                    file.format().options().contains(Option.HEADER)
                        && !file.options().isTrue(Option.HEADER)
                        && !file.options().isSet(Option.COLUMNS)
                        && file.options().mappedFields().isEmpty());
    List<TableColumn> placed =
        fields.values().stream()
            .filter(field -> !field.isBuiltIn() && listing.indexOf(field.column().name()) < 0)
            .toList();
    if (nameless && placed.stream().noneMatch(field -> fold(field.source()).matches("c\\d+"))) {
      for (int i = 0; i < placed.size(); i++) {
        StructField column = placed.get(i).column();
        fields.put(column.name(), new TableColumn(column, "c" + (i + 1), false));
      }
    }
  }

  /** Whether this is the schema of a table that was given none. */
  static boolean areInferred(StructType schema) {
    return Arrays.stream(schema.fieldNames())
        .limit(POSITIONS.size())
        .toList()
        .equals(POSITIONS.stream().map(StructField::name).toList());
  }

  /** The columns that {@code *} leaves out. */
  static List<StructField> hidden(StructType schema) {
    List<StructField> hidden = new ArrayList<>(unnamedPositions(schema));
    if (Arrays.stream(schema.fieldNames())
        .noneMatch(FileColumns.METADATA.name()::equalsIgnoreCase)) {
      hidden.add(FileColumns.METADATA);
    }
    return hidden;
  }

  static List<StructField> unnamedPositions(StructType schema) {
    Set<String> named = Arrays.stream(schema.fieldNames()).map(Columns::fold).collect(toSet());
    return FieldNames.BUILT_IN.stream()
        .filter(name -> !named.contains(name))
        .map(Columns::position)
        .toList();
  }

  private static String source(StructField column) {
    if (column.metadata().contains(SOURCE)) {
      return column.metadata().getString(SOURCE);
    }
    return FieldNames.BUILT_IN.contains(fold(column.name())) ? fold(column.name()) : column.name();
  }

  private static StructField renamed(String name, Set<String> taken) {

    String source = FieldNames.ownField(name);
    return text(
        FieldNames.suffixed(name, other -> taken.add(fold(other))),
        new MetadataBuilder().putString(SOURCE, source).build());
  }

  private static StructField text(String name, Metadata metadata) {
    return new StructField(name, DataTypes.StringType, true, metadata);
  }

  /**
   * Some texts may be null: {@code _input} for an unclaimed file, and {@code _text} if it is
   * missing.
   */
  static StructField position(String name) {
    boolean number = FieldNames.NUMBERS.contains(name);
    return new StructField(
        name,
        number ? DataTypes.LongType : DataTypes.StringType,
        !number && !name.equals(FieldNames.FILE),
        Metadata.empty());
  }

  private static String fold(String name) {
    return name.strip().toLowerCase(Locale.ROOT);
  }
}
