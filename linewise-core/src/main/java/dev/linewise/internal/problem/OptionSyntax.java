package dev.linewise.internal.problem;

import org.jspecify.annotations.Nullable;

/** How the users of a front end write an option, and so how advice must spell it. */
public enum OptionSyntax {
  /** The library: {@code missing=NA}. */
  PLAIN,
  /** The command line: {@code --missing=NA}. */
  FLAG,
  /** A job's configuration: {@code linewise.missing=NA}. */
  HADOOP,
  /** A Spark reader: {@code .option("missing", "NA")}. */
  SPARK;

  /** {@code value} is null where the user must choose it. */
  public String spell(String key, @Nullable String value) {
    return switch (this) {
      case PLAIN -> value == null ? key : key + "=" + value;
      case FLAG -> "--" + (value == null ? key : key + "=" + forShell(value));
      case HADOOP -> "linewise." + PLAIN.spell(key, value);
      case SPARK ->
          ".option(" + literal(key) + ", " + (value == null ? "..." : literal(value)) + ")";
    };
  }

  /** A word that a shell passes on as this text. */
  public static String forShell(String text) {
    return text.matches("[\\w.,:/=+@%\\\\-]+")
        ? text.replace("\\", "\\\\")
        : "'" + text.replace("'", "'\\''") + "'";
  }

  private static String literal(String text) {
    return '"' + text.replace("\\", "\\\\").replace("\"", "\\\"") + '"';
  }
}
