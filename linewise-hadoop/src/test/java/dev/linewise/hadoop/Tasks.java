package dev.linewise.hadoop;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.io.WritableUtils;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.InputFormat;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.JobID;
import org.apache.hadoop.mapreduce.RecordReader;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.TaskAttemptID;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.task.JobContextImpl;
import org.apache.hadoop.mapreduce.task.TaskAttemptContextImpl;
import org.apache.hadoop.util.ReflectionUtils;

/** Drives InputFormats as map tasks do, without the time that a job takes. */
public final class Tasks {
  private Tasks() {}

  public static Path write(Path folder, String name, String text) throws IOException {
    Path file = folder.resolve(name);
    Files.createDirectories(file.getParent());
    return Files.writeString(file, text);
  }

  /** A job on a path, if there is one, with settings written as {@code key=value}. */
  public static JobConf job(Object path, long splitSize, String... settings) {
    JobConf job = new JobConf(false);
    if (path != null) {
      job.set(FileInputFormat.INPUT_DIR, path.toString());
    }
    job.setLong(FileInputFormat.SPLIT_MAXSIZE, splitSize);
    for (String setting : settings) {
      String[] parts = setting.split("=", 2);
      job.set(parts[0], parts[1]);
    }
    return job;
  }

  public static List<InputSplit> splits(InputFormat<?, ?> format, JobConf job) throws Exception {
    return format.getSplits(new JobContextImpl(job, new JobID()));
  }

  /** Each record as {@code key:value}. */
  public static List<String> read(InputFormat<?, ?> format, JobConf job) throws Exception {
    return read(format, job, splits(format, job));
  }

  public static List<String> read(
      InputFormat<?, ?> format, JobConf job, List<? extends InputSplit> splits) throws Exception {
    return read(format, job, splits, (key, value) -> key + ":" + value);
  }

  /** Reads splits in turn, and checks on the way that progress only rises, from 0 to 1. */
  public static <K, V, R> List<R> read(
      InputFormat<K, V> format,
      JobConf job,
      List<? extends InputSplit> splits,
      BiFunction<K, V, R> mapper)
      throws Exception {
    List<R> records = new ArrayList<>();
    for (InputSplit split : splits) {
      try (RecordReader<K, V> reader = open(format, job, split)) {
        float progress = 0;
        while (reader.nextKeyValue()) {
          records.add(mapper.apply(reader.getCurrentKey(), reader.getCurrentValue()));
          float now = reader.getProgress();
          if (now < progress - 1e-6 || now > 1) {
            assertThat(now).as("progress").isBetween(progress, 1f);
          }
          progress = now;
        }
      }
    }
    return records;
  }

  public static <K, V> RecordReader<K, V> open(
      InputFormat<K, V> format, JobConf job, InputSplit planned) throws Exception {
    InputSplit split = shipped(planned, job);
    TaskAttemptContext context = new TaskAttemptContextImpl(job, new TaskAttemptID());
    RecordReader<K, V> reader = format.createRecordReader(split, context);
    reader.initialize(split, context);
    return reader;
  }

  /** The split as a task gets it. */
  @SuppressWarnings("unchecked")
  public static <S> S shipped(S split, Configuration conf) throws IOException {
    Writable copy = (Writable) ReflectionUtils.newInstance(split.getClass(), conf);
    byte[] bytes = WritableUtils.toByteArray((Writable) split);
    copy.readFields(new DataInputStream(new ByteArrayInputStream(bytes)));
    return (S) copy;
  }

  /** Lines 1 to {@code count}, each holding its own number. */
  public static String numbers(int count) {
    StringBuilder text = new StringBuilder();
    for (int line = 1; line <= count; line++) {
      text.append(line).append('\n');
    }
    return text.toString();
  }

  /** What {@link #read} gives for {@link #numbers}. */
  public static List<String> numbered(int count) {
    return numbers(count).lines().map(line -> line + ":" + line).toList();
  }
}
