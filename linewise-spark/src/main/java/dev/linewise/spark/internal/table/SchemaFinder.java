package dev.linewise.spark.internal.table;

import static java.util.Objects.requireNonNull;

import dev.linewise.DataException;
import dev.linewise.ReadOptions;
import dev.linewise.internal.bytes.Wire;
import dev.linewise.internal.format.FieldFinder;
import dev.linewise.internal.format.FieldNames;
import dev.linewise.internal.input.InputFile;
import dev.linewise.internal.plan.Need;
import dev.linewise.internal.plan.Parallel;
import dev.linewise.internal.read.Rows;
import dev.linewise.internal.read.Selection;
import dev.linewise.internal.read.Split;
import dev.linewise.internal.read.SplitReader;
import dev.linewise.internal.storage.Storage;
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
import java.util.Optional;
import java.util.Set;
import org.apache.spark.sql.types.StructType;

/** Finds every field of every file: from its header, or else by a job that reads all records. */
public final class SchemaFinder {
  private static final int MOST_FIELDS = 10_000;

  private SchemaFinder() {}

  public static StructType find(Sources sources, List<InputFile> files) {
    List<Optional<List<String>>> headers =
        Parallel.map(files, Listing.THREADS, file -> Optional.ofNullable(file.fixedFields()));
    Map<InputFile, Set<String>> fields = new LinkedHashMap<>();
    List<InputFile> headless = new ArrayList<>();
    for (int i = 0; i < files.size(); i++) {
      fields.put(files.get(i), new LinkedHashSet<>(headers.get(i).orElse(List.of())));
      if (headers.get(i).isEmpty()) {
        headless.add(files.get(i));
      }
    }
    if (!headless.isEmpty()) {
      Cluster cluster = new Cluster(sources.session(), sources.hadoop(), headless);
      List<Split> splits = cluster.splits(headless, file -> Need.RECORDS);
      List<byte[]> found = cluster.run(splits, "linewise schema", SchemaFinder::fieldsOfSplit);
      Set<String> all = new LinkedHashSet<>();
      for (int i = 0; i < splits.size(); i++) {
        InputFile file = splits.get(i).file();
        List<String> names = new Wire.Reader(found.get(i)).texts();
        requireNonNull(fields.get(file)).addAll(names);
        all.addAll(names);
        checkCount(all, file);
      }
    }
    List<List<String>> sets = new ArrayList<>();
    fields.forEach((file, names) -> sets.add(mapped(names, file.options())));
    Set<String> asWritten = new HashSet<>();
    for (int i = 0; i < files.size(); i++) {
      if (headers.get(i).isEmpty()) {
        asWritten.addAll(sets.get(i));
      }
    }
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
  private static byte[] fieldsOfSplit(byte[] bytes, Storage store) {
    Split split = Split.fromBytes(bytes, store);
    InputFile file = split.file();
    FieldFinder finder = file.syntax().fieldFinder();
    Set<String> names = new LinkedHashSet<>();
    try (SplitReader reader = new SplitReader(split, Selection.of(List.of()), bad -> {})) {
      for (Rows rows = reader.next(); rows != null; rows = reader.next()) {
        finder.find(rows.batch(), names);
        checkCount(names, file);
      }
    }
    return new Wire.Writer().texts(names).toBytes();
  }

  private static void checkCount(Set<String> names, InputFile file) {
    if (names.size() > MOST_FIELDS) {
      throw new DataException(
          file.name(),
          0,
          "the records have more than " + MOST_FIELDS + " different fields; give a schema");
    }
  }
}
