package dev.linewise.internal.query.contract;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.linewise.Option;
import dev.linewise.ReadOptions;
import dev.linewise.internal.column.MissingValues;
import dev.linewise.internal.column.number.NumberNotation;
import dev.linewise.internal.column.number.NumberOptions;
import dev.linewise.internal.column.time.DeclaredTimes;
import dev.linewise.internal.column.value.Conversion;
import dev.linewise.internal.column.value.ConversionPolicy;
import dev.linewise.internal.column.value.Notation;
import dev.linewise.internal.problem.Problem;
import dev.linewise.internal.problem.Texts;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What a contract says of one field. Immutable. */
public final class ContractField {
  private static final List<Problem.Rule> CONSTRAINTS =
      List.of(
          Problem.Rule.REQUIRED,
          Problem.Rule.UNIQUE,
          Problem.Rule.MINIMUM,
          Problem.Rule.EXCLUSIVE_MINIMUM,
          Problem.Rule.MAXIMUM,
          Problem.Rule.EXCLUSIVE_MAXIMUM,
          Problem.Rule.MIN_LENGTH,
          Problem.Rule.MAX_LENGTH,
          Problem.Rule.PATTERN,
          Problem.Rule.ENUM);
  private static final List<String> USUAL_YES = List.of("true", "True", "TRUE", "1");
  private static final List<String> USUAL_NO = List.of("false", "False", "FALSE", "0");

  final String name;
  final FieldType type;
  final boolean required;
  final boolean unique;

  /** Null if none is given. */
  final @Nullable String format;

  /** The rules that compare a value with something, and what they compare it with. */
  final Map<Problem.Rule, JsonValue> limits = new EnumMap<>(Problem.Rule.class);

  private final List<String> missing;
  private final @Nullable String decimalMark;
  private final @Nullable String groupMark;
  private final boolean bareNumbers;
  private final Notation.Truths truths;

  /** {@code missingOfAll} holds unless the field lists its own. */
  ContractField(JsonValue json, List<String> missingOfAll, boolean inPrimaryKey) {
    name = nameOf(json);
    type = typeOf(json);
    format = formatOf(json, type);
    missing = missingValues(json, missingOfAll);
    decimalMark = json.string("decimalChar");
    groupMark = json.string("groupChar");
    bareNumbers = json.flag("bareNumber", true);
    truths =
        new Notation.Truths(
            strings(json, "trueValues", USUAL_YES), strings(json, "falseValues", USUAL_NO));
    JsonValue constraints = json.get("constraints");
    required = (constraints != null && constraints.flag("required", false)) || inPrimaryKey;
    unique = constraints != null && constraints.flag("unique", false);
    if (constraints != null) {
      readLimits(constraints);
    }
    JsonValue categories = json.get(Problem.Rule.CATEGORIES.key());
    if (categories != null) {
      limits.put(Problem.Rule.CATEGORIES, categories);
    }
    checkSpellings(json);
  }

  /** The field that a JSON object describes, which is known to be sound. */
  public static ContractField of(String json) {
    return new ContractField(ContractFile.inline(json), List.of(""), false);
  }

  public String name() {
    return name;
  }

  public FieldType type() {
    return type;
  }

  /**
   * How its texts become values. What it does not say is left to the options, and nothing to what
   * the file's top has shown.
   */
  public Conversion conversion(
      Notation ofFile, ReadOptions options, ZoneId zone, ConversionPolicy policy) {
    boolean marksGiven = decimalMark != null || groupMark != null || !options.isSet(Option.DECIMAL);
    NumberNotation numbers =
        type == FieldType.ANY || type == FieldType.STRING
            ? ofFile.numbers()
            : marksGiven ? numberNotation() : NumberNotation.of(options);
    NumberOptions set = ofFile.numberOptions();
    NumberOptions numberOptions =
        !type.isNumeric()
            ? set
            : new NumberOptions(
                set.unit(),
                set.accounting(),
                true,
                !bareNumbers,
                marksGiven ? requireNonNullElse(groupMark, "") : null,
                type == FieldType.INTEGER);
    Notation notation =
        new Notation(
            numbers,
            numberOptions,
            type.isNumeric(),
            type == FieldType.STRING,
            ofFile.times().declaring(times(options)),
            type == FieldType.BOOLEAN ? truths : null);
    return new Conversion(notation, new MissingValues(options, missing), zone, policy);
  }

  /** Null if it has no times, or they are read as without a contract. */
  @Nullable DeclaredTimes times(ReadOptions options) {
    boolean dated = type == FieldType.DATE || type == FieldType.DATETIME;
    Option ofType = type == FieldType.DATE ? Option.DATE_FORMAT : Option.TIMESTAMP_FORMAT;
    if (type.unit == null
        || (dated && (format == null ? options.isSet(ofType) : format.equals(DeclaredTimes.ANY)))) {
      return null;
    }
    return new DeclaredTimes(type.unit, requireNonNullElse(format, DeclaredTimes.DEFAULT));
  }

  static String nameOf(JsonValue field) {
    String name = field.string("name");
    if (name == null) {
      throw field.refusal("has no name");
    }
    return name;
  }

  /** The missing values of a field or of a whole schema. */
  static List<String> missingValues(JsonValue owner, List<String> otherwise) {
    return strings(owner, "missingValues", otherwise);
  }

  /** The values of a list, each of which may stand in an object beside its label. */
  static List<JsonValue> unlabelled(JsonValue list) {
    List<JsonValue> values = new ArrayList<>();
    for (JsonValue element : list.elements()) {
      JsonValue value = element.isObject() ? element.get("value") : element;
      if (value == null) {
        throw element.refusal("has no value");
      }
      values.add(value);
    }
    return values;
  }

  private NumberNotation numberNotation() {
    if (".".equals(groupMark)) {
      return NumberNotation.COMMA;
    }
    return ",".equals(decimalMark)
        ? NumberNotation.LONE_COMMA
        : ",".equals(groupMark) ? NumberNotation.POINT : NumberNotation.PLAIN;
  }

  private void readLimits(JsonValue constraints) {
    List<String> keys = CONSTRAINTS.stream().map(Problem.Rule::key).toList();
    for (String key : constraints.members().keySet()) {
      JsonValue value = constraints.get(key);
      if (value == null) {
        continue;
      }
      if (!keys.contains(key)) {
        throw value.refusal(
            "is no rule that Linewise checks; "
                + Texts.didYouMean(key, keys)
                + "The rules are "
                + String.join(", ", keys));
      }
      Problem.Rule rule = CONSTRAINTS.get(keys.indexOf(key));
      if (!type.takes(rule)) {
        throw value.refusal(
            "is no rule for the type " + type.key() + "; remove it, or change the field's type");
      }
      if (rule != Problem.Rule.REQUIRED && rule != Problem.Rule.UNIQUE) {
        limits.put(rule, value);
      }
    }
  }

  private void checkSpellings(JsonValue json) {
    if (type.isNumeric() && decimalMark != null && !decimalMark.matches("[.,]")) {
      throw requireNonNull(json.get("decimalChar")).refusal("must be a point or a comma");
    }
    String mark = decimalMark == null && type == FieldType.NUMBER ? "." : decimalMark;
    if (type.isNumeric()
        && groupMark != null
        && (groupMark.equals(mark) || groupMark.matches("(?s).*[-+\\d].*"))) {
      throw requireNonNull(json.get("groupChar"))
          .refusal(
              "must be no digit, no sign and not the decimalChar, which is a point unless it is given");
    }
    if (type == FieldType.BOOLEAN && !Collections.disjoint(truths.yes(), truths.no())) {
      throw json.refusal("has a text in both trueValues and falseValues; give both lists");
    }
  }

  private static FieldType typeOf(JsonValue field) {
    JsonValue given = field.get("type");
    if (given == null) {
      return FieldType.ANY;
    }
    List<String> keys = Arrays.stream(FieldType.values()).map(FieldType::key).toList();
    if (!keys.contains(given.asString())) {
      throw given.refusal(
          "is "
              + Texts.quoted(given.text())
              + ", which is no type that Linewise checks; "
              + Texts.didYouMean(given.text(), keys)
              + "The types are "
              + String.join(", ", keys));
    }
    return FieldType.valueOf(given.text().toUpperCase(Locale.ROOT));
  }

  private static @Nullable String formatOf(JsonValue field, FieldType type) {
    JsonValue given = field.get("format");
    if (given == null) {
      return null;
    }
    // Early versions of the standard put this before a pattern.
    String format = given.asString().replaceFirst("^fmt:", "");
    if (format.isEmpty() || format.equals(DeclaredTimes.DEFAULT)) {
      return DeclaredTimes.DEFAULT;
    }
    String problem =
        type.unit != null
            ? new DeclaredTimes(type.unit, format).problem()
            : type == FieldType.STRING && TextCells.FORMATS.containsKey(format)
                ? null
                : "is no format that Linewise checks for the type " + type.key() + "; remove it";
    if (problem != null) {
      throw given.refusal(Texts.quoted(format) + " " + problem);
    }
    return format;
  }

  private static List<String> strings(JsonValue owner, String name, List<String> otherwise) {
    JsonValue list = owner.get(name);
    return list == null ? otherwise : unlabelled(list).stream().map(JsonValue::asString).toList();
  }
}
