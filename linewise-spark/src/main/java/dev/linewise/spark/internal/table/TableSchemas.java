package dev.linewise.spark.internal.table;

import dev.linewise.DataException;
import dev.linewise.Option;
import dev.linewise.UsageException;
import dev.linewise.internal.column.FieldNames;
import dev.linewise.internal.problem.Texts;
import dev.linewise.internal.query.input.InputFile;
import dev.linewise.spark.internal.files.Listing;
import dev.linewise.spark.internal.files.Sources;
import dev.linewise.spark.internal.port.Port;
import java.util.List;
import org.apache.spark.sql.types.StructType;

/** The columns of a table: those of its files, and then those of its folders. */
final class TableSchemas {
  /**
   * A table that was given no schema.
   *
   * @param ofFiles the columns that its files hold
   */
  record Inferred(StructType ofFiles, StructType schema) {}

  private TableSchemas() {}

  static Inferred infer(Sources sources) {
    Listing listing = sources.list(new StructType());
    StructType ofFiles =
        sources
            .fileOptions()
            .ignored(sources.session())
            .without(listing.inputs(), files -> columns(sources, files));
    StructType declared = listing.files().isEmpty() ? SchemaFinder.ofContract(sources) : null;
    ofFiles = declared != null ? declared : ofFiles;
    if (listing.files().isEmpty()
        && declared == null
        && (sources.port() == null || ofFiles.isEmpty())) {
      throw new UsageException(
          "no file is in "
              + Texts.listed(sources.allPaths())
              + " to take the columns from; check the path, or give a schema");
    }
    if (sources.port() != null) {
      return new Inferred(ofFiles, listing.addTo(listing.withFolderTypes(ofFiles)).asNullable());
    }
    StructType schema = listing.addTo(ofFiles);
    return new Inferred(
        ofFiles, keeps(sources) ? schema.add(Columns.position(FieldNames.ERROR)) : schema);
  }

  /** The columns of a table that was given a schema. */
  static StructType complete(Sources sources, StructType given) {
    Port port = sources.port();
    if (port != null) {
      Listing listing = sources.list(given);
      return listing.addTo(port.data(given, listing.folderColumns())).asNullable();
    }
    try {
      return sources.list(given).addTo(given);
    } catch (DataException e) {
      // The files may come later. If they do not, the query says so.
      return given;
    }
  }

  /** What Spark is told. A bad record that is kept has no values, even in a NOT NULL column. */
  static StructType shown(Sources sources, StructType declared) {
    return keeps(sources) ? declared.asNullable() : declared;
  }

  /** Whether the columns of a table that was given no schema are found in its files. */
  static boolean dependOnFiles(Sources sources) {
    Port port = sources.port();
    return port != null
        ? !port.format().hasFixedColumns()
        : sources.options().keySet().stream()
            .noneMatch(key -> key.matches("(input\\.[^.]+\\.)?" + Option.CONTRACT.key()));
  }

  private static StructType columns(Sources sources, List<InputFile> files) {
    Port port = sources.port();
    if (port != null) {
      return port.format().infer(new FileSample(sources, files));
    }
    return sources.fileOptions().infersTypes()
            && files.stream().anyMatch(file -> file.contract() == null)
        ? SchemaFinder.findTyped(sources, files)
        : SchemaFinder.find(sources, files);
  }

  private static boolean keeps(Sources sources) {
    return sources.options().entrySet().stream()
        .anyMatch(
            option ->
                option.getKey().matches("(input\\.[^.]+\\.)?on-error")
                    && option.getValue().strip().equalsIgnoreCase("keep"));
  }
}
