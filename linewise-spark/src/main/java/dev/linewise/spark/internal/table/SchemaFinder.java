package dev.linewise.spark.internal.table;

import static java.util.Objects.requireNonNull;

import dev.linewise.ReadOptions;
import dev.linewise.internal.bytes.Wire;
import dev.linewise.internal.column.FieldNames;
import dev.linewise.internal.exec.plan.Parallel;
import dev.linewise.internal.exec.plan.SplitDetail;
import dev.linewise.internal.exec.split.Split;
import dev.linewise.internal.exec.split.SplitReader;
import dev.linewise.internal.format.FieldFinder;
import dev.linewise.internal.format.Fields;
import dev.linewise.internal.io.storage.Storage;
import dev.linewise.internal.op.Inference;
import dev.linewise.internal.query.Query;
import dev.linewise.internal.query.Rows;
import dev.linewise.internal.query.input.InputFile;
import dev.linewise.spark.internal.files.Listing;
import dev.linewise.spark.internal.files.Sources;
import dev.linewise.spark.internal.scan.Cluster;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.spark.sql.types.StructType;

/** Finds every field of every file: from its header, or else by a job that reads all records. */
public final class SchemaFinder {
  private SchemaFinder() {}

  public static StructType find(Sources sources, List<InputFile> files) {
    List<Fields> headers = Parallel.mapFiles(files, Listing.THREADS, InputFile::fields);
    Map<InputFile, Set<String>> fields = new LinkedHashMap<>();
    List<InputFile> headless = new ArrayList<>();
    for (int i = 0; i < files.size(); i++) {
      fields.put(files.get(i), new LinkedHashSet<>(headers.get(i).names()));
      if (headers.get(i).arePerRecord()) {
        headless.add(files.get(i));
      }
    }
    if (!headless.isEmpty()) {
      Cluster cluster = new Cluster(sources.session(), sources.hadoop(), headless);
      List<Split> splits = cluster.splits(headless, file -> SplitDetail.RECORDS);
      List<byte[]> found = cluster.run(splits, "linewise schema", SchemaFinder::fieldsOfSplit);
      Set<String> all = new LinkedHashSet<>();
      for (int i = 0; i < splits.size(); i++) {
        InputFile file = splits.get(i).file();
        List<String> names = new Wire.Reader(found.get(i)).texts();
        requireNonNull(fields.get(file)).addAll(names);
        all.addAll(names);
        Inference.checkCount(all.size(), file.name());
      }
      // A path that repeats in one file has the same columns in all.
      all.removeIf(name -> !name.startsWith(FieldFinder.REPEATS));
      for (InputFile file : headless) {
        Set<String> names = requireNonNull(fields.get(file));
        names.addAll(all);
        fields.put(file, new LinkedHashSet<>(FieldFinder.fields(names)));
      }
    }
    return union(fields);
  }

  /** The positions, then the fields of all files, as strings. */
  static StructType union(Map<InputFile, Set<String>> fields) {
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

  /** Records that are skipped here are counted by the query that reads them. */
  private static byte[] fieldsOfSplit(byte[] bytes, Storage storage) {
    Split split = Split.fromBytes(bytes, storage);
    InputFile file = split.file();
    FieldFinder finder = file.syntax().fieldFinder();
    Set<String> names = new LinkedHashSet<>();
    try (SplitReader reader = new SplitReader(split, Query.of(List.of()), bad -> {})) {
      for (Rows rows = reader.next(); rows != null; rows = reader.next()) {
        finder.find(rows.batch(), names);
        Inference.checkCount(names.size(), file.name());
      }
    }
    return new Wire.Writer().texts(names).toBytes();
  }
}
