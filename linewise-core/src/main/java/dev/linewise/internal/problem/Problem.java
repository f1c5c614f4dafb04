package dev.linewise.internal.problem;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.linewise.BadRecord;
import dev.linewise.internal.bytes.Wire;
import org.jspecify.annotations.Nullable;

/**
 * What is wrong with a record or a file, and what to do. Whoever knows its position and its front
 * end words it, last of all.
 *
 * @param field the field that is at fault; null if it is not one field
 * @param type the type that the user gave that field; null if none was given
 * @param what says nothing of options, so it can go to whoever sent the file
 */
public record Problem(
    Rule rule, @Nullable String field, @Nullable String type, String what, Advice advice) {
  /** The rule that is broken. Those without a comment are a contract's, and are named as there. */
  public enum Rule {
    /** The record or the file is not what its format asks for. */
    FORMAT("format"),
    /** A value is not of its field's type. */
    TYPE("type"),
    /** A number is too long for its type. A wider one would hold it. */
    RANGE("range"),
    /** A value is missing that must be there. */
    REQUIRED("required"),
    MINIMUM("minimum"),
    EXCLUSIVE_MINIMUM("exclusiveMinimum"),
    MAXIMUM("maximum"),
    EXCLUSIVE_MAXIMUM("exclusiveMaximum"),
    MIN_LENGTH("minLength"),
    MAX_LENGTH("maxLength"),
    PATTERN("pattern"),
    ENUM("enum"),
    CATEGORIES("categories"),
    UNIQUE("unique"),
    PRIMARY_KEY("primaryKey"),
    UNIQUE_KEYS("uniqueKeys"),
    FIELDS_MATCH("fieldsMatch"),
    /** The data is sound, but the query can mean two things by it. So it is never skipped. */
    AMBIGUITY("ambiguity");

    private final String key;

    Rule(String key) {
      this.key = key;
    }

    /** Its name in contracts and in lists of faults. */
    public String key() {
      return key;
    }
  }

  public static Problem of(Rule rule, String what, String advice, Object... arguments) {
    return new Problem(rule, null, null, what, Advice.of(advice, arguments));
  }

  public static Problem malformed(String what, Advice advice) {
    return new Problem(Rule.FORMAT, null, null, what, advice);
  }

  public static Problem malformed(String what, String advice, Object... arguments) {
    return malformed(what, Advice.of(advice, arguments));
  }

  public static Problem malformed(String what) {
    return malformed(what, Advice.NONE);
  }

  public static Problem ambiguous(String what, String advice, Object... arguments) {
    return of(Rule.AMBIGUITY, what, advice, arguments);
  }

  /** For bytes that are not in a charset, or in UTF-8 if that is null. */
  public static Problem undecodable(@Nullable String charset) {
    return malformed(
        "these bytes are not valid " + requireNonNullElse(charset, UTF_8.name()),
        "set {charset} to the file's, such as windows-1252 or GBK");
  }

  /** This problem, of a field. */
  public Problem in(String name, @Nullable String givenType) {
    return new Problem(rule, name, givenType, what, advice);
  }

  /** This problem, in a file of which one line may hold all. */
  public Problem atOffset(long offset) {
    return new Problem(rule, field, type, "at offset " + offset + ": " + what, advice);
  }

  public Problem advising(Advice other) {
    return new Problem(rule, field, type, what, other);
  }

  /** What is wrong and in which field, without the advice. */
  public String complaint() {
    if (field == null) {
      return what;
    }
    return "in "
        + (type == null ? "" : "the " + type + " column ")
        + Texts.quoted(field)
        + ", "
        + what;
  }

  public String worded(OptionSyntax syntax) {
    return advice.template().isEmpty() ? complaint() : complaint() + "; " + advice.worded(syntax);
  }

  /** This problem at a line, or in the whole file if that is 0. {@code text} is the record's. */
  public BadRecord at(String file, long line, String text, OptionSyntax syntax) {
    Rule listed =
        switch (rule) {
          case RANGE -> Rule.TYPE;
          case AMBIGUITY -> field == null ? Rule.FORMAT : Rule.TYPE;
          default -> rule;
        };
    return new BadRecord(file, line, complaint(), text, field, listed.key(), advice.worded(syntax));
  }

  public void write(Wire.Writer out) {
    out.text(rule.name())
        .optionalText(field)
        .optionalText(type)
        .text(what)
        .text(advice.template())
        .texts(advice.arguments());
  }

  public static Problem read(Wire.Reader in) {
    return new Problem(
        Rule.valueOf(in.text()),
        in.optionalText(),
        in.optionalText(),
        in.text(),
        new Advice(in.text(), in.texts()));
  }
}
