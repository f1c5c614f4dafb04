package dev.linewise.hadoop;

import static dev.linewise.hadoop.Tasks.numbered;
import static dev.linewise.hadoop.Tasks.numbers;
import static dev.linewise.hadoop.Tasks.write;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.linewise.LineRecord;
import dev.linewise.ReadOptions;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.SequenceFile;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.RecordReader;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.lib.input.CombineFileInputFormat;
import org.apache.hadoop.mapreduce.lib.input.CombineFileRecordReader;
import org.apache.hadoop.mapreduce.lib.input.CombineFileRecordReaderWrapper;
import org.apache.hadoop.mapreduce.lib.input.CombineFileSplit;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormatCounter;
import org.apache.hadoop.mapreduce.lib.input.FileSplit;
import org.apache.hadoop.mapreduce.lib.input.MultipleInputs;
import org.apache.hadoop.mapreduce.lib.input.SequenceFileInputFormat;
import org.apache.hadoop.mapreduce.lib.input.TextInputFormat;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Whole jobs on Hadoop's local runner. */
class LocalJobsIT {
  @TempDir Path folder;

  public static final class PlaceMapper extends Mapper<LongWritable, Text, String, Text> {
    @Override
    protected void map(LongWritable line, Text text, Context context)
        throws IOException, InterruptedException {
      context.write(((FileSplit) context.getInputSplit()).getPath().getName() + ":" + line, text);
    }
  }

  public static final class CityMapper extends Mapper<LongWritable, LineRecord, String, String> {
    @Override
    protected void map(LongWritable line, LineRecord record, Context context)
        throws IOException, InterruptedException {
      context.write(record.input() + ":" + line, record.field("city"));
    }
  }

  public static final class SequenceMapper extends Mapper<IntWritable, Text, String, Text> {
    @Override
    protected void map(IntWritable key, Text value, Context context)
        throws IOException, InterruptedException {
      String file = ((FileSplit) context.getInputSplit()).getPath().getName();
      context.write(context.getConfiguration().get("label") + ":" + file + ":" + key, value);
    }
  }

  public static final class Combined extends CombineFileInputFormat<LongWritable, Text> {
    static final class Wrapper extends CombineFileRecordReaderWrapper<LongWritable, Text> {
      public Wrapper(CombineFileSplit split, TaskAttemptContext context, Integer index)
          throws IOException, InterruptedException {
        super(new LineNumInputFormat(), split, context, index);
      }
    }

    @Override
    public RecordReader<LongWritable, Text> createRecordReader(
        InputSplit split, TaskAttemptContext context) throws IOException {
      return new CombineFileRecordReader<>((CombineFileSplit) split, context, Wrapper.class);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"threads", "job"})
  void aMapperGetsLineNumbersAndMayCastItsSplit(String plan) throws Exception {
    write(folder, "in/a.txt", numbers(30));
    Job job = job("linewise.plan=" + plan);
    job.setInputFormatClass(LineNumInputFormat.class);
    job.setMapperClass(PlaceMapper.class);
    assertThat(run(job))
        .containsExactlyInAnyOrderElementsOf(
            numbered(30).stream().map(line -> "a.txt:" + line).toList());
    assertThat(folder.resolve("out/part-m-00002")).exists();
    assertThat(job.getCounters().findCounter(FileInputFormatCounter.BYTES_READ).getValue())
        .isGreaterThanOrEqualTo(81);
  }

  @Test
  void worksUnderMultipleInputs() throws Exception {
    write(folder, "in/a.txt", numbers(30));
    write(folder, "other/b.txt", "x\ny\n");
    Job job = job();
    MultipleInputs.addInputPath(job, path("in"), LineNumInputFormat.class, Mapper.class);
    MultipleInputs.addInputPath(job, path("other"), TextInputFormat.class, Mapper.class);
    assertThat(run(job)).hasSize(32).containsAll(numbered(30)).contains("0:x", "2:y");
  }

  @Test
  void worksUnderCombineFileInputFormat() throws Exception {
    write(folder, "in/a.txt", numbers(30));
    write(folder, "in/b.txt", "x\ny\n");
    Job job = job();
    job.setInputFormatClass(Combined.class);
    assertThat(run(job)).hasSize(32).containsAll(numbered(30)).contains("1:x", "2:y");
  }

  @Test
  void theOldApiCountsSkippedRecords() throws Exception {
    write(folder, "in/a.txt", "a,b\n1,2\nbad\n3,4\n");
    JobConf old = (JobConf) job("linewise.format=csv", "linewise.on-error=skip").getConfiguration();
    old.setInputFormat(dev.linewise.hadoop.mapred.LineNumInputFormat.class);
    old.setMapperClass(org.apache.hadoop.mapred.lib.IdentityMapper.class);
    old.setNumMapTasks(3);
    Job job = Job.getInstance(old);
    assertThat(run(job)).containsExactlyInAnyOrder("2:1,2", "4:3,4");
    assertThat(job.getCounters().findCounter(LinewiseCounter.SKIPPED_RECORDS).getValue()).isOne();
  }

  @Test
  void eachInputHasItsMapperItsSettingsAndItsTypes() throws Exception {
    write(folder, "in/rest.txt", "plain\n");
    write(
        folder,
        "web/a.xml",
        "<all>\n<o><city>Oslo</city></o><!-- <o> -->\n<o><city>Rome</city></o></all>");
    write(folder, "hive/a", "n\1city\n1\1Bern\n");
    Job job = job();
    try (SequenceFile.Writer out =
        SequenceFile.createWriter(
            job.getConfiguration(),
            SequenceFile.Writer.file(path("seq/a.seq")),
            SequenceFile.Writer.keyClass(IntWritable.class),
            SequenceFile.Writer.valueClass(Text.class))) {
      out.append(new IntWritable(7), new Text("seven"));
    }
    MultiInputFormat.configure(job)
        .input("web", path("web"), ReadOptions.xml("o"), CityMapper.class)
        .input("hive", path("hive"), ReadOptions.csv().withDelimiter("\1"), CityMapper.class)
        .input(
            "seq",
            path("seq"),
            SequenceFileInputFormat.class,
            SequenceMapper.class,
            Map.of("label", "own"));
    job.setMapperClass(Mapper.class);
    assertThat(run(job))
        .containsExactlyInAnyOrder(
            "1:plain", "web:2:Oslo", "web:3:Rome", "hive:2:Bern", "own:a.seq:7:seven");
  }

  @Test
  void keysAloneSetUpAJobWithMappersPackingAndRejects() throws Exception {
    write(folder, "in/a.csv", "city,n\nOslo,1\nbad\n");
    write(folder, "in/b.csv", "n,city\nbad\n2,Rome\n");
    Job job =
        job(
            "mapreduce.job.inputformat.class=" + MultiInputFormat.class.getName(),
            "linewise.split-size=1m",
            "linewise.pack=true",
            "linewise.on-error=skip",
            "linewise.rejects=" + folder + "/rejects",
            "linewise.input.shop.match=*.csv",
            "linewise.input.shop.mapper=" + CityMapper.class.getName());
    assertThat(run(job)).containsExactly("shop:2:Oslo", "shop:3:Rome");
    assertThat(job.getCounters().findCounter(LinewiseCounter.SKIPPED_RECORDS).getValue())
        .isEqualTo(2);
    assertThat(folder.resolve("rejects").toFile().list()).hasSize(2);
  }

  @ParameterizedTest
  @ValueSource(strings = {"bad\n", "\"never closed,1\n"})
  void aBadRecordReachesTheTerminal(String bad) throws Exception {
    write(folder, "in/a.csv", "city,n\n" + "Oslo,1\n".repeat(9) + bad + "Rome,2\n");
    assertThat(failureOf(job())).contains(folder + "/in/a.csv:11: ");
  }

  @Test
  void soDoesAFieldThatAFileLacks() throws Exception {
    write(folder, "in/a.csv", "town,n\nOslo,1\n");
    assertThat(failureOf(job())).contains("a.csv: there is no field 'city'");
  }

  private String failureOf(Job job) throws Exception {
    job.setInputFormatClass(MultiInputFormat.class);
    job.setMapperClass(CityMapper.class);
    PrintStream terminal = System.err;
    ByteArrayOutputStream shown = new ByteArrayOutputStream();
    System.setErr(new PrintStream(shown, true, UTF_8));
    try {
      assertThat(job.waitForCompletion(false)).isFalse();
    } finally {
      System.setErr(terminal);
    }
    return shown.toString(UTF_8);
  }

  private Job job(String... settings) throws IOException {
    Configuration conf = new Configuration();
    Tasks.job(null, 30, settings)
        .forEach(setting -> conf.set(setting.getKey(), setting.getValue()));
    conf.set("hadoop.tmp.dir", folder + "/tmp");
    conf.set("mapreduce.output.textoutputformat.separator", ":");
    conf.setInt(Job.COMPLETION_POLL_INTERVAL_KEY, 20);
    Job job = Job.getInstance(conf);
    job.setNumReduceTasks(0);
    FileInputFormat.addInputPath(job, path("in"));
    FileOutputFormat.setOutputPath(job, path("out"));
    return job;
  }

  private List<String> run(Job job) throws Exception {
    assertThat(job.waitForCompletion(false)).isTrue();
    List<String> lines = new ArrayList<>();
    try (Stream<Path> files = Files.list(folder.resolve("out"))) {
      for (Path file : files.filter(path -> path.toString().contains("/part-")).toList()) {
        lines.addAll(Files.readAllLines(file));
      }
    }
    return lines;
  }

  private org.apache.hadoop.fs.Path path(String name) {
    return new org.apache.hadoop.fs.Path(folder + "/" + name);
  }
}
