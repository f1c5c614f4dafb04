package dev.linewise.internal.query.filter;

import dev.linewise.UsageException;
import dev.linewise.internal.format.text.GroupNames;
import dev.linewise.internal.problem.Texts;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/**
 * Reads a value of {@code where}: conditions joined by {@code and}, those by {@code or}, and those
 * by a lone {@code ;}, which means "and" again and is how repeated flags are joined.
 */
final class FilterParser {
  static final String SEPARATOR = ";";

  /**
   * What ends a field's name. It takes in near misses, such as == and "is null", to refuse them.
   */
  private static final Pattern TEST =
      Pattern.compile("(?i)[!<>=][=~>]?|~|\\sis\\s+(not\\s+)?(missing|null|empty)\\b");

  private static final Pattern NUMBER =
      Pattern.compile("[-+]?(\\d+\\.?\\d*|\\.\\d+)([eE][-+]?\\d{1,4})?");

  private static final String TESTS = "=, !=, <, <=, >, >=, ~, !~, is missing or is not missing";

  private final String text;
  private int at;

  FilterParser(String text) {
    this.text = text;
  }

  Filter parse() {
    List<Filter> all = new ArrayList<>();
    do {
      all.add(alternatives());
    } while (takes(SEPARATOR));
    if (at < text.length()) {
      throw error(
          at, "join conditions with and or or, and put a value with spaces in single quotes");
    }
    return all.size() == 1 ? all.get(0) : new Filter.All(all);
  }

  private Filter alternatives() {
    List<Filter> any = new ArrayList<>();
    do {
      List<Filter> all = new ArrayList<>();
      do {
        all.add(condition());
      } while (takes("and"));
      any.add(all.size() == 1 ? all.get(0) : new Filter.All(all));
    } while (takes("or"));
    return any.size() == 1 ? any.get(0) : new Filter.Any(any);
  }

  private Filter condition() {
    int start = skipSpaces();
    if (text.startsWith("(", start)) {
      throw error(start, "there are no parentheses; and binds tighter than or, and ; looser");
    }
    String quoted = text.startsWith("\"", start) ? quoted() : null;
    Matcher test = TEST.matcher(text);
    boolean found = test.find(at);
    String bare = text.substring(at, found ? test.start() : text.length()).strip();
    if (quoted == null && bare.isEmpty()) {
      throw error(start, "write a field's name there");
    }
    if (!found || (quoted != null && !bare.isEmpty())) {
      throw error(start, "follow the field with " + TESTS);
    }
    String field = quoted == null ? bare : quoted;
    at = test.end();
    if ("missing".equalsIgnoreCase(test.group(2))) {
      return new Filter.Missing(field, test.group(1) == null);
    }
    if (test.group().equals("~") || test.group().equals("!~")) {
      return search(field, test.group().equals("~"));
    }
    for (Filter.Op op : Filter.Op.values()) {
      if (op.symbol.equals(test.group())) {
        return comparison(field, op);
      }
    }
    throw error(test.start(), "write " + TESTS);
  }

  private Filter search(String field, boolean found) {
    int start = skipSpaces();
    String regex = value();
    try {
      GroupNames.compile(regex);
      return new Filter.Search(field, regex, found);
    } catch (PatternSyntaxException e) {
      throw error(start, "that is no Java regular expression: " + e.getDescription());
    }
  }

  private Filter comparison(String field, Filter.Op op) {
    int start = skipSpaces();
    String value = value();
    if (value.isEmpty()) {
      throw error(start, "an empty value fits no comparison; write is missing or is not missing");
    }
    if (text.charAt(start) == '\'') {
      return new Filter.Text(field, op, value);
    }
    if (!op.needsOrder() && value.matches("0\\d+")) {
      return new Filter.Word(field, op, value);
    }
    if (NUMBER.matcher(value).matches()) {
      return new Filter.Numeric(field, op, new BigDecimal(value));
    }
    if (value.matches("[-+]?[\\d.]*\\d,[\\d.,]+")) {
      throw error(start, "write a number as in 1200.5, or put text in single quotes");
    }
    if (value.endsWith(SEPARATOR)) {
      throw error(at - 1, "put a space before the ; or, if it is text, the value in single quotes");
    }
    return new Filter.Word(field, op, withTimeOfDay(value));
  }

  /** A space may stand between a date and its time, as in the data. */
  private String withTimeOfDay(String word) {
    String rest = text.substring(at);
    if (!word.matches("\\d[-./\\d]+") || !rest.matches("(?s) \\d\\d?:\\d\\d.*")) {
      return word;
    }
    int start = at++;
    at = wordEnd();
    return word + text.substring(start, at);
  }

  private String value() {
    int start = at;
    if (text.startsWith("'", start)) {
      return quoted();
    }
    if (text.startsWith("\"", start)) {
      throw error(start, "put a value in single quotes; double ones are for a field's name");
    }
    at = wordEnd();
    if (at == start) {
      throw error(start, "write a value there");
    }
    return text.substring(start, at);
  }

  /** The text inside the quotes that open here, where two quotes stand for one. */
  private String quoted() {
    int start = at;
    String quote = text.substring(start, start + 1);
    do {
      at = text.indexOf(quote, at + 1) + 1;
      if (at == 0) {
        throw error(start, "close the quote");
      }
    } while (text.startsWith(quote, at));
    return text.substring(start + 1, at - 1).replace(quote + quote, quote);
  }

  private boolean takes(String word) {
    boolean there = text.substring(skipSpaces(), wordEnd()).equalsIgnoreCase(word);
    at += there ? word.length() : 0;
    return there;
  }

  private int skipSpaces() {
    while (at < text.length() && Character.isWhitespace(text.charAt(at))) {
      at++;
    }
    return at;
  }

  private int wordEnd() {
    int end = at;
    while (end < text.length() && !Character.isWhitespace(text.charAt(end))) {
      end++;
    }
    return end;
  }

  private UsageException error(int place, String advice) {
    String rest = text.substring(place).strip();
    String where =
        rest.isEmpty()
            ? "at its end, after " + Texts.quoted(text)
            : "at character " + (text.indexOf(rest, place) + 1) + ", " + Texts.quoted(rest);
    return new UsageException("where is malformed " + where + "; " + advice);
  }
}
