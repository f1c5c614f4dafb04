package dev.linewise.spark.internal.scan;

import dev.linewise.hadoop.internal.HadoopStorage;
import dev.linewise.hadoop.internal.Locality;
import dev.linewise.internal.input.InputFile;
import dev.linewise.internal.plan.Need;
import dev.linewise.internal.plan.Packing;
import dev.linewise.internal.plan.Parallel;
import dev.linewise.internal.plan.Planner;
import dev.linewise.internal.plan.ScanRequest;
import dev.linewise.internal.plan.ScanResult;
import dev.linewise.internal.read.Split;
import dev.linewise.internal.storage.Storage;
import java.io.Serializable;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.hadoop.conf.Configuration;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.util.SerializableConfiguration;
import org.jspecify.annotations.Nullable;

/** Cuts the files of one job into tasks of the session's size, and runs tasks. */
public final class Cluster {
  /** The driver's threads for headers, indexes and block locations, which mostly wait. */
  public static final int DRIVER_THREADS = 16;

  /** What a task does with one of its pieces. */
  public interface Work extends Serializable {
    byte[] run(byte[] piece, Storage store);
  }

  private final JavaSparkContext context;
  private final Configuration hadoop;
  private final List<InputFile> files;
  private final Planner planner;
  private final long taskSize;
  private @Nullable Broadcast<SerializableConfiguration> sent;

  public Cluster(SparkSession session, Configuration hadoop, List<InputFile> files) {
    context = JavaSparkContext.fromSparkContext(session.sparkContext());
    this.hadoop = hadoop;
    this.files = files;
    long splitSize = splitSize(session);
    planner = new Planner(this::scan, DRIVER_THREADS, file -> splitSize);
    taskSize = files.stream().mapToLong(planner::splitSize).min().orElse(splitSize);
  }

  /** The splits of all files, in order. Planning, where it is needed, runs as a job. */
  public List<Split> splits(Function<InputFile, Need> need) {
    return planner.splits(files, need);
  }

  /** Runs a job over splits, and returns what it gives for each, in their order. */
  public List<byte[]> run(List<Split> splits, String name, Work work) {
    return collect(tasks(splits), name, work);
  }

  List<Task> tasks(List<Split> splits) {
    return tasks(splits, split -> split, Split::toBytes);
  }

  JavaRDD<Task> rdd(Supplier<List<Task>> tasks) {
    return TaskRdd.of(context, tasks);
  }

  /** The file system settings, sent to each executor once. */
  synchronized Broadcast<SerializableConfiguration> settings() {
    if (sent == null) {
      sent = context.broadcast(new SerializableConfiguration(hadoop));
    }
    return sent;
  }

  /** As for Spark's own files: every core gets work, within the session's two bounds. */
  private long splitSize(SparkSession session) {
    var conf = session.sessionState().conf();
    var asked = conf.filesMinPartitionNum();
    int parts = asked.isDefined() ? (Integer) asked.get() : context.defaultParallelism();
    long share = files.stream().mapToLong(InputFile::length).sum() / parts + 1;
    return Math.min(conf.filesMaxPartitionBytes(), Math.max(conf.filesOpenCostInBytes(), share));
  }

  private List<List<ScanResult>> scan(List<ScanRequest> requests) {
    List<Task> tasks = tasks(requests, ScanRequest::place, ScanRequest::toBytes);
    return collect(tasks, "linewise planning", ScanRequest::run).stream()
        .map(ScanResult::fromBytes)
        .toList();
  }

  private <T> List<Task> tasks(List<T> pieces, Function<T, Split> range, Function<T, byte[]> wire) {
    List<List<T>> packs = Packing.pack(pieces, piece -> range.apply(piece).length(), taskSize);
    return Parallel.map(
        packs,
        DRIVER_THREADS,
        pack -> {
          String[] hosts = Locality.hosts(pack.stream().map(range).toList());
          return new Task(pack.stream().map(wire).toList(), List.of(hosts));
        });
  }

  private List<byte[]> collect(List<Task> tasks, String name, Work work) {
    Broadcast<SerializableConfiguration> settings = settings();
    return rdd(() -> tasks)
        .flatMap(
            task -> {
              Storage store = new HadoopStorage(settings.value().value());
              return task.pieces().stream().map(piece -> work.run(piece, store)).iterator();
            })
        .setName(name)
        .collect();
  }
}
