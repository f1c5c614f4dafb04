package dev.linewise.internal.query.contract;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadFeature;
import dev.linewise.UsageException;
import dev.linewise.internal.column.ValueKind;
import dev.linewise.internal.format.json.JsonStrings;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A JSON value that knows where it stands, so that an error can point at it. */
final class JsonValue {
  private static final JsonFactory JSON =
      JsonFactory.builder().enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION).build();

  private final String file;
  private final JsonLocation location;
  private final @Nullable JsonValue parent;
  private final String key;
  private final JsonToken token;
  private final String text;
  private final Map<String, JsonValue> members = new LinkedHashMap<>();
  private final List<JsonValue> elements = new ArrayList<>();

  private JsonValue(String file, JsonParser json, @Nullable JsonValue parent, String key)
      throws IOException {
    this.file = file;
    this.parent = parent;
    this.key = key;
    location = json.currentTokenLocation();
    token = json.currentToken();
    text = json.getText();
    for (String name; isObject() && (name = json.nextFieldName()) != null; ) {
      json.nextToken();
      members.put(name, new JsonValue(file, json, this, name));
    }
    while (isArray() && json.nextToken() != JsonToken.END_ARRAY) {
      elements.add(new JsonValue(file, json, this, Integer.toString(elements.size())));
    }
  }

  /** Throws {@link UsageException} unless the bytes are one value. {@code file} is for messages. */
  static JsonValue parse(String file, byte[] bytes, int from, int to) {
    try (JsonParser json = JSON.createParser(bytes, from, to - from)) {
      if (json.nextToken() == null) {
        throw new UsageException(file + ": the contract is empty");
      }
      JsonValue value = new JsonValue(file, json, null, "");
      if (json.nextToken() != null) {
        throw new UsageException(
            place(file, json.currentTokenLocation()) + ": text follows the end of the contract");
      }
      return value;
    } catch (JsonProcessingException e) {
      String why =
          e.getOriginalMessage()
              .replaceAll(
                  "(?s) \\((start marker|for \\w+ starting|not recognized).*|: enable `.*", "");
      throw new UsageException(
          place(file, e.getLocation()) + ": the contract is not valid JSON: " + why);
    } catch (IOException e) {
      throw new UsageException(file + ": the contract is not valid JSON: " + e.getMessage());
    }
  }

  boolean isObject() {
    return token == JsonToken.START_OBJECT;
  }

  boolean isArray() {
    return token == JsonToken.START_ARRAY;
  }

  boolean isString() {
    return token == JsonToken.VALUE_STRING;
  }

  /** As a cell of this kind is read. */
  ValueKind kind() {
    return token.isNumeric()
        ? ValueKind.NUMBER
        : token.isBoolean()
            ? ValueKind.BOOLEAN
            : isObject()
                ? ValueKind.OBJECT
                : isArray() ? ValueKind.ARRAY : isString() ? ValueKind.TEXT : ValueKind.NULL;
  }

  /** How many members or elements it has. */
  int size() {
    return members.size() + elements.size();
  }

  /** A string without its quotes, or any other value as JSON. */
  String text() {
    return token.isStructStart() ? toJson(Set.of(), false) : text;
  }

  /** A member of an object; null if it is absent or null. */
  @Nullable JsonValue get(String name) {
    JsonValue member = members().get(name);
    return member == null || member.token == JsonToken.VALUE_NULL ? null : member;
  }

  @Nullable String string(String name) {
    JsonValue member = get(name);
    return member == null ? null : member.asString();
  }

  boolean flag(String name, boolean otherwise) {
    JsonValue member = get(name);
    return member == null
        ? otherwise
        : member.expect(member.token.isBoolean(), "true or false").token == JsonToken.VALUE_TRUE;
  }

  Map<String, JsonValue> members() {
    return expect(isObject(), "an object").members;
  }

  List<JsonValue> elements() {
    return expect(isArray(), "an array").elements;
  }

  /** The elements of an array, or else this value alone. */
  List<JsonValue> oneOrMany() {
    return isArray() ? elements : List.of(this);
  }

  String asString() {
    return expect(isString(), "a string").text;
  }

  int asCount() {
    return Integer.parseInt(
        expect(token.isNumeric() && text.matches("\\d{1,9}"), "a whole number from 0").text);
  }

  /** An error that names this value's line, column and path. */
  UsageException refusal(String complaint) {
    return new UsageException(
        place(file, location)
            + ": "
            + (parent == null ? "the contract" : path())
            + " "
            + complaint);
  }

  /**
   * As compact JSON, without the members of these names.
   *
   * @param canonical whether equal values must give equal texts
   */
  String toJson(Set<String> leftOut, boolean canonical) {
    StringBuilder out = new StringBuilder();
    write(out, leftOut, canonical);
    return out.toString();
  }

  private void write(StringBuilder out, Set<String> leftOut, boolean canonical) {
    if (!token.isStructStart()) {
      out.append(
          isString()
              ? JsonStrings.quoted(text)
              : canonical && token.isNumeric() ? canonicalNumber() : text);
      return;
    }
    int start = out.append(text).length();
    for (JsonValue part :
        isArray() ? elements : (canonical ? new TreeMap<>(members) : members).values()) {
      if (!leftOut.contains(part.key)) {
        out.append(out.length() > start ? "," : "")
            .append(isArray() ? "" : JsonStrings.quoted(part.key) + ":");
        // The values of an enum are data, whatever their members are called.
        part.write(out, part.key.equals("enum") ? Set.of() : leftOut, canonical);
      }
    }
    out.append(isArray() ? ']' : '}');
  }

  private String canonicalNumber() {
    try {
      return new BigDecimal(text).stripTrailingZeros().toString();
    } catch (NumberFormatException | ArithmeticException exponentTooLarge) {
      return text;
    }
  }

  private JsonValue expect(boolean holds, String expected) {
    if (!holds) {
      throw refusal("must be " + expected);
    }
    return this;
  }

  private String path() {
    if (parent == null) {
      return "";
    }
    String above = parent.path();
    return parent.isArray() ? above + "[" + key + "]" : above.isEmpty() ? key : above + "." + key;
  }

  private static String place(String file, @Nullable JsonLocation at) {
    return at == null || at.getLineNr() < 1
        ? file
        : file + ":" + at.getLineNr() + ":" + at.getColumnNr();
  }
}
