package dev.linewise.spark.internal.scan;

import dev.linewise.hadoop.internal.Locality;
import dev.linewise.internal.exec.RowNumbers;
import dev.linewise.internal.exec.plan.Packing;
import dev.linewise.internal.exec.plan.Parallel;
import dev.linewise.internal.exec.plan.Planner;
import dev.linewise.internal.exec.plan.RangeResult;
import dev.linewise.internal.exec.plan.RangeScan;
import dev.linewise.internal.exec.plan.SplitDetail;
import dev.linewise.internal.exec.split.Split;
import dev.linewise.internal.io.storage.Storage;
import dev.linewise.internal.op.Inference;
import dev.linewise.internal.query.input.InputFile;
import dev.linewise.spark.internal.files.Listing;
import java.io.Serializable;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.hadoop.conf.Configuration;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.util.SerializableConfiguration;
import org.jspecify.annotations.Nullable;

/** Cuts the files of one job into tasks of the session's size, and runs tasks. */
public final class Cluster {

  /** What a task does with one of its pieces. */
  public interface Work extends Serializable {
    byte[] run(byte[] piece, Storage storage);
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
    planner =
        new Planner(this::scan, Listing.THREADS, file -> splitSize)
            .withSlots(context.defaultParallelism());
    taskSize = files.stream().mapToLong(planner::splitSize).min().orElse(splitSize);
  }

  /** The splits of some of the files, in order. Planning, where it is needed, runs as a job. */
  public List<Split> splits(List<InputFile> some, Function<InputFile, SplitDetail> need) {
    return planner.splits(some, need);
  }

  /** Tells each of these files, which are all of a table's, how many records precede it. */
  List<InputFile> numberRows(List<InputFile> all) {
    RowNumbers.assign(all, planner);
    return all;
  }

  /** Runs a job over splits, and returns what it gives for each, in their order. */
  public List<byte[]> run(List<Split> splits, String name, Work work) {
    return collect(tasks(splits, split -> InternalRow.empty()), name, work);
  }

  /** The text of the records of splits, or only of those that are kept as bad. */
  public JavaRDD<String> records(List<Split> splits, boolean onlyBad) {
    Broadcast<SerializableConfiguration> settings = settings();
    return rdd(() -> tasks(splits, split -> InternalRow.empty()))
        .flatMap(task -> task.pieces().iterator())
        .flatMap(
            piece ->
                new RecordTexts(
                    Split.fromBytes(piece, new TaskStorage(settings.value().value())), onlyBad));
  }

  List<Task> tasks(List<Split> splits, Function<Split, InternalRow> constants) {
    return tasks(splits, split -> split, Split::toBytes, constants);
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

  private List<List<RangeResult>> scan(List<RangeScan> requests) {
    List<Task> tasks =
        tasks(requests, RangeScan::place, RangeScan::toBytes, request -> InternalRow.empty());
    return collect(tasks, "linewise planning", RangeScan::run).stream()
        .map(RangeResult::fromBytes)
        .toList();
  }

  private <T> List<Task> tasks(
      List<T> pieces,
      Function<T, Split> range,
      Function<T, byte[]> wire,
      Function<T, InternalRow> constants) {
    List<List<T>> packs = Packing.packWork(pieces, range, taskSize);
    return Parallel.map(
        packs,
        Listing.THREADS,
        pack -> {
          List<Split> ranges = pack.stream().map(range).toList();
          return new Task(
              pack.stream().map(wire).toList(),
              pack.stream().map(constants).toList(),
              List.of(Locality.hosts(ranges)),
              ranges.stream().map(split -> split.file().file().location()).toList());
        });
  }

  private List<byte[]> collect(List<Task> tasks, String name, Work work) {
    Broadcast<SerializableConfiguration> settings = settings();
    return rdd(() -> tasks)
        .flatMap(
            task -> {
              Storage storage = new TaskStorage(settings.value().value());
              return task.pieces().stream().map(piece -> work.run(piece, storage)).iterator();
            })
        .setName(name)
        .collect();
  }

  /**
   * Runs an inference over these files, as a job. Records that it skips are counted by the query
   * that reads them.
   */
  public Inference.Found infer(List<InputFile> files, Inference inference) {
    List<byte[]> parts =
        run(
            splits(files, file -> SplitDetail.RECORDS),
            "linewise " + inference.name(),
            (split, storage) ->
                inference.toBytes(
                    inference.read(Split.fromBytes(split, storage), inference.query(), bad -> {})));
    Inference.Found whole = inference.parts(null).get();
    parts.forEach(part -> inference.merge(whole, part));
    return whole;
  }
}
