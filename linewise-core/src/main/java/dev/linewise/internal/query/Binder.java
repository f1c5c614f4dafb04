package dev.linewise.internal.query;

import dev.linewise.Option;
import dev.linewise.internal.column.FieldNames;
import dev.linewise.internal.format.Fields;
import dev.linewise.internal.format.path.PathNotation;
import dev.linewise.internal.problem.Problem;
import dev.linewise.internal.problem.Texts;
import dev.linewise.internal.query.input.InputFile;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Says what a name means in a file. Every engine and command asks here, so every name error arises
 * here.
 */
public final class Binder {
  private Binder() {}

  public static FieldSource find(InputFile file, String name) {
    return find(file, new Field.Named(name));
  }

  public static FieldSource find(InputFile file, Field.Ref ref) {
    if (ref instanceof Field.Named named) {
      BuiltInColumn builtIn = builtIn(file, ref);
      return builtIn != null ? builtIn : own(file.fields(), file.options().sourceOf(named.name()));
    }
    if (ref instanceof Field.Key key) {
      GroupKey derived = derived(file, key);
      FieldSource from = find(file, underlying(file, key));
      return derived == null || from == FieldSource.Absent.FIELD
          ? from
          : new FieldSource.Derived(derived, from);
    }
    String name = ref == Field.Unnamed.DEFAULT_VALUE ? file.fields().defaultValue() : null;
    if (name == null) {
      return FieldSource.Absent.FIELD;
    }
    return name.equals(FieldNames.TEXT) ? BuiltInColumn.TEXT : new FieldSource.Own(name);
  }

  /** As {@link #find}, but a name that a file with any records lacks is an error. */
  public static FieldSource require(InputFile file, Field.Ref ref) {
    FieldSource source = find(file, ref);
    if (source != FieldSource.Absent.FIELD
        || file.fields().areOfEmptyFile()
        || !(underlying(file, ref) instanceof Field.Named named)) {
      return source;
    }
    Fields fixed = file.fields();
    throw file.error(
        0,
        Problem.malformed(
            "there is no field "
                + Texts.quoted(file.options().sourceOf(named.name()))
                + (fixed.names().isEmpty()
                    ? ""
                    : "; the fields are " + Texts.listed(fixed.names())),
            fixed.advice()));
  }

  /** The built-in column that a field stands for or is derived from, if any. This opens no file. */
  public static @Nullable BuiltInColumn builtIn(InputFile file, Field.Ref ref) {
    if (ref instanceof Field.Key key) {
      return builtIn(file, new Field.Named(GroupKey.parse(key.name()).field()));
    }
    if (!(ref instanceof Field.Named named)) {
      return null;
    }
    BuiltInColumn column = BuiltInColumn.named(named.name());
    return column != null ? column : BuiltInColumn.named(file.options().sourceOf(named.name()));
  }

  /** The field that a key is taken from; any other field itself. */
  static Field.Ref underlying(InputFile file, Field.Ref ref) {
    if (!(ref instanceof Field.Key key)) {
      return ref;
    }
    GroupKey derived = derived(file, key);
    return new Field.Named(derived == null ? key.name() : derived.field());
  }

  /**
   * Null for a key that is a field as it is. A table's column, such as {@code km/1h}, goes before a
   * time bucket.
   */
  private static @Nullable GroupKey derived(InputFile file, Field.Key ref) {
    GroupKey key = GroupKey.parse(ref.name());
    return !key.isDerived() || (key.isTimeBucket() && file.fields().indexOf(ref.name()) >= 0)
        ? null
        : key;
  }

  /**
   * All that a file's records hold: its fixed fields or its lines, or else the whole record; and
   * what {@code field.NAME} names.
   */
  public static List<Field> everyField(InputFile file) {
    Fields fixed = file.fields();
    List<Field> fields = new ArrayList<>();
    for (String name : fixed.names()) {
      fields.add(new Field(name, new Field.Named(FieldNames.ownField(name)), false, null, true));
    }
    if (FieldNames.TEXT.equals(fixed.defaultValue())) {
      fields.add(Field.text(FieldNames.TEXT));
    }
    for (String name : file.options().mappedFields()) {
      if (!fixed.names().contains(name)) {
        fields.add(fixed.arePerRecord() ? Field.nodes(name) : Field.text(name));
      }
    }
    if (file.uses(Option.TAG) && file.options().list(Option.TAG).size() > 1) {
      fields.add(Field.text(PathNotation.TAG_FIELD));
    }
    if (fixed.arePerRecord()) {
      fields.add(Field.RECORD);
    }
    return fields;
  }

  private static FieldSource own(Fields fixed, String name) {
    if (fixed.arePerRecord()) {
      return new FieldSource.Own(name);
    }
    int index = fixed.indexOf(name);
    if (index < 0 && name.endsWith("[1]")) {
      // In a table, as in JSON and XML, this names the first of the fields that have a name.
      index = fixed.indexOf(name.substring(0, name.length() - "[1]".length()));
    }
    return index < 0 ? FieldSource.Absent.FIELD : new FieldSource.Own(fixed.names().get(index));
  }
}
