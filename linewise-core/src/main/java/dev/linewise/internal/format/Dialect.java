package dev.linewise.internal.format;

import java.util.List;

/**
 * What a format learned from the top of one file.
 *
 * @param delimiter what stands between cells or records; empty if nothing does
 * @param names the columns, or other names that records need
 */
public record Dialect(String delimiter, List<String> names) {
  public static final Dialect NONE = new Dialect("", List.of());
}
