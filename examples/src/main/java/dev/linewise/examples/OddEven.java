package dev.linewise.examples;

import dev.linewise.DataException;
import dev.linewise.hadoop.LineNumInputFormat;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.MathContext;
import org.apache.hadoop.conf.Configured;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.Reducer;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.input.FileSplit;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.apache.hadoop.util.Tool;
import org.apache.hadoop.util.ToolRunner;

/** The mean of the numbers on odd lines, and of those on even lines. Blank lines are left out. */
public final class OddEven extends Configured implements Tool {
  /** A count and an exact sum. Unlike means, these can be added up in any order. */
  public static final class Total implements Writable {
    private long count;
    private BigDecimal sum = BigDecimal.ZERO;

    void add(long moreCount, BigDecimal moreSum) {
      count += moreCount;
      sum = sum.add(moreSum);
    }

    static Total of(Iterable<Total> parts) {
      Total total = new Total();
      for (Total part : parts) {
        total.add(part.count, part.sum);
      }
      return total;
    }

    @Override
    public void write(DataOutput out) throws IOException {
      out.writeLong(count);
      out.writeUTF(sum.toString());
    }

    @Override
    public void readFields(DataInput in) throws IOException {
      count = in.readLong();
      sum = new BigDecimal(in.readUTF());
    }
  }

  /** Adds up its split, because a pair per line would cost far more than reading the line. */
  public static final class ParityMapper extends Mapper<LongWritable, Text, Text, Total> {
    /** An exact sum with 1e999999999 would need a billion digits. */
    private static final int MOST_DIGITS = 1000;

    private final Total odd = new Total();
    private final Total even = new Total();

    @Override
    protected void map(LongWritable line, Text value, Context context) {
      String text = value.toString().strip();
      if (text.isEmpty()) {
        return;
      }
      try {
        (line.get() % 2 == 1 ? odd : even).add(1, parse(text));
      } catch (NumberFormatException e) {
        String file = ((FileSplit) context.getInputSplit()).getPath().toUri().getPath();
        String shown = text.substring(0, Math.min(text.length(), 60));
        DataException bad =
            new DataException(
                file,
                line.get(),
                "'" + shown + "' is no number of up to " + MOST_DIGITS + " digits");
        System.err.println(bad.getMessage()); // Hadoop's local runner would only log it.
        throw bad;
      }
    }

    @Override
    protected void cleanup(Context context) throws IOException, InterruptedException {
      context.write(new Text("odd"), odd);
      context.write(new Text("even"), even);
    }

    private static BigDecimal parse(String text) {
      BigDecimal number = text.length() <= MOST_DIGITS ? new BigDecimal(text) : null;
      if (number == null || Math.abs((long) number.scale()) > MOST_DIGITS) {
        throw new NumberFormatException();
      }
      return number;
    }
  }

  /** Adds totals up on the map side. */
  public static final class TotalCombiner extends Reducer<Text, Total, Text, Total> {
    @Override
    protected void reduce(Text parity, Iterable<Total> parts, Context context)
        throws IOException, InterruptedException {
      context.write(parity, Total.of(parts));
    }
  }

  /** Divides once, at the end, to 20 significant digits. */
  public static final class MeanReducer extends Reducer<Text, Total, Text, Text> {
    @Override
    protected void reduce(Text parity, Iterable<Total> parts, Context context)
        throws IOException, InterruptedException {
      Total total = Total.of(parts);
      if (total.count > 0) {
        BigDecimal mean = total.sum.divide(BigDecimal.valueOf(total.count), new MathContext(20));
        context.write(parity, new Text(mean.stripTrailingZeros().toPlainString()));
      }
    }
  }

  @Override
  public int run(String[] args) throws Exception {
    if (args.length != 2) {
      return Jobs.usage("odd-even [-Dkey=value]... INPUT OUTPUT");
    }
    Job job = Job.getInstance(getConf(), "odd and even lines");
    job.setJarByClass(OddEven.class);
    job.setInputFormatClass(LineNumInputFormat.class);
    job.setMapperClass(ParityMapper.class);
    job.setMapOutputValueClass(Total.class);
    job.setCombinerClass(TotalCombiner.class);
    job.setReducerClass(MeanReducer.class);
    job.setOutputKeyClass(Text.class);
    job.setOutputValueClass(Text.class);
    FileInputFormat.addInputPaths(job, args[0]);
    FileOutputFormat.setOutputPath(job, new Path(args[1]));
    return Jobs.run(job);
  }

  public static void main(String[] args) throws Exception {
    System.exit(ToolRunner.run(new OddEven(), args));
  }
}
