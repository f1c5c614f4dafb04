package dev.linewise.internal.format.text;

import dk.brics.automaton.Automaton;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.jspecify.annotations.Nullable;

/**
 * Turns the structure of a Java regular expression into an automaton: sequences, alternatives,
 * groups, repeats and outer anchors. Which ASCII characters a class or an escape stands for is
 * asked of Java, so that its meaning is kept.
 */
final class RegexTranslator {
  // The automaton reads a start, the ASCII characters of a text, and an end.
  static final char START = 0x80;
  static final char END = 0x81;

  /**
   * Every class has this too, so that no search ends early which other characters could take
   * further.
   */
  private static final char NOT_ASCII = 0x82;

  // An automaton can be exponentially larger than its expression. So it is built one class at a
  // time, which at most doubles it, and is given up past these limits.
  private static final int MOST_STATES = 128;
  private static final int MOST_REPEATED_STATES = 5;
  private static final int MOST_STEPS = 300;
  private static final int LONGEST_EXPRESSION = 500;

  private static final Pattern FLAGS = Pattern.compile("\\(\\?[is]+\\)");
  private static final Pattern GROUP = Pattern.compile("\\((\\?(:|<[a-zA-Z_]\\w*>)|(?!\\?))");
  private static final Pattern CHARACTER =
      Pattern.compile(
          "\\\\([dDsSwWhHvVtnrf\\p{Punct} ]|x\\p{XDigit}{2}|[pP]\\{\\w+})|[^\\\\^$*+?{(\\[]");
  private static final Pattern REPEAT =
      Pattern.compile("([*+?]|\\{(\\d{1,3})(,(\\d{1,3})?)?})\\??");

  /** Appends a part of the expression to the automaton of what precedes it. */
  private interface Part extends UnaryOperator<Automaton> {}

  /** The expression is left to Java. */
  private static final class Untranslatable extends RuntimeException {
    private static final long serialVersionUID = 1L;
  }

  private final String regex;
  private String flags = "";
  private int at;
  private int steps;

  private RegexTranslator(String regex) {
    this.regex = regex;
  }

  /**
   * The automaton of the texts in which a valid expression is found; null if it has other
   * constructs or is too large.
   */
  static @Nullable Automaton translate(String regex) {
    try {
      return regex.length() > LONGEST_EXPRESSION ? null : new RegexTranslator(regex).whole();
    } catch (Untranslatable e) {
      return null;
    }
  }

  private Automaton whole() {
    Matcher leading = take(FLAGS);
    flags = leading == null ? "" : leading.group();
    Automaton anything = Automaton.makeCharRange('\0', NOT_ASCII).repeat();
    Automaton all = Automaton.makeEmpty();
    do {
      Automaton start = Automaton.makeChar(START);
      Automaton before = take('^') ? start : start.concatenate(anything);
      Automaton found = sequence().apply(before);
      all =
          settled(
              all.union(
                  settled(found.concatenate(take('$') ? Automaton.makeChar(END) : anything))));
    } while (take('|'));
    require(at == regex.length());
    return all;
  }

  private Part sequence() {
    List<Part> parts = new ArrayList<>();
    while (at < regex.length() && "|)$".indexOf(regex.charAt(at)) < 0) {
      parts.add(repeated(atom()));
    }
    return before -> {
      Automaton all = before;
      for (Part part : parts) {
        all = part.apply(all);
      }
      return all;
    };
  }

  private Part atom() {
    if (take(GROUP) == null) {
      Automaton characters = characters();
      return before -> settled(before.concatenate(characters));
    }
    List<Part> alternatives = new ArrayList<>();
    do {
      alternatives.add(sequence());
    } while (take('|'));
    require(take(')'));
    return before -> {
      Automaton all = Automaton.makeEmpty();
      for (Part alternative : alternatives) {
        all = settled(all.union(alternative.apply(before)));
      }
      return all;
    };
  }

  /** Greedy and reluctant repeats differ in what they match, but not in whether they do. */
  private Part repeated(Part atom) {
    Matcher repeat = take(REPEAT);
    if (repeat == null) {
      return atom;
    }
    char sign = repeat.group().charAt(0);
    int least = sign == '{' ? Integer.parseInt(repeat.group(2)) : sign == '+' ? 1 : 0;
    boolean endless =
        sign == '{' ? repeat.group(3) != null && repeat.group(4) == null : sign != '?';
    int most =
        repeat.group(4) != null ? Integer.parseInt(repeat.group(4)) : sign == '?' ? 1 : least;
    return before -> {
      Automaton last = before;
      for (int i = 0; i < least; i++) {
        last = atom.apply(last);
      }
      Automaton all = last;
      for (int i = least; i < most; i++) {
        last = atom.apply(last);
        all = settled(all.union(last));
      }
      if (!endless) {
        return all;
      }
      Automaton once = atom.apply(Automaton.makeEmptyString());
      require(once.getNumberOfStates() <= MOST_REPEATED_STATES);
      return settled(all.concatenate(once.repeat()));
    };
  }

  private Automaton characters() {
    int start = at;
    if (take(CHARACTER) == null) {
      require(regex.charAt(at) == '[');
      do {
        at = regex.indexOf(']', at) + 1;
        require(at > 0);
      } while (!isValid(regex.substring(start, at)));
    }
    Matcher one = Pattern.compile(flags + regex.substring(start, at)).matcher("");
    Automaton set = Automaton.makeChar(NOT_ASCII);
    for (char first = 0, next = 0; next <= START; next++) {
      if (next == START || !one.reset(String.valueOf(next)).matches()) {
        set = first < next ? set.union(Automaton.makeCharRange(first, (char) (next - 1))) : set;
        first = (char) (next + 1);
      }
    }
    set.minimize();
    return set;
  }

  private Automaton settled(Automaton automaton) {
    automaton.minimize();
    require(++steps <= MOST_STEPS && automaton.getNumberOfStates() <= MOST_STATES);
    return automaton;
  }

  private boolean take(char wanted) {
    boolean there = at < regex.length() && regex.charAt(at) == wanted;
    at += there ? 1 : 0;
    return there;
  }

  private @Nullable Matcher take(Pattern token) {
    Matcher found = token.matcher(regex).region(at, regex.length());
    if (!found.lookingAt()) {
      return null;
    }
    at = found.end();
    return found;
  }

  private static boolean isValid(String part) {
    try {
      Pattern unused = Pattern.compile(part);
      return true;
    } catch (PatternSyntaxException e) {
      return false;
    }
  }

  private static void require(boolean translatable) {
    if (!translatable) {
      throw new Untranslatable();
    }
  }
}
