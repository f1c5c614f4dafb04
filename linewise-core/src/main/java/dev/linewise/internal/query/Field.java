package dev.linewise.internal.query;

import dev.linewise.internal.column.value.Schema;
import dev.linewise.internal.column.value.Type;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * One thing that a query takes from each record.
 *
 * @param name what results and errors call it
 * @param nodes whether JSON and XML give its nodes, and not its text
 * @param type what it is converted to; null if it is taken as written
 * @param nullable whether a record may lack it and still be good
 */
public record Field(String name, Ref ref, boolean nodes, @Nullable Type type, boolean nullable)
    implements Serializable {
  /** Where a field is found, before a file has been seen. */
  public sealed interface Ref extends Serializable {}

  /** A built-in column or a field, as users write it. */
  public record Named(String name) implements Ref {}

  /**
   * What {@code --by} or {@code where} names: a {@link GroupKey}, which may be derived from a
   * field.
   */
  public record Key(String name) implements Ref {}

  /** A field that no name picks. */
  public enum Unnamed implements Ref {
    /** What {@code stats} sums when no value is named. Missing if a file has none. */
    DEFAULT_VALUE,
    /** Missing from every record. */
    NOTHING
  }

  /** The nodes of the whole record. */
  public static final Field RECORD = nodes(".");

  public static Field text(String name) {
    return new Field(name, new Named(name), false, null, true);
  }

  public static Field key(String name) {
    return new Field(name, new Key(name), false, null, true);
  }

  public static Field nodes(String path) {
    return new Field(path, new Named(path), true, null, true);
  }

  public static Field typed(Ref ref, Schema.Field column) {
    return new Field(
        column.name(), ref, column.type().isNested(), column.type(), column.nullable());
  }
}
