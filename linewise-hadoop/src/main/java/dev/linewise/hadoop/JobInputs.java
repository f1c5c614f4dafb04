package dev.linewise.hadoop;

import dev.linewise.LineRecord;
import dev.linewise.ReadOptions;
import dev.linewise.UsageException;
import dev.linewise.hadoop.internal.HadoopSettings;
import dev.linewise.hadoop.internal.input.NamedInput;
import dev.linewise.internal.problem.Texts;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.mapreduce.InputFormat;
import org.apache.hadoop.mapreduce.Mapper;

/**
 * Sets the keys of {@link MultiInputFormat} in a job. A path is a file, a folder or a glob, and one
 * given to two inputs is read by both. A name has no dots, and is given once.
 */
public final class JobInputs {
  private final Configuration conf;

  JobInputs(Configuration conf) {
    this.conf = conf;
  }

  /** The options of files that no input claims, and of every input that leaves them unset. */
  public JobInputs options(ReadOptions options) {
    return set(HadoopSettings.PREFIX, options.toMap());
  }

  /** Lets small files of one input share tasks. The splits are then {@code CombineFileSplit}s. */
  public JobInputs packSmallFiles() {
    conf.setBoolean(HadoopSettings.PACK, true);
    return this;
  }

  /** An input for the job's mapper. */
  public JobInputs input(String name, Path path, ReadOptions options) {
    return add(name, NamedInput.PATH, listed(path), options);
  }

  /** An input with a mapper of its own. */
  public JobInputs input(
      String name,
      Path path,
      ReadOptions options,
      Class<? extends Mapper<LongWritable, LineRecord, ?, ?>> mapper) {
    return input(name, path, options).set(name, NamedInput.MAPPER, mapper);
  }

  /** An input that another InputFormat reads. */
  @SuppressWarnings("rawtypes") // A class literal, such as SequenceFileInputFormat's, is raw.
  public JobInputs input(
      String name, Path path, Class<? extends InputFormat> format, Class<? extends Mapper> mapper) {
    return input(name, path, format, mapper, Map.of());
  }

  /** Adds an input with Hadoop settings that only this input's InputFormat and mapper see. */
  @SuppressWarnings("rawtypes")
  public JobInputs input(
      String name,
      Path path,
      Class<? extends InputFormat> format,
      Class<? extends Mapper> mapper,
      Map<String, String> settings) {
    return input(name, path, ReadOptions.defaults())
        .set(name, NamedInput.INPUT_FORMAT, format)
        .set(name, NamedInput.MAPPER, mapper)
        .set(new NamedInput(conf, name).key(NamedInput.SETTINGS), settings);
  }

  /** An input that claims those of the job's own files whose path ends in this glob. */
  public JobInputs match(String name, String glob, ReadOptions options) {
    return add(name, NamedInput.MATCH, glob, options);
  }

  /**
   * An input with a mapper of its own, which claims those of the job's files whose path ends in
   * this glob.
   */
  public JobInputs match(
      String name,
      String glob,
      ReadOptions options,
      Class<? extends Mapper<LongWritable, LineRecord, ?, ?>> mapper) {
    return match(name, glob, options).set(name, NamedInput.MAPPER, mapper);
  }

  private JobInputs add(String name, String route, String value, ReadOptions options) {
    NamedInput input = new NamedInput(conf, name);
    if (name.isEmpty() || name.contains(".")) {
      throw new UsageException(Texts.quoted(name) + " cannot name an input; leave out the dots");
    }
    if (conf.get(input.key(NamedInput.PATH)) != null
        || conf.get(input.key(NamedInput.MATCH)) != null) {
      throw new UsageException(
          "input "
              + Texts.quoted(name)
              + " is given twice; use another name, or a glob such as {a,b}");
    }
    conf.set(input.key(route), value);
    return set(input.key(""), options.toMap());
  }

  private JobInputs set(String name, String option, Class<?> type) {
    conf.set(new NamedInput(conf, name).key(option), type.getName());
    return this;
  }

  private JobInputs set(String prefix, Map<String, String> settings) {
    settings.forEach((key, value) -> conf.set(prefix + key, value));
    return this;
  }

  /** The path as a list of one. */
  private static String listed(Path path) {
    return path.toString().replace(",", "\\,");
  }
}
