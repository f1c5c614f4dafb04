package dev.linewise.examples;

import dev.linewise.LineRecord;
import dev.linewise.Option;
import dev.linewise.ReadOptions;
import dev.linewise.hadoop.MultiInputFormat;
import java.io.IOException;
import java.util.Map;
import org.apache.hadoop.conf.Configured;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.lib.input.KeyValueLineRecordReader;
import org.apache.hadoop.mapreduce.lib.input.KeyValueTextInputFormat;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.apache.hadoop.mapreduce.lib.output.LazyOutputFormat;
import org.apache.hadoop.mapreduce.lib.output.MultipleOutputs;
import org.apache.hadoop.mapreduce.lib.output.TextOutputFormat;
import org.apache.hadoop.util.Tool;
import org.apache.hadoop.util.ToolRunner;

/**
 * A mapper per input, writing to several folders. Linewise reads logs whose entries span lines, and
 * Hadoop's own KeyValueTextInputFormat reads a stock list.
 */
public final class FanOut extends Configured implements Tool {
  /** Writes to folders below the job's output, and closes them all. */
  abstract static class FolderMapper<K, V> extends Mapper<K, V, Text, Text> {
    @SuppressWarnings("NullAway.Init") // Set in setup.
    private MultipleOutputs<Text, Text> outputs;

    @Override
    protected void setup(Context context) {
      outputs = new MultipleOutputs<>(context);
    }

    /** Never take a folder's name from the data unchecked: with .. it would leave the output. */
    void write(String folder, Text key, Text value) throws IOException, InterruptedException {
      outputs.write(key, value, folder + "/part");
    }

    @Override
    protected void cleanup(Context context) throws IOException, InterruptedException {
      outputs.close();
    }
  }

  /** Gives each entry's first line, with the lines that the whole entry covers. */
  public static final class LogMapper extends FolderMapper<LongWritable, LineRecord> {
    @Override
    protected void map(LongWritable line, LineRecord entry, Context context)
        throws IOException, InterruptedException {
      String file = entry.file().substring(entry.file().lastIndexOf('/') + 1);
      write(
          "ERROR".equals(entry.field("level")) ? "errors" : "notices",
          new Text(file + ":" + line + "-" + entry.endLine()),
          new Text(entry.field("message")));
    }
  }

  /** Takes KeyValueTextInputFormat's own key and value types. */
  public static final class StockMapper extends FolderMapper<Text, Text> {
    @Override
    protected void map(Text item, Text count, Context context)
        throws IOException, InterruptedException {
      if (item.getLength() > 0) {
        write(count.toString().strip().equals("0") ? "sold-out" : "in-stock", item, count);
      }
    }
  }

  @Override
  public int run(String[] args) throws Exception {
    if (args.length != 3) {
      return Jobs.usage("fan-out [-Dkey=value]... LOGS STOCK OUTPUT");
    }
    Job job = Job.getInstance(getConf(), "logs and stock, by folder");
    job.setJarByClass(FanOut.class);
    ReadOptions entries =
        ReadOptions.multiline()
            .with(Option.START, "^\\d\\d:\\d\\d:\\d\\d ")
            .with(Option.PATTERN, "^\\S+ (?<level>[A-Z]+) +(?<message>[^\\r\\n]*)");
    MultiInputFormat.configure(job)
        .input("logs", new Path(args[0]), entries, LogMapper.class)
        .input(
            "stock",
            new Path(args[1]),
            KeyValueTextInputFormat.class,
            StockMapper.class,
            Map.of(KeyValueLineRecordReader.KEY_VALUE_SEPARATOR, "="));
    job.setNumReduceTasks(0);
    job.setOutputKeyClass(Text.class);
    job.setOutputValueClass(Text.class);
    LazyOutputFormat.setOutputFormatClass(job, TextOutputFormat.class);
    FileOutputFormat.setOutputPath(job, new Path(args[2]));
    return Jobs.run(job);
  }

  public static void main(String[] args) throws Exception {
    System.exit(ToolRunner.run(new FanOut(), args));
  }
}
