package dev.linewise.internal.query.contract;

import static java.util.Objects.requireNonNull;

import dev.linewise.Option;
import dev.linewise.ReadOptions;
import dev.linewise.internal.column.Column;
import dev.linewise.internal.column.FieldNames;
import dev.linewise.internal.column.time.DeclaredTimes;
import dev.linewise.internal.column.value.ConversionPolicy;
import dev.linewise.internal.column.value.Notation;
import dev.linewise.internal.format.Fields;
import dev.linewise.internal.format.Format;
import dev.linewise.internal.format.csv.ColumnNames;
import dev.linewise.internal.problem.Problem;
import dev.linewise.internal.problem.Texts;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;
import org.jspecify.annotations.Nullable;

/** A Table Schema: the fields of a file, their rules, and its keys. Immutable. */
public final class Contract {
  /** Every file of a read has the same text, so it is parsed once in each process. */
  private static final Map<String, Contract> PARSED =
      Collections.synchronizedMap(new WeakHashMap<>());

  /**
   * Fields whose values no two records may share.
   *
   * @param fields their indexes
   * @param name their names, with commas between
   */
  public record Key(Problem.Rule rule, List<Integer> fields, String name) {}

  private final List<ContractField> fields = new ArrayList<>();
  private final List<String> names = new ArrayList<>();
  private final List<String> columnNames;
  private final List<Key> keys = new ArrayList<>();
  private final HeaderMatch match;

  /** Throws {@link UsageException} for what is malformed, and for what would not be checked. */
  Contract(JsonValue schema) {
    JsonValue list = schema.get("fields");
    if (list == null || list.elements().isEmpty()) {
      throw schema.refusal("has no fields; give a Table Schema or a Data Package");
    }
    refuseUnchecked(schema);
    list.elements().forEach(field -> names.add(ContractField.nameOf(field)));
    columnNames = ColumnNames.distinct(names);
    JsonValue primary = schema.get(Problem.Rule.PRIMARY_KEY.key());
    List<Integer> primaryFields = primary == null ? List.of() : indexesOf(primary);
    List<String> missing = ContractField.missingValues(schema, List.of(""));
    for (JsonValue json : list.elements()) {
      int index = fields.size();
      fields.add(new ContractField(json, missing, primaryFields.contains(index)));
      addKey(Problem.Rule.UNIQUE, fields.get(index).unique ? List.of(index) : List.of());
    }
    addKey(Problem.Rule.PRIMARY_KEY, primaryFields);
    JsonValue others = schema.get(Problem.Rule.UNIQUE_KEYS.key());
    for (JsonValue key : others == null ? List.<JsonValue>of() : others.elements()) {
      addKey(Problem.Rule.UNIQUE_KEYS, indexesOf(key));
    }
    match = HeaderMatch.of(schema.get(Problem.Rule.FIELDS_MATCH.key()));
  }

  /**
   * The contract of a file's options, in which {@link ContractFile} has put it; null if there is
   * none.
   */
  public static @Nullable Contract of(ReadOptions options) {
    String text = options.text(Option.CONTRACT);
    return text == null
        ? null
        : PARSED.computeIfAbsent(text, json -> new Contract(ContractFile.inline(json)));
  }

  public List<ContractField> fields() {
    return fields;
  }

  public List<Key> keys() {
    return keys;
  }

  /** The name that asks for one of its fields in a file. */
  public String nameIn(Fields ofFile, int field) {
    return ofFile.arePerRecord() ? FieldNames.ownField(names.get(field)) : columnNames.get(field);
  }

  /** The options, with what it settles about a table's top where they do not say otherwise. */
  public ReadOptions settle(ReadOptions options, Format format) {
    if (!format.options().contains(Option.HEADER)) {
      return options;
    }
    if (options.isTrue(Option.HEADER)) {
      return options.withHeader(true);
    }
    boolean namesColumns =
        !options.isSet(Option.COLUMNS)
            && columnNames.stream().noneMatch(name -> name.contains(","));
    return namesColumns ? options.with(Option.COLUMNS, String.join(",", columnNames)) : options;
  }

  /** Whether it reads dates that have no year. */
  public boolean lacksYears(ReadOptions options) {
    for (ContractField field : fields) {
      DeclaredTimes times = field.times(options);
      if (times != null && times.lacksYear()) {
        return true;
      }
    }
    return false;
  }

  /** All that is wrong with the fields which a file's records all have. */
  public List<Problem> problemsOf(Fields ofFile, ReadOptions options, Format format) {
    if (ofFile.arePerRecord()) {
      return List.of();
    }
    List<String> expected = columnNames.stream().map(options::sourceOf).toList();
    // Where the format or a pattern gives the fields, the sender has no say in their order and
    // number.
    boolean isTable = format.options().contains(Option.HEADER);
    return (isTable ? match : match.allowingOthers()).problems(fields, expected, ofFile.names());
  }

  /**
   * Throws {@link UsageException} if a rule has a value that its field cannot have under these
   * options.
   */
  void checkLimits(ReadOptions options) {
    for (ContractField field : fields) {
      new FieldCheck(
          field,
          new Column(),
          field.conversion(
              Notation.of(options), options, ZoneOffset.UTC, ConversionPolicy.Exact.RULES));
    }
  }

  private void addKey(Problem.Rule rule, List<Integer> indexes) {
    if (!indexes.isEmpty()) {
      keys.add(new Key(rule, indexes, String.join(",", indexes.stream().map(names::get).toList())));
    }
  }

  private List<Integer> indexesOf(JsonValue key) {
    List<Integer> indexes = new ArrayList<>();
    for (JsonValue name : key.oneOrMany()) {
      if (!names.contains(name.asString())) {
        throw name.refusal(
            "is "
                + Texts.quoted(name.text())
                + ", which is none of the fields "
                + Texts.listed(names));
      }
      indexes.add(names.indexOf(name.text()));
    }
    return indexes;
  }

  private static void refuseUnchecked(JsonValue schema) {
    JsonValue foreign = schema.get("foreignKeys");
    if (foreign != null && !foreign.oneOrMany().isEmpty()) {
      throw foreign.refusal(
          "is a rule that Linewise does not check; remove it from a copy of the contract to check the rest");
    }
    if (!schema.flag("uniqueNulls", true)) {
      throw requireNonNull(schema.get("uniqueNulls"))
          .refusal(
              "cannot be false, as a missing value is never a repeat; make the field required");
    }
  }
}
