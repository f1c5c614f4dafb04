package dev.linewise.internal.format;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Which fields the records of a file have. */
public final class Fields {
  /** Each record has its own, as in JSON and XML. */
  public static final Fields PER_RECORD = new Fields(List.of(), null, "");

  /** Those of a table with no rows and no header, in which no name is wrong. */
  public static final Fields OF_EMPTY_FILE = new Fields(List.of(), null, "");

  private final List<String> names;
  private final @Nullable String defaultValue;
  private final String advice;
  private final Map<String, Integer> exact = new HashMap<>();
  private final Map<String, Integer> alike = new HashMap<>();

  /**
   * Fields that every record has.
   *
   * @param defaultValue the one that {@code stats} sums when none is named
   * @param advice what to do about a name that is none of them
   */
  public Fields(List<String> names, @Nullable String defaultValue, String advice) {
    this.names = names;
    this.defaultValue = defaultValue;
    this.advice = advice;
    for (int i = 0; i < names.size(); i++) {
      exact.putIfAbsent(names.get(i), i);
      alike.putIfAbsent(FieldNames.folded(names.get(i)), i);
    }
  }

  @SuppressWarnings("ReferenceEquality") // the constant is the one such instance
  public boolean arePerRecord() {
    return this == PER_RECORD;
  }

  @SuppressWarnings("ReferenceEquality") // the constant is the one such instance
  public boolean areOfEmptyFile() {
    return this == OF_EMPTY_FILE;
  }

  /** Those that every record has. */
  public List<String> names() {
    return names;
  }

  /**
   * The index of the field called exactly {@code name}, else of the first that is alike, else -1.
   */
  public int indexOf(String name) {
    Integer index = exact.get(name);
    return index != null ? index : alike.getOrDefault(FieldNames.folded(name), -1);
  }

  public @Nullable String defaultValue() {
    return defaultValue;
  }

  public String advice() {
    return advice;
  }
}
