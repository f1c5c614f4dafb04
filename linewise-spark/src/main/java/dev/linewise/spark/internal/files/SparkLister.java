package dev.linewise.spark.internal.files;

import static java.util.stream.Collectors.joining;

import dev.linewise.DataException;
import dev.linewise.ReadOptions;
import dev.linewise.hadoop.internal.HadoopSettings;
import dev.linewise.hadoop.internal.HadoopStorage;
import dev.linewise.internal.format.json.JsonStrings;
import dev.linewise.internal.io.DataFile;
import dev.linewise.internal.io.storage.Storage;
import dev.linewise.internal.problem.OptionSyntax;
import dev.linewise.internal.query.input.InputFile;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Predicate;
import org.apache.hadoop.fs.FileStatus;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.execution.datasources.v2.FileTable;
import org.apache.spark.sql.execution.datasources.v2.text.TextDataSourceV2;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.util.CaseInsensitiveStringMap;

/** Lists the files of a ported job with Spark's own index, so that it reads the same ones. */
final class SparkLister {
  private SparkLister() {}

  /** {@code reading} gives the options of the files, once the folder columns are known. */
  static Listing list(
      Sources sources,
      StructType schema,
      Predicate<Arrival> wanted,
      Function<StructType, ReadOptions> reading) {
    Map<String, String> options = new HashMap<>(sources.hadoopSettings());
    options.putAll(sources.fileOptions().values());
    options.put(
        "paths", sources.paths().stream().map(JsonStrings::quoted).collect(joining(",", "[", "]")));
    var index =
        sources
            .kept()
            .get(
                options,
                sources.fileOptions().zone(sources.session()),
                () ->
                    ((FileTable)
                            new TextDataSourceV2()
                                .getTable(new CaseInsensitiveStringMap(options), schema))
                        .fileIndex());
    StructType folderColumns = index.partitionSchema();
    HadoopStorage storage = new HadoopStorage(sources.hadoop());
    ReadOptions read =
        ReadOptions.of(
            HadoopSettings.withLocations(
                new TreeMap<>(reading.apply(folderColumns).toMap()), storage));
    IgnoredFiles ignored = sources.fileOptions().ignored(sources.session());
    Map<FileStatus, InternalRow> found =
        new TreeMap<>(
            Comparator.comparing(status -> status.getPath().toString(), Storage.PATH_ORDER));
    FileIndexes.forEach(
        index,
        (status, values) -> {
          if (wanted.test(Arrival.of(status))) {
            found.put(status, values);
          }
        });
    List<ListedFile> files = new ArrayList<>();
    found.forEach(
        (status, values) -> {
          try {
            for (DataFile file : ignored.contents(storage.file(status), storage)) {
              files.add(
                  new ListedFile(
                      new InputFile(file, storage, null, read, OptionSyntax.SPARK),
                      values,
                      () -> status,
                      Arrival.of(status)));
            }
          } catch (IOException e) {
            ignored.pass(new DataException(status.getPath().toString(), e));
          }
        });
    return new Listing(files, folderColumns, List.of(folderColumns.fields()));
  }
}
