package dev.linewise.spark.internal.scan;

import static java.util.Objects.requireNonNull;

import dev.linewise.hadoop.internal.HadoopStore;
import dev.linewise.hadoop.internal.Locality;
import dev.linewise.hadoop.internal.Packing;
import dev.linewise.internal.input.InputFile;
import dev.linewise.internal.plan.Parallel;
import dev.linewise.internal.plan.Planner;
import dev.linewise.internal.plan.ScanRequest;
import dev.linewise.internal.plan.ScanResult;
import dev.linewise.internal.read.Split;
import dev.linewise.internal.source.FileStore;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.IntStream;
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
    byte[] run(byte[] piece, FileStore store);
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

  /** The splits of all files, in order, for a job that reads no line or record numbers. */
  public List<Split> splits() {
    return splits(file -> false, file -> false);
  }

  /**
   * The splits of all files, in order. A file that is not to stay whole is planned if its numbers
   * are wanted or its boundaries need confirming.
   */
  List<Split> splits(Predicate<InputFile> whole, Predicate<InputFile> numbered) {
    List<List<Split>> unplanned =
        Parallel.map(
            files,
            DRIVER_THREADS,
            file -> {
              if (whole.test(file)) {
                return List.of(Split.whole(file));
              }
              return numbered.test(file) ? List.of() : guess(file);
            });
    Map<InputFile, List<Split>> splits = new LinkedHashMap<>();
    List<InputFile> planned = new ArrayList<>();
    for (int i = 0; i < files.size(); i++) {
      splits.put(files.get(i), new ArrayList<>(unplanned.get(i)));
      if (unplanned.get(i).isEmpty()) {
        planned.add(files.get(i));
      }
    }
    for (Split split : planner.splits(planned)) {
      requireNonNull(splits.get(split.file())).add(split);
    }
    return splits.values().stream().flatMap(List::stream).toList();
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

  /** Splits that need no planning; none if this file has no such splits. */
  private List<Split> guess(InputFile file) {
    long[] cuts = planner.cuts(file);
    return cuts.length > 2 && Split.needsNoConfirming(file)
        ? IntStream.range(1, cuts.length)
            .mapToObj(i -> Split.unnumbered(file, cuts[i - 1], cuts[i]))
            .toList()
        : List.of();
  }

  private List<List<ScanResult>> scan(List<ScanRequest> requests) {
    List<Task> tasks =
        tasks(
            requests,
            request -> Split.unnumbered(request.file(), request.from(), request.to()),
            ScanRequest::toBytes);
    return collect(tasks, "linewise planning", ScanRequest::run).stream()
        .map(ScanResult::fromBytes)
        .toList();
  }

  private <T> List<Task> tasks(List<T> pieces, Function<T, Split> range, Function<T, byte[]> wire) {
    List<List<T>> packs =
        Packing.pack(
            pieces, piece -> range.andThen(at -> at.to() - at.from()).apply(piece), taskSize);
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
              FileStore store = new HadoopStore(settings.value().value());
              return task.pieces().stream().map(piece -> work.run(piece, store)).iterator();
            })
        .setName(name)
        .collect();
  }
}
