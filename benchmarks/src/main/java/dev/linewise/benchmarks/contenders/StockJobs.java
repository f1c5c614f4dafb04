package dev.linewise.benchmarks.contenders;

import dev.linewise.benchmarks.contenders.Contender.Query;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.JobContext;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.Reducer;
import org.apache.hadoop.mapreduce.lib.input.CombineTextInputFormat;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.input.TextInputFormat;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;

/** MapReduce jobs as they are written without Linewise, on Hadoop's local runner. */
public final class StockJobs {
  private static final String WORK = "benchmark.work";
  private static final long SPLIT_SIZE = 64 << 20;

  private StockJobs() {}

  /** The usual way to line numbers: no splitting, and a pair for every line. */
  public static Query oneMapper() {
    return query(
        "the one-mapper job",
        job -> {
          job.setInputFormatClass(WholeFileInputFormat.class);
          job.setMapperClass(ParityMapper.class);
          job.setMapOutputValueClass(LongWritable.class);
          job.setReducerClass(ParityReducer.class);
        });
  }

  /** Split, with small files packed together and totals kept in the mapper. */
  public static Query byKey(Work work) {
    return query(
        "a TextInputFormat job",
        job -> {
          job.getConfiguration().set(WORK, work.name());
          job.setInputFormatClass(CombineTextInputFormat.class);
          FileInputFormat.setMaxInputSplitSize(job, SPLIT_SIZE);
          job.setMapperClass(TotalsMapper.class);
          job.setReducerClass(TotalsReducer.class);
        });
  }

  /** Whether {@link #byKey} and {@link HadoopReaders#stockFields} can do this work. */
  public static boolean suit(Work work) {
    return LineParser.suits(work);
  }

  private static Query query(String label, Consumer<Job> setUp) {
    return new Query(
        label,
        Output.GROUPS,
        (input, output, stopwatch) -> {
          Path result = Files.createTempDirectory("job").resolve("result");
          try (Job job = HadoopSettings.jobOn(input)) {
            job.setOutputKeyClass(Text.class);
            job.setOutputValueClass(Text.class);
            FileOutputFormat.setOutputPath(job, new org.apache.hadoop.fs.Path(result.toUri()));
            setUp.accept(job);
            if (!stopwatch.time(() -> job.waitForCompletion(false))) {
              throw new IOException(label + " failed");
            }
          }
          Files.write(output, Files.readAllBytes(result.resolve("part-r-00000")));
        });
  }

  static final class WholeFileInputFormat extends TextInputFormat {
    @Override
    protected boolean isSplitable(JobContext context, org.apache.hadoop.fs.Path file) {
      return false;
    }
  }

  static final class ParityMapper extends Mapper<LongWritable, Text, Text, LongWritable> {
    private final Text odd = new Text("odd");
    private final Text even = new Text("even");
    private final LongWritable value = new LongWritable();
    private long line;

    @Override
    protected void map(LongWritable offset, Text text, Context context)
        throws IOException, InterruptedException {
      value.set(Long.parseLong(text.toString()));
      context.write(++line % 2 == 0 ? even : odd, value);
    }
  }

  static final class ParityReducer extends Reducer<Text, LongWritable, Text, Text> {
    @Override
    protected void reduce(Text parity, Iterable<LongWritable> values, Context context)
        throws IOException, InterruptedException {
      Totals.Total total = new Totals.Total();
      values.forEach(value -> total.add(1, (double) value.get()));
      context.write(parity, new Text(total.toString()));
    }
  }

  static final class TotalsMapper extends Mapper<LongWritable, Text, Text, Text> {
    @Override
    public void run(Context context) throws IOException, InterruptedException {
      String name = context.getConfiguration().get(WORK);
      LineParser parser =
          new LineParser(
              Work.EVERYWHERE.stream()
                  .filter(work -> work.name().equals(name))
                  .findAny()
                  .orElseThrow());
      Totals totals = new Totals();
      while (context.nextKeyValue()) {
        parser.add(context.getCurrentKey().get(), context.getCurrentValue(), totals);
      }
      for (Map.Entry<String, Totals.Total> group : totals.byKey().entrySet()) {
        context.write(new Text(group.getKey()), new Text(group.getValue().toString()));
      }
    }
  }

  static final class TotalsReducer extends Reducer<Text, Text, Text, Text> {
    @Override
    protected void reduce(Text key, Iterable<Text> parts, Context context)
        throws IOException, InterruptedException {
      Totals.Total total = new Totals.Total();
      for (Text part : parts) {
        String[] cells = part.toString().split("\t");
        total.add(Long.parseLong(cells[0]), Double.parseDouble(cells[1]));
      }
      context.write(key, new Text(total.toString()));
    }
  }
}
