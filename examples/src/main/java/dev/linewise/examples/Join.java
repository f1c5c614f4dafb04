package dev.linewise.examples;

import dev.linewise.LineRecord;
import dev.linewise.Option;
import dev.linewise.ReadOptions;
import dev.linewise.hadoop.MultiInputFormat;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import org.apache.hadoop.conf.Configured;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.Reducer;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.apache.hadoop.util.Tool;
import org.apache.hadoop.util.ToolRunner;

/**
 * Joins customers, in plain text, with their orders, in XML-like text. A file whose path contains
 * {@code text_prefix} holds customers, and one whose path contains {@code xml_prefix} holds orders.
 * Other files are read as lines, each a note on the customer that its first word names.
 */
public final class Join extends Configured implements Tool {
  private static final String CUSTOMERS = "customers";
  private static final String ORDERS = "orders";
  private static final String NONE = "-";

  /** Keys every record by its customer, and tags it with its input. */
  public static final class TaggingMapper extends Mapper<LongWritable, LineRecord, Text, Text> {
    @Override
    protected void map(LongWritable line, LineRecord record, Context context)
        throws IOException, InterruptedException {
      String file = record.file().substring(record.file().lastIndexOf('/') + 1);
      String place = file + ":" + line;
      if (CUSTOMERS.equals(record.input())) {
        write(context, field(record, "id"), CUSTOMERS, field(record, "name"));
      } else if (ORDERS.equals(record.input())) {
        write(context, field(record, "customer"), ORDERS, field(record, "item") + "\t" + place);
      } else if (!record.text().isBlank()) {
        String[] words = record.text().strip().split("\\s+", 2);
        write(context, words[0], "notes", (words.length > 1 ? words[1] : NONE) + "\t" + place);
      }
    }

    private static String field(LineRecord record, String name) {
      return Objects.toString(record.field(name), NONE).replaceAll("\\s+", " ");
    }

    private void write(Context context, String id, String tag, String value)
        throws IOException, InterruptedException {
      context.write(new Text(id), new Text(tag + "\t" + value));
    }
  }

  /** A full outer join: a side that has nothing for a customer shows as a dash. */
  public static final class JoiningReducer extends Reducer<Text, Text, Text, Text> {
    @Override
    protected void reduce(Text id, Iterable<Text> values, Context context)
        throws IOException, InterruptedException {
      List<String> names = new ArrayList<>();
      List<String> entries = new ArrayList<>();
      for (Text value : values) {
        String[] tagged = value.toString().split("\t", 2);
        (tagged[0].equals(CUSTOMERS) ? names : entries).add(tagged[1]);
      }
      Collections.sort(names);
      Collections.sort(entries);
      for (String name : names.isEmpty() ? List.of(NONE) : names) {
        for (String entry : entries.isEmpty() ? List.of(NONE + "\t" + NONE) : entries) {
          context.write(id, new Text(name + "\t" + entry));
        }
      }
    }
  }

  @Override
  public int run(String[] args) throws Exception {
    String textPrefix = getConf().get("text_prefix", "");
    String xmlPrefix = getConf().get("xml_prefix", "");
    if (args.length != 2 || textPrefix.isEmpty() || xmlPrefix.isEmpty()) {
      return Jobs.usage("join -Dtext_prefix=TEXT -Dxml_prefix=TEXT INPUT OUTPUT");
    }
    Job job = Job.getInstance(getConf(), "customers with their orders");
    job.setJarByClass(Join.class);
    ReadOptions idAndName =
        ReadOptions.lines()
            .with(Option.PATTERN, "^\\s*(?<id>\\S+)\\s+(?<name>.*\\S)")
            .with(Option.SKIP_BLANK, "true");
    MultiInputFormat.configure(job)
        .options(ReadOptions.lines())
        .match(CUSTOMERS, anywhere(textPrefix), idAndName)
        .match(ORDERS, anywhere(xmlPrefix), ReadOptions.pseudoXml("order"));
    job.setMapperClass(TaggingMapper.class);
    job.setReducerClass(JoiningReducer.class);
    job.setOutputKeyClass(Text.class);
    job.setOutputValueClass(Text.class);
    FileInputFormat.addInputPaths(job, args[0]);
    FileOutputFormat.setOutputPath(job, new Path(args[1]));
    return Jobs.run(job);
  }

  /** The glob of all paths that contain this text. */
  private static String anywhere(String text) {
    return "**" + text.replaceAll("\\p{Punct}", "\\\\$0") + "**";
  }

  public static void main(String[] args) throws Exception {
    System.exit(ToolRunner.run(new Join(), args));
  }
}
