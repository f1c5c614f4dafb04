package dev.linewise.spark.internal.table;

import dev.linewise.UsageException;
import dev.linewise.hadoop.internal.HadoopStorage;
import dev.linewise.internal.io.storage.Glob;
import dev.linewise.spark.internal.bridge.Scala;
import dev.linewise.spark.internal.files.Sources;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.TableIdentifier;
import org.apache.spark.sql.catalyst.catalog.CatalogTable;
import org.apache.spark.sql.catalyst.catalog.CatalogTablePartition;
import org.apache.spark.sql.catalyst.catalog.ExternalCatalogUtils;
import org.apache.spark.sql.catalyst.trees.TreeNode;
import org.apache.spark.sql.execution.CacheManager;
import org.apache.spark.sql.execution.CachedData;
import org.apache.spark.sql.execution.datasources.LogicalRelation;
import org.apache.spark.sql.execution.datasources.v2.DataSourceV2Relation;

/**
 * Renews the files of ported tables, and the caches that hold any table's rows, where Spark would
 * renew its own.
 */
final class Refreshes {
  private Refreshes() {}

  /** For {@code REFRESH TABLE}, which then goes on to fill the table's caches again. */
  static void ofTable(SparkSession session, TableIdentifier table) {
    tablesIn(session.table(table.quotedString()).queryExecution().analyzed())
        .forEach(sources -> sources.kept().refresh());
  }

  /**
   * Drops the caches of the tables at or below a path, which is about to change. A later query
   * lists their files again.
   */
  static void ofPath(SparkSession session, Path changed) {
    CacheManager caches = session.sharedState().cacheManager();
    for (CachedData cache : cachedData(caches)) {
      List<Sources> stale =
          tablesIn(cache.plan()).stream().filter(sources -> overlaps(sources, changed)).toList();
      stale.forEach(sources -> sources.kept().refresh());
      if (!stale.isEmpty()) {
        Scala.call(caches, "uncacheQuery", session, cache.plan(), true, false);
      }
    }
  }

  /** Throws if a catalog has put a partition where the table's listing does not find it. */
  static void refuseStrayPartitions(SparkSession session, CatalogTable table) {
    if (!table.tracksPartitionsInCatalog()
        || Scala.listOf(String.class, table, "partitionColumnNames").isEmpty()) {
      return;
    }
    for (CatalogTablePartition partition :
        Scala.listOf(
            CatalogTablePartition.class,
            session.sessionState().catalog(),
            "listPartitions",
            table.identifier(),
            scala.Option.empty())) {
      Path folder = new Path(table.location());
      for (String column : Scala.listOf(String.class, table, "partitionColumnNames")) {
        folder =
            new Path(
                folder,
                ExternalCatalogUtils.getPartitionPathString(
                    column, partition.spec().apply(column)));
      }
      if (!folder
          .toUri()
          .getPath()
          .equalsIgnoreCase(new Path(partition.location()).toUri().getPath())) {
        throw new UsageException(
            table.identifier()
                + " has a partition at "
                + partition.location()
                + ", but Linewise finds partitions by their folders; move it to "
                + folder
                + ", and drop its LOCATION");
      }
    }
  }

  private static boolean overlaps(Sources sources, Path changed) {
    HadoopStorage storage = new HadoopStorage(sources.hadoop());
    String written = storage.locate(changed.toString()) + "/";
    for (String path : sources.allPaths()) {
      String location = storage.locate(path);
      int wildcard = Glob.firstWildcard(location);
      String read =
          wildcard < 0 ? location.replaceFirst("/*$", "/") : location.substring(0, wildcard);
      if (read.startsWith(written) || written.startsWith(read)) {
        return true;
      }
    }
    return false;
  }

  private static List<Sources> tablesIn(TreeNode<?> node) {
    List<Sources> tables = new ArrayList<>();
    if (node instanceof DataSourceV2Relation relation
        && relation.table() instanceof FileTable table) {
      tables.add(table.sources());
    } else if (node instanceof LogicalRelation relation
        && relation.relation() instanceof FileRelation table) {
      tables.add(table.sources());
    }
    for (String part : List.of("children", "innerChildren")) {
      Scala.listOf(TreeNode.class, node, part).forEach(child -> tables.addAll(tablesIn(child)));
    }
    return tables;
  }

  /** Spark has no public way to list them. */
  private static List<CachedData> cachedData(CacheManager caches) {
    return Scala.list((scala.collection.Iterable<?>) Scala.field(caches, "cachedData")).stream()
        .map(CachedData.class::cast)
        .toList();
  }
}
