package dev.linewise.spark.internal.files;

import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import org.apache.spark.sql.execution.datasources.PartitioningAwareFileIndex;
import org.jspecify.annotations.Nullable;

/**
 * The files of a ported table as they were when it was loaded. Jobs rely on Spark for this: all
 * their actions read the same files, whatever lands in the folder meanwhile.
 */
public final class KeptIndex {
  private static final AtomicLong REFRESHES = new AtomicLong();

  private @Nullable PartitioningAwareFileIndex index;
  private Map<String, String> listedWith = Map.of();
  private long refreshes;

  /** Makes each table list its files again when it is next read. */
  public static void refreshAll() {
    REFRESHES.incrementAndGet();
  }

  synchronized PartitioningAwareFileIndex get(
      Map<String, String> options, Supplier<PartitioningAwareFileIndex> lister) {
    if (index == null || !options.equals(listedWith) || refreshes != REFRESHES.get()) {
      refreshes = REFRESHES.get();
      index = lister.get();
      listedWith = options;
    }
    return index;
  }
}
