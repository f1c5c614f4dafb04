package dev.linewise.internal.format;

import dev.linewise.internal.column.FieldNames;
import dev.linewise.internal.column.value.Type;
import dev.linewise.internal.problem.Advice;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Which fields the records of a file have. */
public final class Fields {
  /** Each record has its own, as in JSON and XML. */
  public static final Fields PER_RECORD = new Fields(List.of(), null, "");

  /** The fields of a table with no rows and no header, in which no name is wrong. */
  public static final Fields OF_EMPTY_FILE = new Fields(List.of(), null, "");

  private static final int MOST_SEARCHED = 32;

  private record Lookup(Map<String, Integer> exact, Map<String, Integer> alike) {}

  private final List<String> names;
  private final @Nullable String defaultValue;
  private final Advice advice;
  private final Map<String, Type> types;

  /** Made when first needed, and only for many names. */
  private volatile @Nullable Lookup lookup;

  /**
   * Fields that every record has.
   *
   * @param defaultValue the one that {@code stats} sums when none is named
   * @param advice what to do about a name that is none of them
   */
  public Fields(List<String> names, @Nullable String defaultValue, String advice) {
    this(names, defaultValue, advice, Map.of());
  }

  /** Fields of which the format itself gives some a type. */
  public Fields(
      List<String> names, @Nullable String defaultValue, String advice, Map<String, Type> types) {
    this.types = types;
    this.names = names;
    this.defaultValue = defaultValue;
    this.advice = Advice.of(advice);
  }

  @SuppressWarnings("ReferenceEquality") // the constant is the one such instance
  public boolean arePerRecord() {
    return this == PER_RECORD;
  }

  @SuppressWarnings("ReferenceEquality") // the constant is the one such instance
  public boolean areOfEmptyFile() {
    return this == OF_EMPTY_FILE;
  }

  /** The fields that every record has. */
  public List<String> names() {
    return names;
  }

  /**
   * The index of the field called exactly {@code name}, else of the first that is alike, else -1.
   */
  public int indexOf(String name) {
    if (names.size() <= MOST_SEARCHED) {
      return FieldNames.indexOf(names, name);
    }
    Lookup known = lookup;
    if (known == null) {
      known = new Lookup(new HashMap<>(), new HashMap<>());
      for (int i = 0; i < names.size(); i++) {
        known.exact.putIfAbsent(names.get(i), i);
        known.alike.putIfAbsent(FieldNames.folded(names.get(i)), i);
      }
      lookup = known;
    }
    Integer index = known.exact.get(name);
    return index != null ? index : known.alike.getOrDefault(FieldNames.folded(name), -1);
  }

  public @Nullable String defaultValue() {
    return defaultValue;
  }

  public Advice advice() {
    return advice;
  }

  /** The type that the format gives a field; null if it gives none. */
  public @Nullable Type typeOf(String name) {
    return types.get(name);
  }

  public boolean hasTypes() {
    return !types.isEmpty();
  }
}
