package dev.linewise.spark.internal.table;

import static java.util.Objects.requireNonNull;

import dev.linewise.Option;
import dev.linewise.ReadOptions;
import dev.linewise.UsageException;
import dev.linewise.hadoop.internal.HadoopStorage;
import dev.linewise.internal.column.FieldNames;
import dev.linewise.internal.column.inference.Evidence;
import dev.linewise.internal.column.inference.InferenceRules;
import dev.linewise.internal.column.inference.TypeResolver;
import dev.linewise.internal.column.value.Type;
import dev.linewise.internal.exec.plan.Parallel;
import dev.linewise.internal.format.Fields;
import dev.linewise.internal.op.Inference;
import dev.linewise.internal.problem.OptionSyntax;
import dev.linewise.internal.problem.Problem;
import dev.linewise.internal.query.Binder;
import dev.linewise.internal.query.FieldSource;
import dev.linewise.internal.query.contract.Contract;
import dev.linewise.internal.query.contract.ContractFile;
import dev.linewise.internal.query.input.InputFile;
import dev.linewise.spark.internal.files.Listing;
import dev.linewise.spark.internal.files.Sources;
import dev.linewise.spark.internal.scan.Cluster;
import dev.linewise.spark.internal.scan.TableColumn;
import dev.linewise.spark.internal.value.Types;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** Finds every field of every file: from its header, or else by a job that reads all records. */
public final class SchemaFinder {
  private SchemaFinder() {}

  /**
   * The positions, then every flat field: as a string, unless its contract or its format gives it a
   * type.
   */
  public static StructType find(Sources sources, List<InputFile> files) {
    List<Fields> headers = Parallel.mapFiles(files, Listing.THREADS, InputFile::fields);
    Map<InputFile, Collection<String>> fields = new LinkedHashMap<>();
    List<InputFile> headless = new ArrayList<>();
    for (int i = 0; i < files.size(); i++) {
      InputFile file = files.get(i);
      Set<String> names = new LinkedHashSet<>(file.declaredTypes().keySet());
      headers.get(i).names().stream()
          .filter(name -> !isMapped(name, file, names))
          .forEach(names::add);
      fields.put(file, names);
      if (headers.get(i).arePerRecord() && file.contract() == null) {
        headless.add(file);
      }
    }
    if (!headless.isEmpty()) {
      Cluster cluster = new Cluster(sources.session(), sources.hadoop(), headless);
      fields.putAll(
          cluster.infer(headless, Inference.of(InferenceRules.Own.NAMES)).flatFieldsOf(headless));
    }
    return withFormatTypes(union(fields), files);
  }

  /** The columns of a table that has no file yet; null unless one contract gives them. */
  static @Nullable StructType ofContract(Sources sources) {
    String given = sources.options().get(Option.CONTRACT.key());
    Contract contract =
        given == null
            ? null
            : new ContractFile(given, new HadoopStorage(sources.hadoop())).onlySchema();
    if (contract == null) {
      return null;
    }
    Map<String, Type> types = new LinkedHashMap<>();
    contract.fields().forEach(field -> types.putIfAbsent(field.name(), field.type().columnType()));
    StructField[] columns = Columns.union(List.of(List.copyOf(types.keySet())), Set.of()).fields();
    int next = Columns.POSITIONS.size();
    for (Type type : types.values()) {
      columns[next] =
          new StructField(
              columns[next].name(), Types.toSpark(type), true, columns[next].metadata());
      next++;
    }
    return new StructType(columns);
  }

  /**
   * For {@code infer-schema}: the positions, then each field at the top of a record, with its type.
   */
  static StructType findTyped(Sources sources, List<InputFile> files) {
    TypeResolver resolver = new TypeResolver();
    Map<InputFile, Collection<String>> names = new LinkedHashMap<>();
    Map<String, Evidence> fields = new LinkedHashMap<>();
    sample(sources, files, InferenceRules.Own.TYPES)
        .forEach(
            (file, found) -> {
              Map<String, Evidence> own = resolver.fieldsOf(found.evidence());
              if (FieldNames.TEXT.equals(file.fields().defaultValue())) {
                own.remove(FieldNames.TEXT);
              }
              names.put(file, own.keySet());
              own.forEach((name, field) -> fields.merge(name, field, Evidence::merge));
              Inference.checkCount(fields.size(), file);
            });
    StructType untyped = union(names);
    Map<String, List<String>> spellings =
        fields.keySet().stream().collect(Collectors.groupingBy(FieldNames::folded));
    StructField[] columns = untyped.fields().clone();
    List<TableColumn> sourced = Columns.fields(untyped);
    for (int i = Columns.POSITIONS.size(); i < columns.length; i++) {
      TableColumn field = sourced.get(i);
      String source = field.source();
      source = fields.containsKey(source) ? source : source.replaceFirst("\\[1]$", "");
      Evidence evidence = new Evidence(InferenceRules.Own.TYPES);
      for (String name : spellings.getOrDefault(FieldNames.folded(source), List.of())) {
        if (!field.exact() || name.equals(source)) {
          evidence.merge(requireNonNull(fields.get(name)));
        }
      }
      DataType type = Types.toSpark(requireNonNull(resolver.typeOf(source, evidence)));
      columns[i] = new StructField(columns[i].name(), type, true, columns[i].metadata());
    }
    Problem doubt = resolver.doubt();
    if (doubt != null) {
      throw new UsageException(doubt.worded(OptionSyntax.SPARK));
    }
    return withFormatTypes(new StructType(columns), files);
  }

  /**
   * Gives a column the type that its field has in the contract or the format of every file with
   * such a field.
   */
  private static StructType withFormatTypes(StructType schema, List<InputFile> files) {
    StructField[] columns = schema.fields().clone();
    if (files.stream().noneMatch(file -> file.fields().hasTypes() || file.contract() != null)) {
      return schema;
    }
    List<TableColumn> sourced = Columns.fields(schema);
    Map<InputFile, Map<String, Type>> declared = new LinkedHashMap<>();
    files.forEach(file -> declared.put(file, file.declaredTypes()));
    for (int i = Columns.POSITIONS.size(); i < columns.length; i++) {
      Set<@Nullable Type> types = new HashSet<>();
      for (Map.Entry<InputFile, Map<String, Type>> entry : declared.entrySet()) {
        InputFile file = entry.getKey();
        Type byContract = entry.getValue().get(sourced.get(i).source());
        if (byContract != null) {
          types.add(byContract);
        } else if (Binder.find(file, sourced.get(i).refIn(file)) instanceof FieldSource.Own own
            && !(file.contract() != null && file.fields().arePerRecord())) {
          types.add(file.fields().typeOf(own.name()));
        }
      }
      Type type = types.size() == 1 ? types.iterator().next() : null;
      if (type != null) {
        columns[i] =
            new StructField(columns[i].name(), Types.toSpark(type), true, columns[i].metadata());
      }
    }
    return new StructType(columns);
  }

  /** What the share of records that {@code samplingRatio} asks for shows of each file. */
  static Map<InputFile, Inference.OfFile> sample(
      Sources sources, List<InputFile> files, InferenceRules rules) {
    Inference inference =
        new Inference(rules, sources.fileOptions().samplingRatio(), Long.MAX_VALUE);
    return new Cluster(sources.session(), sources.hadoop(), files)
        .infer(files, inference)
        .of(files);
  }

  private static StructType union(Map<InputFile, Collection<String>> fields) {
    List<List<String>> sets = new ArrayList<>();
    Set<String> asWritten = new HashSet<>();
    fields.forEach(
        (file, names) -> {
          sets.add(mapped(names, file.options()));
          if (file.fields().arePerRecord()) {
            asWritten.addAll(sets.get(sets.size() - 1));
          }
        });
    return Columns.union(sets, asWritten);
  }

  /** Whether {@code field.NAME} makes a column one of the fields that a contract has declared. */
  private static boolean isMapped(String column, InputFile file, Set<String> declared) {
    return file.contract() != null
        && file.options().mappedFields().stream()
            .anyMatch(
                name -> declared.contains(name) && file.options().sourceOf(name).equals(column));
  }

  /** What {@code field.NAME} points at goes by that name. */
  private static List<String> mapped(Collection<String> fields, ReadOptions options) {
    List<String> names = new ArrayList<>(fields);
    List<String> added = new ArrayList<>();
    List<String> original = List.copyOf(fields);
    for (String name : options.mappedFields()) {
      if (FieldNames.BUILT_IN.contains(name)) {
        continue;
      }
      int index = FieldNames.indexOf(original, options.sourceOf(name));
      if (index >= 0 && names.get(index).equals(original.get(index))) {
        names.set(index, name);
      } else {
        added.add(name);
      }
    }
    names.addAll(added);
    return names.stream().distinct().toList();
  }
}
