package dev.linewise.hadoop.internal.job;

import static java.util.Objects.requireNonNull;

import dev.linewise.BadRecord;
import dev.linewise.DataException;
import dev.linewise.LinewiseException;
import dev.linewise.UsageException;
import dev.linewise.hadoop.internal.Reasons;
import dev.linewise.internal.bytes.Wire;
import dev.linewise.internal.problem.Faults;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.apache.hadoop.fs.FSError;
import org.apache.hadoop.fs.Path;

/** Carries a task's failure to the client in a file, because Hadoop only logs it. */
final class Failures {
  static final int NONE = Integer.MAX_VALUE;

  /** Stands for the file in a failure that has none. */
  static final String JOB = "MapReduce";

  private final JobFolder job;
  private final Path folder;

  Failures(JobFolder job, Path folder) {
    this.job = job;
    this.folder = folder;
  }

  /** Any failure as one line for the user. */
  static LinewiseException describe(Throwable failure) {
    if (failure instanceof LinewiseException known) {
      return known;
    }
    if (failure instanceof OutOfMemoryError) {
      return new DataException(
          JOB,
          0,
          "a task ran out of memory; raise mapreduce.map.memory.mb, or the heap if it ran here");
    }
    boolean wraps = failure instanceof UncheckedIOException || failure instanceof FSError;
    Throwable cause = wraps ? requireNonNull(failure.getCause()) : failure;
    return new DataException(
        JOB,
        0,
        cause instanceof IOException e ? Reasons.of(e) : Reasons.firstLine(cause.toString()));
  }

  /** Readers see all of the file or none. Of two attempts of one task, either may win. */
  void add(int task, LinewiseException failure) throws IOException {
    Wire.Writer out = new Wire.Writer().flag(failure instanceof DataException);
    if (failure instanceof DataException data) {
      data.faults().forEach(fault -> Faults.write(fault, out));
    } else {
      out.text(String.valueOf(failure.getMessage()));
    }
    Path unfinished = new Path(folder, "_" + UUID.randomUUID());
    try (OutputStream file = job.fs().create(unfinished, false)) {
      file.write(out.toBytes());
    }
    Path target = new Path(folder, JobFolder.name(task));
    if (!job.fs().rename(unfinished, target) && !job.fs().exists(target)) {
      throw new IOException("cannot write " + target, failure);
    }
  }

  /** The earliest task that failed, or {@link #NONE}. */
  int firstTask() throws IOException {
    return tasks().stream().findFirst().orElse(NONE);
  }

  /** The tasks that failed, in order. */
  List<Integer> tasks() throws IOException {
    return job.filesIn(folder).stream().map(JobFolder::taskOf).toList();
  }

  Optional<LinewiseException> of(int task) throws IOException {
    Path path = new Path(folder, JobFolder.name(task));
    if (!job.fs().exists(path)) {
      return Optional.empty();
    }
    try (InputStream file = job.fs().open(path)) {
      Wire.Reader in = new Wire.Reader(file.readAllBytes());
      if (!in.flag()) {
        return Optional.of(new UsageException(in.text()));
      }
      List<BadRecord> faults = new ArrayList<>();
      while (in.hasMore()) {
        faults.add(Faults.read(in));
      }
      return Optional.of(new DataException(faults));
    }
  }
}
