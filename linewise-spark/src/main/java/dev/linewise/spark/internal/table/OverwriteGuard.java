package dev.linewise.spark.internal.table;

import dev.linewise.DataException;
import dev.linewise.UsageException;
import dev.linewise.hadoop.internal.HadoopStorage;
import dev.linewise.spark.internal.bridge.Scala;
import dev.linewise.spark.internal.scan.FileScan;
import dev.linewise.spark.internal.scan.Lineage;
import java.io.File;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.fs.Path;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.SaveMode;
import org.apache.spark.sql.catalyst.catalog.ExternalCatalogUtils;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.trees.TreeNode;
import org.apache.spark.sql.execution.ExternalRDD;
import org.apache.spark.sql.execution.ExternalRDDScanExec;
import org.apache.spark.sql.execution.LogicalRDD;
import org.apache.spark.sql.execution.RDDScanExec;
import org.apache.spark.sql.execution.RowDataSourceScanExec;
import org.apache.spark.sql.execution.adaptive.AdaptiveSparkPlanExec;
import org.apache.spark.sql.execution.columnar.InMemoryRelation;
import org.apache.spark.sql.execution.datasources.InsertIntoHadoopFsRelationCommand;
import org.apache.spark.sql.execution.datasources.LogicalRelation;
import org.apache.spark.sql.execution.datasources.v2.BatchScanExec;
import org.apache.spark.sql.execution.datasources.v2.DataSourceV2ScanRelation;

/**
 * Refuses a write that would begin by deleting files which its own query reads through Linewise.
 * Spark makes this check only for its own file relations.
 */
final class OverwriteGuard {
  private OverwriteGuard() {}

  static void check(InsertIntoHadoopFsRelationCommand write) {
    // A dynamic overwrite deletes only once it has read everything.
    if (write.mode() == SaveMode.Overwrite && !write.dynamicPartitionOverwrite()) {
      List<String> files = new ArrayList<>();
      addFiles(write.query(), files);
      Path deleted = deleted(write);
      files.forEach(file -> refuseIfBelow(file, deleted));
    }
  }

  private static Path deleted(InsertIntoHadoopFsRelationCommand write) {
    Path folder = write.outputPath();
    for (Attribute column : Scala.listOf(Attribute.class, write, "partitionColumns")) {
      var value = write.staticPartitions().get(column.name());
      if (value.isDefined()) {
        folder =
            new Path(
                folder, ExternalCatalogUtils.getPartitionPathString(column.name(), value.get()));
      }
    }
    return folder;
  }

  /** Adds locations. It goes into subqueries, RDDs, and caches that have yet to be filled. */
  private static void addFiles(TreeNode<?> node, List<String> files) {
    Object source = null;
    if (node instanceof DataSourceV2ScanRelation relation) {
      source = relation.scan();
    } else if (node instanceof BatchScanExec scan) {
      source = scan.scan();
    } else if (node instanceof LogicalRelation relation) {
      source = relation.relation();
    } else if (node instanceof RowDataSourceScanExec scan) {
      source = scan.relation();
    } else if (node instanceof LogicalRDD
        || node instanceof ExternalRDD
        || node instanceof RDDScanExec
        || node instanceof ExternalRDDScanExec) {
      source = Scala.call(node, "rdd");
    } else if (node instanceof AdaptiveSparkPlanExec adaptive) {
      addFiles(adaptive.inputPlan(), files);
    } else if (node instanceof InMemoryRelation cache
        && cache.cacheBuilder().isCachedColumnBuffersLoaded()) {
      return;
    }
    if (source instanceof FileScan scan) {
      scan.files().forEach(file -> files.add(file.file().location()));
    } else if (source instanceof FileRelation relation) {
      relation.files().forEach(file -> files.add(file.file().location()));
    } else if (source instanceof RDD<?> rdd) {
      files.addAll(Lineage.locations(rdd));
    }
    for (String part : List.of("children", "innerChildren")) {
      Scala.listOf(TreeNode.class, node, part).forEach(child -> addFiles(child, files));
    }
  }

  private static void refuseIfBelow(String file, Path folder) {
    Path path = HadoopStorage.pathOf(file);
    if (isBelow(path, folder) || isBelow(withoutLinks(path), withoutLinks(folder))) {
      throw new UsageException(
          "cannot overwrite "
              + folder
              + ", because the same query reads "
              + file
              + "; write to another place");
    }
  }

  private static boolean isBelow(Path path, Path folder) {
    return (path + "/").startsWith(folder.isRoot() ? folder.toString() : folder + "/");
  }

  private static Path withoutLinks(Path path) {
    if (!HadoopStorage.isLocal(path.toString())) {
      return path;
    }
    try {
      return HadoopStorage.pathOf(new File(path.toUri().getPath()).getCanonicalPath());
    } catch (IOException e) {
      throw new DataException(path.toString(), e);
    }
  }
}
