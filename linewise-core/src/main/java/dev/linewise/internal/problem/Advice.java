package dev.linewise.internal.problem;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What to do about a problem.
 *
 * @param template a sentence in which options stand in braces, as in <code>set {quote=none}</code>.
 *     Each {@code %s} stands for an argument, so users' text is never part of the template
 */
public record Advice(String template, List<String> arguments) {
  public static final Advice NONE = of("");

  /** A class of its own, so that a run without a problem compiles no pattern. */
  private static final class Parts {
    static final Pattern PATTERN = Pattern.compile("\\{([a-z-]+)(?:=([^}]*))?}|%s");
  }

  public static Advice of(String template, Object... arguments) {
    List<String> texts = new ArrayList<>();
    for (Object argument : arguments) {
      texts.add(argument.toString());
    }
    return new Advice(template, texts);
  }

  /** This, or else another remedy. */
  public Advice or(Advice other) {
    if (template.isEmpty() || other.template.isEmpty()) {
      return template.isEmpty() ? other : this;
    }
    List<String> both = new ArrayList<>(arguments);
    both.addAll(other.arguments);
    return new Advice(template + ", or " + other.template, both);
  }

  /** This with more words at its end. */
  public Advice and(String more) {
    return new Advice(template + more, arguments);
  }

  /** Whether it tells users to set this option. */
  public boolean names(String key) {
    return Parts.PATTERN.matcher(template).results().anyMatch(part -> key.equals(part.group(1)));
  }

  public String worded(OptionSyntax syntax) {
    if (template.isEmpty()) {
      return "";
    }
    Iterator<String> next = arguments.iterator();
    return Parts.PATTERN
        .matcher(template)
        .replaceAll(
            part -> {
              String key = part.group(1);
              String value =
                  key == null || "%s".equals(part.group(2)) ? next.next() : part.group(2);
              return Matcher.quoteReplacement(key == null ? value : syntax.spell(key, value));
            });
  }
}
