package dev.linewise.kit;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.linewise.internal.problem.Texts;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * A file, and how it is to be read.
 *
 * @param fields what to decode; if empty, every fixed field of the file
 */
public record Sample(
    String file, byte[] content, Map<String, String> options, List<String> fields) {

  /** Options are written {@code key=value}. */
  public static Sample of(String file, String text, String... options) {
    return of(file, text.getBytes(UTF_8), options);
  }

  public static Sample of(String file, byte[] content, String... options) {
    return new Sample(file, content, Map.of(), List.of()).with(options);
  }

  public Sample with(String... settings) {
    Map<String, String> merged = new TreeMap<>(options);
    for (String setting : settings) {
      String[] parts = setting.split("=", 2);
      merged.put(parts[0], parts[1]);
    }
    return new Sample(file, content, merged, fields);
  }

  public Sample reading(String... names) {
    return new Sample(file, content, options, List.of(names));
  }

  public String option(String key, String fallback) {
    return options.getOrDefault(key, fallback);
  }

  /** Shows each byte as one character. */
  @Override
  public String toString() {
    String head = new String(content, 0, Math.min(600, content.length), ISO_8859_1);
    return Texts.printable("%s %s %s <<%s>>".formatted(file, options, fields, head));
  }
}
