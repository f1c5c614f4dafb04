package dev.linewise.spark.internal.files;

import dev.linewise.spark.internal.bridge.Scala;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.execution.datasources.FileStatusCache;
import org.apache.spark.sql.execution.datasources.FileStatusWithMetadata;
import org.apache.spark.sql.execution.datasources.InMemoryFileIndex;
import org.apache.spark.sql.execution.datasources.PartitionDirectory;
import org.apache.spark.sql.execution.datasources.PartitioningAwareFileIndex;
import org.apache.spark.sql.types.StructType;
import scala.Option;

/** Spark's own index of files, which knows how folder names become typed columns. */
public final class FileIndexes {
  private FileIndexes() {}

  public static PartitioningAwareFileIndex empty(SparkSession session) {
    return of(session, List.of(), List.of(), Map.of(), new StructType());
  }

  /** An index of these files below these roots. It asks no file system for them. */
  static PartitioningAwareFileIndex of(
      SparkSession session,
      List<Path> roots,
      List<FileStatus> files,
      Map<String, String> options,
      StructType schema) {
    FileStatusCache listed =
        new FileStatusCache() {
          @Override
          public Option<FileStatus[]> getLeafFiles(Path root) {
            return Option.apply(files.toArray(new FileStatus[0]));
          }

          @Override
          public void putLeafFiles(Path root, FileStatus[] found) {}

          @Override
          public void invalidateAll() {}
        };
    return Scala.make(
        InMemoryFileIndex.class,
        session,
        Scala.seq(roots),
        Scala.map(options),
        Option.apply(schema),
        listed,
        Option.empty(),
        Option.empty());
  }

  /** Gives each file of an index to an action, with the values of its folders. */
  static void forEach(
      PartitioningAwareFileIndex index, BiConsumer<FileStatus, InternalRow> action) {
    Object noFilters = Scala.seq(List.of());
    for (PartitionDirectory folder :
        Scala.listOf(PartitionDirectory.class, index, "listFiles", noFilters, noFilters)) {
      for (var file : Scala.listOf(FileStatusWithMetadata.class, folder, "files")) {
        action.accept(file.fileStatus(), folder.values());
      }
    }
  }
}
