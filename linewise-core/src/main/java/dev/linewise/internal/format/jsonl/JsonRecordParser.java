package dev.linewise.internal.format.jsonl;

import static dev.linewise.internal.format.Tree.NONE;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.linewise.Option;
import dev.linewise.ReadOptions;
import dev.linewise.internal.bytes.Bytes;
import dev.linewise.internal.bytes.Digits;
import dev.linewise.internal.bytes.Literal;
import dev.linewise.internal.bytes.Words;
import dev.linewise.internal.format.Kind;
import dev.linewise.internal.format.path.MalformedException;
import dev.linewise.internal.format.path.Name;
import dev.linewise.internal.format.path.PathNotation;
import dev.linewise.internal.format.path.TreeParser;
import dev.linewise.internal.format.path.Wanted;
import org.jspecify.annotations.Nullable;

/**
 * Reads one JSON value by RFC 8259. Each method takes the place where its part starts and returns
 * the place after it. A {@code node} is the one to fill, or {@link Tree#NONE} if none is wanted.
 *
 * <p>A member's {@link Name} is all from the brace or comma before its key up to its value.
 */
final class JsonRecordParser extends TreeParser {
  private static final Literal TRUE = literal("true");
  private static final Literal FALSE = literal("false");
  private static final Literal NULL = literal("null");
  private static final Literal NAN = literal("NaN");
  private static final Literal INFINITY = literal("Infinity");

  private final boolean nonFinite;
  private final boolean objectsOnly;
  private final String advice;

  /** Where the value starts of the member that {@link #member} found last. */
  private int valueStart;

  /** The advice ends a message about a record that is not one whole value. */
  JsonRecordParser(ReadOptions options, String advice) {
    super(
        new JsonTree(),
        options.isTrue(Option.VERBATIM) ? PathNotation.JSON_KEY : PathNotation.JSON);
    nonFinite = options.isTrue(Option.NON_FINITE);
    objectsOnly = options.isTrue(Option.VERBATIM);
    this.advice = advice;
  }

  @Override
  protected void parse(byte[] bytes, int from, Name record, int node) {
    int end = skipSpace(bytes, value(bytes, skipSpace(bytes, from), record, node, 0));
    if (end != limit) {
      throw new MalformedException("malformed JSON: more follows the first value; " + advice);
    } else if (objectsOnly && tree.kind(node) != Kind.OBJECT) {
      throw new MalformedException("the record is not a JSON object");
    }
  }

  private int value(byte[] bytes, int at, Name name, int node, int depth) {
    byte first = bytes[at];
    if (first == '"') {
      return string(bytes, at, node);
    } else if (first == '{') {
      return object(bytes, at, name, node, depth + 1);
    } else if (first == '[') {
      return array(bytes, at, name, node, depth + 1);
    }
    return first >= '-' && first <= '9' ? number(bytes, at, node) : word(bytes, at, node);
  }

  private int object(byte[] bytes, int start, Name owner, int node, int depth) {
    checkDepth(depth);
    int at = start;
    Name previous = null;
    Name name = owner.first;
    do {
      int from = at;
      if (name != null && name.isAt(bytes, at)) {
        at += name.length;
      } else {
        name = member(bytes, at, owner, previous);
        at = valueStart;
        if (name == null) {
          break;
        }
      }
      at = bytes[at] <= ' ' ? skipSpace(bytes, at) : at;
      Wanted wanted = name.wanted;
      int child =
          wanted.kept
              ? tree.add(node, wanted.label, from + name.keyStart, from + name.keyEnd)
              : NONE;
      at = value(bytes, at, name, child, depth);
      previous = name;
      name = name.next;
    } while (bytes[at] != '}');
    return close(node, Kind.OBJECT, start, at + 1);
  }

  /** Finds a member that was not the first guess. Returns null at the object's closing brace. */
  private @Nullable Name member(byte[] bytes, int from, Name owner, @Nullable Name previous) {
    Name name = owner.secondGuess(previous);
    if (name != null && name.isAt(bytes, from)) {
      valueStart = from + name.length;
      return name;
    }
    int at = skipSpace(bytes, previous == null ? from + 1 : from);
    if (bytes[at] == '}') {
      valueStart = at;
      return null;
    } else if (previous != null) {
      at = skipSpace(bytes, expect(',', bytes, at, "a comma or }"));
    }
    int keyStart = expect('"', bytes, at, "a key in double quotes");
    int keyEnd = string(bytes, at, NONE) - 1;
    valueStart = skipSpace(bytes, expect(':', bytes, skipSpace(bytes, keyEnd + 1), "a colon"));
    name = owner.find(bytes, from, valueStart);
    if (name == null) {
      String key = owner.wanted.namesChildren() ? JsonStrings.string(bytes, keyStart, keyEnd) : "";
      name = owner.add(bytes, from, valueStart, key);
    }
    name.keyStart = keyStart - from;
    name.keyEnd = keyEnd - from;
    owner.noteOrder(previous, name);
    return name;
  }

  private int array(byte[] bytes, int start, Name owner, int node, int depth) {
    checkDepth(depth);
    Wanted wanted = owner.wanted;
    int at = skipSpace(bytes, start + 1);
    if (bytes[at] != ']') {
      while (true) {
        int element = wanted.keepsElements ? tree.add(node, wanted.label, at, at) : NONE;
        at = skipSpace(bytes, value(bytes, at, owner, element, depth));
        if (bytes[at] == ']') {
          break;
        }
        at = skipSpace(bytes, expect(',', bytes, at, "a comma or ]"));
      }
    }
    return close(node, Kind.ARRAY, start, at + 1);
  }

  private int string(byte[] bytes, int start, int node) {
    int stop = Words.indexOfControlOr(bytes, start + 1, '"', '\\');
    int quote = bytes[stop] == '"' ? stop : closingQuote(bytes, stop);
    if (node != NONE) {
      tree.set(node, Kind.TEXT, start + 1, quote, quote != stop);
    }
    return quote + 1;
  }

  private int closingQuote(byte[] bytes, int from) {
    int at = from;
    do {
      int length = bytes[at] == '\\' ? JsonStrings.escapeLength(bytes, at) : 0;
      if (length == 0) {
        throw expected(
            bytes,
            at,
            bytes[at] == '\\'
                ? "an escape such as \\n or \\\\"
                : "an escape for a control character");
      }
      at = Words.indexOfControlOr(bytes, at + length, '"', '\\');
    } while (bytes[at] != '"');
    return at;
  }

  private int number(byte[] bytes, int start, int node) {
    int from = bytes[start] == '-' ? start + 1 : start;
    int at = digitsEnd(bytes, from);
    boolean wellFormed = at > from && (bytes[from] != '0' || at == from + 1);
    if (bytes[at] == '.') {
      from = at + 1;
      at = digitsEnd(bytes, from);
      wellFormed &= at > from;
    }
    if ((bytes[at] | 0x20) == 'e') {
      from = at + (bytes[at + 1] == '-' || bytes[at + 1] == '+' ? 2 : 1);
      at = digitsEnd(bytes, from);
      wellFormed &= at > from;
    }
    return wellFormed ? close(node, Kind.NUMBER, start, at) : nonFinite(bytes, start, node);
  }

  private int word(byte[] bytes, int at, int node) {
    byte first = bytes[at];
    Literal word = first == 'n' ? NULL : first == 't' ? TRUE : FALSE;
    return word.isAt(bytes, at)
        ? close(node, first == 'n' ? Kind.NULL : Kind.BOOLEAN, at, at + word.length())
        : nonFinite(bytes, at, node);
  }

  /** Reads what is no value by the RFC. */
  private int nonFinite(byte[] bytes, int start, int node) {
    int end = nonFiniteEnd(bytes, start);
    if (end == start) {
      throw expected(bytes, start, "a value");
    } else if (!nonFinite) {
      throw new MalformedException(refusalOfNonFinite(bytes, start, end));
    }
    return close(node, Kind.NUMBER, start, end);
  }

  /** The place after NaN, Infinity or -Infinity; {@code start} if none of them is there. */
  static int nonFiniteEnd(byte[] bytes, int start) {
    int at = bytes[start] == '-' ? start + 1 : start;
    if (INFINITY.isAt(bytes, at)) {
      return at + INFINITY.length();
    }
    return NAN.isAt(bytes, start) ? start + NAN.length() : start;
  }

  static String refusalOfNonFinite(byte[] bytes, int start, int end) {
    return "malformed JSON: "
        + Bytes.string(bytes, start, end)
        + " is not a JSON number; set non-finite=true to accept it";
  }

  private int close(int node, Kind kind, int start, int end) {
    if (node != NONE) {
      tree.set(node, kind, start, end, false);
    }
    return end;
  }

  private int expect(char punctuation, byte[] bytes, int at, String what) {
    if (bytes[at] != punctuation) {
      throw expected(bytes, at, what);
    }
    return at + 1;
  }

  private MalformedException expected(byte[] bytes, int at, String what) {
    return new MalformedException(
        at == limit
            ? "malformed JSON: the record ends inside a value; " + advice
            : "malformed JSON: expected " + what + " at " + excerpt(bytes, at));
  }

  private static int digitsEnd(byte[] bytes, int start) {
    int digits = Digits.leading(Words.get(bytes, start));
    int at = start + digits;
    while (digits == Long.BYTES) {
      digits = Digits.leading(Words.get(bytes, at));
      at += digits;
    }
    return at;
  }

  private static Literal literal(String word) {
    return new Literal(word.getBytes(UTF_8), false);
  }
}
