package dev.linewise.spark.internal.files;

import dev.linewise.hadoop.internal.HadoopStorage;
import dev.linewise.internal.io.DataFile;
import dev.linewise.internal.query.input.InputFile;
import java.util.function.Supplier;
import org.apache.hadoop.fs.FileStatus;
import org.apache.spark.sql.catalyst.InternalRow;

/**
 * A file of a table.
 *
 * @param folderValues its values of the {@link Listing#folderColumns}
 * @param status asked for only by queries that need the file's time
 */
public record ListedFile(
    InputFile input, InternalRow folderValues, Supplier<FileStatus> status, Arrival arrival) {

  /** The file as Spark names it in {@code input_file_name()}. */
  public static String uri(DataFile file) {
    String uri = HadoopStorage.pathOf(file).toUri().toString();
    return uri.replaceFirst("^file:/(?!/)", "file:///");
  }
}
