package dev.linewise.hadoop.internal.input;

import static java.util.stream.Collectors.toCollection;

import dev.linewise.Option;
import dev.linewise.UsageException;
import dev.linewise.hadoop.internal.HadoopSettings;
import dev.linewise.hadoop.internal.HadoopStorage;
import dev.linewise.hadoop.internal.SplitRejects;
import dev.linewise.hadoop.internal.job.JobScanRunner;
import dev.linewise.internal.exec.RowNumbers;
import dev.linewise.internal.exec.Scan;
import dev.linewise.internal.exec.plan.Packing;
import dev.linewise.internal.exec.plan.Planner;
import dev.linewise.internal.exec.plan.RangeResult;
import dev.linewise.internal.exec.plan.RangeScan;
import dev.linewise.internal.exec.plan.ScanRunner;
import dev.linewise.internal.exec.split.Split;
import dev.linewise.internal.problem.Texts;
import dev.linewise.internal.query.Query;
import dev.linewise.internal.query.input.InputFile;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.JobContext;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.security.TokenCache;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Plans a job's files, in the client, and makes Hadoop's splits of the result. */
public final class JobPlanner {
  private static final Logger LOG = LoggerFactory.getLogger(JobPlanner.class);
  private static final long WORTH_A_NOTICE = 1L << 30;

  private final JobContext job;
  private final Configuration conf;
  private final int threads;
  private final Planner planner;
  private boolean asJob;

  /** {@code splitSize} is a file's bytes per task, where {@code split-size} is not set. */
  public JobPlanner(JobContext job, ToLongFunction<InputFile> splitSize) {
    this.job = job;
    conf = job.getConfiguration();
    threads =
        Math.max(
            Runtime.getRuntime().availableProcessors(),
            conf.getInt(FileInputFormat.LIST_STATUS_NUM_THREADS, 1));
    planner = new Planner(this::scan, threads, splitSize).withSlots(HadoopSettings.slots(conf));
  }

  /** In file order: each a {@link PlannedSplit} or, if the job asks, a {@link PackedSplit}. */
  public List<InputSplit> splits(List<InputFile> files) throws IOException {
    boolean pack = isOn(HadoopSettings.PACK);
    List<Path> rejects = SplitRejects.prepare(files, new HadoopStorage(conf));
    TokenCache.obtainTokensForNamenodes(job.getCredentials(), rejects.toArray(new Path[0]), conf);
    conf.setLong(FileInputFormat.NUM_INPUT_FILES, files.size());
    asJob = files.stream().anyMatch(file -> file.options().is(Option.PLAN, "job"));
    Query records = Query.of(List.of());
    new Scan(files, records, threads).checkNames();
    if (files.size() == 1
        || isOn(HadoopSettings.ROW_NUMBERS)
        || RowNumbers.areRead(files, records)) {
      RowNumbers.assign(files, planner);
    }
    List<Split> splits = planner.splits(files);
    boolean shared = files.stream().anyMatch(file -> file.file().sharedStream() != null);
    return pack || shared ? packed(splits, pack) : mapped(splits, PlannedSplit::new);
  }

  private boolean isOn(String key) {
    String value = conf.getTrimmed(key, "false");
    if (!value.matches("(?i)true|false")) {
      throw new UsageException(Texts.cannotBe(key, value, "'true' or 'false'"));
    }
    return Boolean.parseBoolean(value);
  }

  /**
   * A task has one mapper, so only files of one input share it. The members of a compressed tar
   * file do so even if the job has not {@code asked}.
   */
  private List<InputSplit> packed(List<Split> splits, boolean asked) {
    Map<String, List<Split>> byInput = new LinkedHashMap<>();
    for (Split split : splits) {
      String input = Objects.toString(split.file().input(), "");
      byInput.computeIfAbsent(input, key -> new ArrayList<>()).add(split);
    }
    List<InputSplit> packs = new ArrayList<>();
    for (List<Split> same : byInput.values()) {
      long taskSize = asked ? planner.splitSize(same.get(0).file()) : 0;
      for (List<Split> pack : Packing.pack(same, taskSize)) {
        packs.add(asked || pack.size() > 1 ? new PackedSplit(pack) : new PlannedSplit(pack.get(0)));
      }
    }
    return packs;
  }

  private List<List<RangeResult>> scan(List<RangeScan> requests) {
    if (asJob) {
      return new JobScanRunner(conf, job.getCredentials()).run(requests);
    }
    long bytes = requests.stream().map(RangeScan::place).mapToLong(Split::length).sum();
    if (bytes >= WORTH_A_NOTICE) {
      LOG.warn(
          "Counting the lines of {} bytes on {} threads of this client. To count on the cluster,"
              + " set linewise.plan=job; to count only once, run 'linewise index' on the files.",
          bytes,
          threads);
    }
    return ScanRunner.onThreads(threads).run(requests);
  }

  private static <T> List<InputSplit> mapped(List<T> items, Function<T, InputSplit> toSplit) {
    return items.stream().map(toSplit).collect(toCollection(ArrayList::new));
  }
}
