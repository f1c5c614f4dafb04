package dev.linewise.spark.internal.files;

import java.time.ZoneId;
import java.util.Map;
import java.util.function.Supplier;
import org.apache.spark.sql.execution.datasources.PartitioningAwareFileIndex;
import org.apache.spark.sql.types.TimestampType;
import org.jspecify.annotations.Nullable;

/**
 * The files of a ported table as they were when it was loaded. Jobs rely on Spark for this: all
 * their actions read the same files, whatever lands in the folder meanwhile.
 */
public final class KeptIndex {

  private @Nullable PartitioningAwareFileIndex index;
  private Map<String, String> listedWith = Map.of();

  private @Nullable ZoneId listedIn;

  /** Makes the table list its files again when it is next read. */
  public synchronized void refresh() {
    index = null;
  }

  /** {@code zone} is that of timestamps in folder names, which an index converts only once. */
  synchronized PartitioningAwareFileIndex get(
      Map<String, String> options, ZoneId zone, Supplier<PartitioningAwareFileIndex> lister) {
    if (index == null
        || !options.equals(listedWith)
        || (!zone.equals(listedIn)
            && index.partitionSchema().existsRecursively(TimestampType.class::isInstance))) {

      index = lister.get();
      listedWith = options;
      listedIn = zone;
    }
    return index;
  }
}
