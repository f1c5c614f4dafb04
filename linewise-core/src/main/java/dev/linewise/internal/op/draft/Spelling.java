package dev.linewise.internal.op.draft;

import dev.linewise.internal.format.json.JsonStrings;
import dev.linewise.internal.query.contract.ContractField;
import dev.linewise.internal.query.contract.FieldType;
import java.util.ArrayList;
import java.util.List;

/**
 * A type in one of its notations, which a drafted field may get.
 *
 * @param properties what says so in a contract
 */
record Spelling(String properties, ContractField field) {
  /** The first that fits all values of a field is chosen. */
  static final List<Spelling> ALL = all();

  boolean is(FieldType type) {
    return field.type() == type;
  }

  boolean isNumeric() {
    return is(FieldType.INTEGER) || is(FieldType.NUMBER);
  }

  boolean hasDecimalComma() {
    return properties.contains("decimalChar");
  }

  /** Whether the same texts could fit both, and mean other values. */
  boolean rivals(Spelling other) {
    if (is(FieldType.NUMBER) && other.is(FieldType.NUMBER)) {
      return hasDecimalComma() != other.hasDecimalComma();
    }
    return properties.contains("%d/%m") && other.properties.contains("%m/%d");
  }

  private static List<Spelling> all() {
    List<Spelling> all = new ArrayList<>();
    add(all, "date");
    add(all, "integer");
    add(all, "number");
    add(all, "number", "groupChar", ",");
    add(all, "number", "groupChar", "'");
    add(all, "number", "decimalChar", ",");
    add(all, "number", "decimalChar", ",", "groupChar", ".");
    add(all, "boolean");
    add(all, "datetime");
    add(all, "date", "format", "any");
    add(all, "datetime", "format", "any");
    add(all, "time");
    for (String date : List.of("%d/%m/%Y", "%m/%d/%Y", "%d.%m.%Y", "%Y/%m/%d")) {
      add(all, "date", "format", date);
      add(all, "datetime", "format", date + " %H:%M");
      add(all, "datetime", "format", date + " %H:%M:%S");
    }
    for (String type : List.of("object", "array", "string", "any")) {
      add(all, type);
    }
    return List.copyOf(all);
  }

  private static void add(List<Spelling> all, String type, String... namesAndValues) {
    StringBuilder json = new StringBuilder("\"type\": " + JsonStrings.quoted(type));
    for (int i = 0; i < namesAndValues.length; i += 2) {
      json.append(", \"")
          .append(namesAndValues[i])
          .append("\": ")
          .append(JsonStrings.quoted(namesAndValues[i + 1]));
    }
    all.add(new Spelling(json.toString(), ContractField.of("{\"name\": \"\", " + json + "}")));
  }
}
