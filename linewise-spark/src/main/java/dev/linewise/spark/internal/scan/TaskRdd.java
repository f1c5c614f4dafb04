package dev.linewise.spark.internal.scan;

import dev.linewise.spark.internal.bridge.Scala;
import java.io.Serializable;
import java.util.List;
import java.util.function.Supplier;
import org.apache.spark.Dependency;
import org.apache.spark.Partition;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.rdd.RDD;
import scala.collection.Iterator;
import scala.collection.immutable.Seq;
import scala.reflect.ClassTag$;

/**
 * One {@link Task} per partition, each placed near its data.
 *
 * <p>It stands in for {@code makeRDD}, which takes a {@code Seq}; see {@link Scala}.
 */
final class TaskRdd extends RDD<Task> {
  private static final long serialVersionUID = 1;

  private record Slot(int index, Task task) implements Partition, Serializable {}

  private final transient Supplier<List<Task>> tasks;

  private TaskRdd(JavaSparkContext context, Supplier<List<Task>> tasks) {
    super(context.emptyRDD().rdd(), ClassTag$.MODULE$.apply(Task.class));
    this.tasks = tasks;
  }

  /** The tasks are asked for when a job first needs them. */
  static JavaRDD<Task> of(JavaSparkContext context, Supplier<List<Task>> tasks) {
    return new TaskRdd(context, tasks).toJavaRDD();
  }

  List<Task> tasks() {
    return tasks.get();
  }

  @Override
  public Partition[] getPartitions() {
    List<Task> all = tasks();
    Partition[] slots = new Partition[all.size()];
    for (int i = 0; i < slots.length; i++) {
      slots[i] = new Slot(i, all.get(i));
    }
    return slots;
  }

  @Override
  public Seq<Dependency<?>> getDependencies() {
    return Scala.seq(List.of());
  }

  @Override
  public Seq<String> getPreferredLocations(Partition slot) {
    return Scala.seq(((Slot) slot).task().hosts());
  }

  @Override
  public Iterator<Task> compute(Partition slot, TaskContext context) {
    return Scala.<Task>seq(List.of(((Slot) slot).task())).iterator();
  }
}
