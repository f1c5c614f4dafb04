package dev.linewise.spark.internal.table;

import static java.util.Objects.requireNonNull;

import dev.linewise.UsageException;
import dev.linewise.internal.column.FieldNames;
import dev.linewise.internal.column.inference.Evidence;
import dev.linewise.internal.column.inference.TypeResolver;
import dev.linewise.internal.column.value.Typing;
import dev.linewise.internal.exec.plan.SplitDetail;
import dev.linewise.internal.exec.split.Split;
import dev.linewise.internal.op.Inference;
import dev.linewise.internal.query.input.InputFile;
import dev.linewise.spark.internal.files.Sources;
import dev.linewise.spark.internal.scan.Cluster;
import dev.linewise.spark.internal.scan.TableColumn;
import dev.linewise.spark.internal.value.Types;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** Infers the columns of files with their types and nesting, by a job that reads the records. */
public final class TypeFinder {
  /**
   * What one of Spark's own readers would infer.
   *
   * @param doubt why that reader might infer something else; null if it would not
   * @param badRecords how many records were skipped or kept as bad, and so told nothing
   */
  public record Found(StructType schema, @Nullable String doubt, long badRecords) {}

  private TypeFinder() {}

  /** A table's columns are taken by position, and are called {@code _c0}, {@code _c1} and so on. */
  public static Found asSpark(Sources sources, List<InputFile> files, Inference inference) {
    Evidence all = new Evidence();
    gather(sources, files, inference)
        .forEach(
            (file, evidence) -> {
              if (!file.fields().arePerRecord()) {
                List<Evidence> columns = List.copyOf(evidence.members().values());
                evidence.members().clear();
                columns.forEach(
                    one -> evidence.members().put("_c" + evidence.members().size(), one));
              }
              all.merge(evidence);
              Inference.checkCount(all.members().size(), file.name());
            });
    TypeResolver resolver = new TypeResolver(inference.typing());
    StructType schema = Types.toSpark(resolver.schemaOf(all));
    return new Found(schema, resolver.doubt(), all.badRecords());
  }

  /** For {@code infer-schema}: the positions, then each field at the top of a record. */
  static StructType find(Sources sources, List<InputFile> files) {
    Inference inference =
        new Inference(Typing.EXACT, sources.fileOptions().samplingRatio(), Long.MAX_VALUE, "");
    TypeResolver resolver = new TypeResolver(Typing.EXACT);
    Map<InputFile, Set<String>> names = new LinkedHashMap<>();
    Map<String, Evidence> fields = new LinkedHashMap<>();
    gather(sources, files, inference)
        .forEach(
            (file, evidence) -> {
              Map<String, Evidence> own = resolver.fieldsOf(evidence);
              if (FieldNames.TEXT.equals(file.fields().defaultValue())) {
                own.remove(FieldNames.TEXT);
              }
              names.put(file, own.keySet());
              own.forEach((name, field) -> fields.merge(name, field, Evidence::joined));
              Inference.checkCount(fields.size(), file.name());
            });
    StructType untyped = SchemaFinder.union(names);
    Map<String, List<String>> spellings =
        fields.keySet().stream().collect(Collectors.groupingBy(FieldNames::folded));
    StructField[] columns = untyped.fields().clone();
    List<TableColumn> sourced = Columns.fields(untyped);
    for (int i = Columns.POSITIONS.size(); i < columns.length; i++) {
      TableColumn field = sourced.get(i);
      String source = field.source();
      source = fields.containsKey(source) ? source : source.replaceFirst("\\[1]$", "");
      Evidence evidence = new Evidence();
      for (String name : spellings.getOrDefault(FieldNames.folded(source), List.of())) {
        if (!field.exact() || name.equals(source)) {
          evidence.merge(requireNonNull(fields.get(name)));
        }
      }
      DataType type = Types.toSpark(requireNonNull(resolver.typeOf(source, evidence)));
      columns[i] = new StructField(columns[i].name(), type, true, columns[i].metadata());
    }
    if (resolver.doubt() != null) {
      throw new UsageException(resolver.doubt());
    }
    return new StructType(columns);
  }

  private static Map<InputFile, Evidence> gather(
      Sources sources, List<InputFile> files, Inference inference) {
    Cluster cluster = new Cluster(sources.session(), sources.hadoop(), files);
    List<Split> splits = cluster.splits(files, file -> SplitDetail.RECORDS);
    List<byte[]> found =
        cluster.run(
            splits,
            "linewise schema",
            (split, storage) -> inference.read(Split.fromBytes(split, storage)).toBytes());
    Map<InputFile, Evidence> byFile = new LinkedHashMap<>();
    for (int i = 0; i < splits.size(); i++) {
      byFile.merge(splits.get(i).file(), Evidence.fromBytes(found.get(i)), Evidence::joined);
    }
    return byFile;
  }
}
