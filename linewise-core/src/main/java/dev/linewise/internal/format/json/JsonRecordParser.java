package dev.linewise.internal.format.json;

import static dev.linewise.internal.column.Tree.NONE;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.linewise.Option;
import dev.linewise.ReadOptions;
import dev.linewise.internal.bytes.Bytes;
import dev.linewise.internal.bytes.Digits;
import dev.linewise.internal.bytes.Literal;
import dev.linewise.internal.bytes.Stops;
import dev.linewise.internal.bytes.Words;
import dev.linewise.internal.column.ValueKind;
import dev.linewise.internal.format.path.LongArrays;
import dev.linewise.internal.format.path.Name;
import dev.linewise.internal.format.path.PathNotation;
import dev.linewise.internal.format.path.RecordLayouts;
import dev.linewise.internal.format.path.RecordLayouts.Slot;
import dev.linewise.internal.format.path.TreeParser;
import dev.linewise.internal.format.path.TrieNode;
import dev.linewise.internal.problem.Problem;
import dev.linewise.internal.problem.ProblemException;
import org.jspecify.annotations.Nullable;

/**
 * Reads one JSON value by RFC 8259. Each method takes the place where its part starts and returns
 * the place after it. A {@code node} is the one to fill, or {@link Tree#NONE} if none is wanted.
 *
 * <p>A member's {@link Name} is all from the brace or comma before its key up to its value.
 */
final class JsonRecordParser extends TreeParser implements RecordLayouts.Values, LongArrays.Parser {
  /** By the two bits in which their first letters differ. */
  private static final Literal[] WORDS = {
    literal("false"), literal("null"), literal("true"), literal("true")
  };

  private static final Literal NAN = literal("NaN");
  private static final Literal INFINITY = literal("Infinity");

  private final Stops inString = new Stops('"', '\\');
  private final boolean nonFinite;
  private final boolean objectsOnly;
  private final String advice;

  /** Where the value starts of the member that {@link #member} found last. */
  private int valueStart;

  private @Nullable Name unwanted;
  private int passedElements;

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
      throw ProblemException.malformed("malformed JSON: more follows the first value", advice);
    } else if (objectsOnly && tree.kind(node) != ValueKind.OBJECT) {
      throw ProblemException.malformed("the record is not a JSON object", "");
    }
  }

  @Override
  public int endOfPlain(byte[] bytes, int at, Slot slot) {
    int stop = inString.next(bytes, at);
    return bytes[stop] == '"' ? stop : ~stop;
  }

  @Override
  public int endOfEscaped(byte[] bytes, int at, int from, Slot slot) {
    return closingQuote(bytes, from);
  }

  @Override
  public boolean spansLines() {
    return false;
  }

  @Override
  public int endOfBare(byte[] bytes, int at) {
    int end = bareEnd(bytes, at);
    return end == at ? limit : end;
  }

  @Override
  public ValueKind kindOfValue(byte[] bytes, int at, Slot slot) {
    return slot == Slot.BARE ? bareKind(bytes[at]) : ValueKind.TEXT;
  }

  @Override
  public int passElementsAs(@Nullable Name name) {
    int passed = passedElements;
    passedElements = 0;
    unwanted = name;
    return passed;
  }

  @Override
  public int element(byte[] bytes, int before, Name name, int node) {
    return skipSpace(bytes, value(bytes, skipSpace(bytes, before + 1), name, node, 0));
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
    int end = bareEnd(bytes, at);
    end = end == at ? nonFinite(bytes, at) : end;
    return node == NONE ? end : close(node, bareKind(first), at, end);
  }

  private int object(byte[] bytes, int start, Name owner, int node, int depth) {
    checkDepth(depth);
    int at = start;
    Name previous = owner.opening();
    do {
      int from = at;
      Name name = previous.next;
      if (name != null && name.isAt(bytes, at)) {
        at += name.length();
      } else {
        name = member(bytes, at, at == start, owner, previous);
        at = valueStart;
        if (name == null) {
          break;
        }
      }
      int child =
          name.label == 0
              ? NONE
              : tree.add(node, name.label, from + name.keyStart, from + name.keyEnd);
      at = value(bytes, bytes[at] <= ' ' ? skipSpace(bytes, at) : at, name, child, depth);
      previous = name;
    } while (bytes[at] != '}');
    return close(node, ValueKind.OBJECT, start, at + 1);
  }

  /** Finds a member that was not the first guess. Returns null at the object's closing brace. */
  private @Nullable Name member(
      byte[] bytes, int from, boolean isFirst, Name owner, Name previous) {
    Name name = previous.formerNext;
    if (name != null && name.isAt(bytes, from)) {
      valueStart = from + name.length();
      return name;
    }
    int at = skipSpace(bytes, isFirst ? from + 1 : from);
    if (bytes[at] == '}') {
      valueStart = at;
      return null;
    } else if (!isFirst) {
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
    previous.precede(name);
    return name;
  }

  private int array(byte[] bytes, int start, Name owner, int node, int depth) {
    checkDepth(depth);
    Name name = unwanted != null && owner.wanted.isExploded ? unwanted : owner;
    int passed = name.label == owner.label ? 0 : 1;
    TrieNode wanted = name.wanted;
    int at = skipSpace(bytes, start + 1);
    if (bytes[at] != ']') {
      while (true) {
        int element = wanted.keepsElements ? tree.add(node, wanted.label, at, at) : NONE;
        at = skipSpace(bytes, value(bytes, at, name, element, depth));
        passedElements += passed;
        if (bytes[at] == ']') {
          break;
        }
        at = skipSpace(bytes, expect(',', bytes, at, "a comma or ]"));
      }
    }
    return close(node, ValueKind.ARRAY, start, at + 1);
  }

  private int string(byte[] bytes, int start, int node) {
    int stop = inString.next(bytes, start + 1);
    int quote = bytes[stop] == '"' ? stop : closingQuote(bytes, stop);
    set(node, ValueKind.TEXT, start + 1, quote, quote != stop);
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
      at = inString.next(bytes, at + length);
    } while (bytes[at] != '"');
    return at;
  }

  /** The place after a number, true, false or null; {@code start} if none of them is there. */
  private static int bareEnd(byte[] bytes, int start) {
    int first = bytes[start];
    if (first > '9') {
      // No branch on which word it is, since that is hard to predict.
      Literal word = WORDS[(first >> 3) & 3];
      return word.isAt(bytes, start) ? start + word.length() : start;
    }
    int from = first == '-' ? start + 1 : start;
    int at = digitsEnd(bytes, from);
    if (at == from || (bytes[from] == '0' && at > from + 1)) {
      return start;
    }
    if (bytes[at] == '.') {
      from = at + 1;
      at = digitsEnd(bytes, from);
    }
    if ((bytes[at] | 0x20) == 'e' && at > from) {
      from = at + (bytes[at + 1] == '-' || bytes[at + 1] == '+' ? 2 : 1);
      at = digitsEnd(bytes, from);
    }
    return at > from ? at : start;
  }

  private static ValueKind bareKind(byte first) {
    return first < 'a' ? ValueKind.NUMBER : first == 'n' ? ValueKind.NULL : ValueKind.BOOLEAN;
  }

  /** Reads what is no value by the RFC. */
  private int nonFinite(byte[] bytes, int start) {
    int end = nonFiniteEnd(bytes, start);
    if (end == start) {
      throw expected(bytes, start, "a value");
    } else if (!nonFinite) {
      throw new ProblemException(refusalOfNonFinite(bytes, start, end));
    }
    return end;
  }

  /** The place after NaN, Infinity or -Infinity; {@code start} if none of them is there. */
  static int nonFiniteEnd(byte[] bytes, int start) {
    int at = bytes[start] == '-' ? start + 1 : start;
    if (INFINITY.isAt(bytes, at)) {
      return at + INFINITY.length();
    }
    return NAN.isAt(bytes, start) ? start + NAN.length() : start;
  }

  static Problem refusalOfNonFinite(byte[] bytes, int start, int end) {
    return Problem.malformed(
        "malformed JSON: " + Bytes.string(bytes, start, end) + " is not a JSON number",
        "set {non-finite=true} to accept it");
  }

  private int close(int node, ValueKind kind, int start, int end) {
    set(node, kind, start, end, false);
    return end;
  }

  private int expect(char punctuation, byte[] bytes, int at, String what) {
    if (bytes[at] != punctuation) {
      throw expected(bytes, at, what);
    }
    return at + 1;
  }

  private ProblemException expected(byte[] bytes, int at, String what) {
    return at == limit
        ? ProblemException.malformed("malformed JSON: the record ends inside a value", advice)
        : ProblemException.malformed(
            "malformed JSON: expected " + what + " at " + excerpt(bytes, at), "");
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
