package dev.linewise.spark.internal.scan;

import static java.util.Objects.requireNonNull;

import dev.linewise.spark.internal.bridge.Scala;
import java.lang.reflect.Method;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.spark.Dependency;
import org.apache.spark.Partition;
import org.apache.spark.SparkEnv;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.execution.datasources.v2.DataSourceRDD;
import org.apache.spark.storage.RDDBlockId;

/** Finds Linewise's scans among the ancestors of an RDD. */
public final class Lineage {
  private Lineage() {}

  /** The locations of the files that computing an RDD would read. */
  public static List<String> locations(RDD<?> last) {
    List<String> locations = new ArrayList<>();
    Set<Integer> seen = new HashSet<>();
    for (Deque<RDD<?>> left = new ArrayDeque<>(List.of(last)); !left.isEmpty(); ) {
      RDD<?> rdd = left.pop();
      if (seen.add(rdd.id()) && !isCached(rdd)) {
        tasks(rdd).forEach(task -> locations.addAll(task.locations()));
        Scala.listOf(Dependency.class, rdd, "dependencies").forEach(on -> left.push(on.rdd()));
      }
    }
    return locations;
  }

  private static List<Task> tasks(RDD<?> rdd) {
    if (rdd instanceof TaskRdd own) {
      return own.tasks();
    }
    List<Object> parts = new ArrayList<>();
    if (rdd instanceof DataSourceRDD) {
      for (Partition partition : rdd.partitions()) {
        parts.addAll(Scala.listOf(Object.class, inputs(partition), "toList"));
      }
    }
    return parts.stream().filter(Task.class::isInstance).map(Task.class::cast).toList();
  }

  /** Spark 3.5 has a {@code Seq} of them, and Spark 4.3 an {@code Option}. */
  private static Object inputs(Partition partition) {
    Method getter =
        Arrays.stream(partition.getClass().getMethods())
            .filter(method -> method.getName().matches("inputPartitions?"))
            .findFirst()
            .orElseThrow();
    return requireNonNull(Scala.invoke(getter, partition));
  }

  private static boolean isCached(RDD<?> rdd) {
    var blocks = SparkEnv.get().blockManager().master();
    return rdd.getStorageLevel().isValid()
        && Arrays.stream(rdd.partitions())
            .allMatch(partition -> blocks.contains(new RDDBlockId(rdd.id(), partition.index())));
  }
}
