package dev.linewise.benchmarks.contenders;

import dev.linewise.LineRecord;
import dev.linewise.benchmarks.contenders.Contender.Query;
import dev.linewise.hadoop.LineNumInputFormat;
import dev.linewise.hadoop.MultiInputFormat;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.InputFormat;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.RecordReader;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.TaskAttemptID;
import org.apache.hadoop.mapreduce.lib.input.FileSplit;
import org.apache.hadoop.mapreduce.lib.input.TextInputFormat;
import org.apache.hadoop.mapreduce.task.TaskAttemptContextImpl;

/** InputFormats driven as a map task drives them, without the cost of a job around them. */
public final class HadoopReaders {
  private HadoopReaders() {}

  /** What a mapper does with one record. */
  private interface Mapping<K, V> {
    void add(K key, V value, Totals totals);
  }

  /** Lines and bytes by parity on one thread, counting the lines as they pass. */
  public static Query stockLines() {
    return lines("TextInputFormat", TextInputFormat::new, false);
  }

  /** Lines and bytes by parity on one thread, taking the line number from the key. */
  public static Query numberedLines() {
    return lines("LineNumInputFormat", LineNumInputFormat::new, true);
  }

  /**
   * Times planning alone. The lines are then read off the clock, to show that the plan is right.
   */
  public static Query planning(String label) {
    return new Query(
        label,
        Output.GROUPS,
        (input, output, stopwatch) -> {
          Job job = HadoopSettings.jobOn(input);
          InputFormat<LongWritable, Text> format = new LineNumInputFormat();
          readLines(format, stopwatch.time(() -> format.getSplits(job)), job, true).write(output);
        });
  }

  /** The work on all cores, with fields cut from lines by the mapper. */
  public static Query stockFields(Work work) {
    return fields(
        "TextInputFormat",
        work,
        TextInputFormat::new,
        () -> {
          LineParser parser = new LineParser(work);
          return (offset, line, totals) -> parser.add(offset.get(), line, totals);
        });
  }

  /** The work on all cores, with fields from the reader. */
  public static Query multiFields(Work work) {
    BiConsumer<Totals, LineRecord> adder = JavaApi.adder(work);
    return fields(
        "MultiInputFormat",
        work,
        MultiInputFormat::new,
        () -> (line, record, totals) -> adder.accept(totals, record));
  }

  private static Query lines(
      String label, Supplier<InputFormat<LongWritable, Text>> formats, boolean keyIsLine) {
    return new Query(
        label,
        Output.GROUPS,
        (input, output, stopwatch) -> {
          Job job = HadoopSettings.jobOn(input);
          InputFormat<LongWritable, Text> format = formats.get();
          List<InputSplit> splits = stopwatch.timeApart(() -> format.getSplits(job));
          stopwatch.time(() -> readLines(format, splits, job, keyIsLine)).write(output);
        });
  }

  private static Totals readLines(
      InputFormat<LongWritable, Text> format, List<InputSplit> splits, Job job, boolean keyIsLine)
      throws IOException, InterruptedException {
    long[] counts = new long[2];
    long[] bytes = new long[2];
    long seen = 0;
    for (InputSplit split : splits) {
      if (((FileSplit) split).getStart() == 0) {
        seen = 0;
      }
      try (RecordReader<LongWritable, Text> reader = open(format, split, job)) {
        while (reader.nextKeyValue()) {
          long key = reader.getCurrentKey().get();
          int parity = (int) (keyIsLine ? key : ++seen) & 1;
          counts[parity]++;
          bytes[parity] += reader.getCurrentValue().getLength();
        }
      }
    }
    Totals totals = new Totals();
    for (int parity = 0; parity < 2; parity++) {
      totals.of(Totals.parity(parity)).add(counts[parity], (double) bytes[parity]);
    }
    return totals;
  }

  private static <K, V> Query fields(
      String label,
      Work work,
      Supplier<InputFormat<K, V>> formats,
      Supplier<Mapping<K, V>> mappers) {
    return new Query(
        label,
        Output.GROUPS,
        (input, output, stopwatch) -> {
          Job job = HadoopSettings.jobOn(input);
          work.options()
              .forEach((name, value) -> job.getConfiguration().set("linewise." + name, value));
          stopwatch.time(() -> readInParallel(formats.get(), job, mappers)).write(output);
        });
  }

  private static <K, V> Totals readInParallel(
      InputFormat<K, V> format, Job job, Supplier<Mapping<K, V>> mappers) throws Exception {
    List<Callable<Totals>> tasks = new ArrayList<>();
    for (InputSplit split : format.getSplits(job)) {
      tasks.add(() -> read(open(format, split, job), mappers.get()));
    }
    ExecutorService threads =
        Executors.newFixedThreadPool(Runtime.getRuntime().availableProcessors());
    try {
      Totals totals = new Totals();
      for (Future<Totals> part : threads.invokeAll(tasks)) {
        totals.merge(part.get());
      }
      return totals;
    } finally {
      threads.shutdownNow();
    }
  }

  private static <K, V> Totals read(RecordReader<K, V> reader, Mapping<K, V> mapper)
      throws IOException, InterruptedException {
    try (reader) {
      Totals totals = new Totals();
      while (reader.nextKeyValue()) {
        mapper.add(reader.getCurrentKey(), reader.getCurrentValue(), totals);
      }
      return totals;
    }
  }

  private static <K, V> RecordReader<K, V> open(InputFormat<K, V> format, InputSplit split, Job job)
      throws IOException, InterruptedException {
    TaskAttemptContext context =
        new TaskAttemptContextImpl(job.getConfiguration(), new TaskAttemptID());
    RecordReader<K, V> reader = format.createRecordReader(split, context);
    reader.initialize(split, context);
    return reader;
  }
}
