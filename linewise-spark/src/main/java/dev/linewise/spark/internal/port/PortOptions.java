package dev.linewise.spark.internal.port;

import dev.linewise.UsageException;
import dev.linewise.internal.problem.Texts;
import dev.linewise.spark.internal.bridge.Scala;
import java.io.Serializable;
import java.util.Arrays;
import java.util.Locale;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The options of a job that was written for one of Spark's readers.
 *
 * @param values by their keys in lower case, with the session's defaults filled in
 */
record PortOptions(SortedMap<String, String> values) implements Serializable {
  @Nullable String text(String name) {
    return values.get(name.toLowerCase(Locale.ROOT));
  }

  String text(String name, String unset) {
    return values.getOrDefault(name.toLowerCase(Locale.ROOT), unset);
  }

  boolean has(String... names) {
    return Arrays.stream(names).anyMatch(name -> text(name) != null);
  }

  boolean flag(String name, boolean unset) {
    String value = text(name, Boolean.toString(unset));
    if (!value.equalsIgnoreCase("true") && !value.equalsIgnoreCase("false")) {
      throw refusal(name, "true or false");
    }
    return Boolean.parseBoolean(value);
  }

  /** Whether an option has another value than this one, which is its default. */
  boolean differs(String name, String usual) {
    return !text(name, usual).equalsIgnoreCase(usual);
  }

  UsageException refusal(String name, String advice) {
    return new UsageException(
        name + " cannot be " + Texts.quoted(text(name, "")) + " in Linewise; give " + advice);
  }

  PortOptions with(String name, String value) {
    SortedMap<String, String> copy = new TreeMap<>(values);
    copy.put(name.toLowerCase(Locale.ROOT), value);
    return new PortOptions(copy);
  }

  scala.collection.immutable.Map<String, String> forSpark() {
    return Scala.map(values);
  }

  /** Leaves the values out of plans and logs. */
  @Override
  public String toString() {
    return values.keySet().toString();
  }
}
