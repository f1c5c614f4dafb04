package dev.linewise.hadoop.internal.input;

import dev.linewise.UsageException;
import dev.linewise.hadoop.internal.HadoopSettings;
import dev.linewise.internal.problem.Texts;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.InputFormat;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.util.ReflectionUtils;
import org.jspecify.annotations.Nullable;

/** What Hadoop adds to a named input's keys: a mapper, an InputFormat, and settings for both. */
public record NamedInput(Configuration conf, String name) {
  public static final String PREFIX = HadoopSettings.PREFIX + "input.";
  public static final String PATH = "path";
  public static final String MATCH = "match";
  public static final String MAPPER = "mapper";
  public static final String INPUT_FORMAT = "inputformat";
  public static final String SETTINGS = "conf.";

  /** Every input that has a key, sorted. */
  static List<NamedInput> all(Configuration conf) {
    return conf.getPropsWithPrefix(PREFIX).keySet().stream()
        .map(key -> key.split("\\.", 2)[0])
        .distinct()
        .sorted()
        .map(name -> new NamedInput(conf, name))
        .toList();
  }

  public String key(String option) {
    return PREFIX + name + "." + option;
  }

  @Nullable String get(String option) {
    return conf.get(key(option));
  }

  /** Whether another InputFormat than ours reads it. */
  boolean isForeign() {
    return get(INPUT_FORMAT) != null;
  }

  @Nullable Class<?> mapper() {
    return get(MAPPER) == null ? null : load(MAPPER, Mapper.class);
  }

  InputFormat<?, ?> newInputFormat(Configuration own) {
    return (InputFormat<?, ?>)
        ReflectionUtils.newInstance(load(INPUT_FORMAT, InputFormat.class), own);
  }

  /** The configuration that its InputFormat and its mapper see. */
  Configuration ownConfiguration() {
    Map<String, String> settings = conf.getPropsWithPrefix(key(SETTINGS));
    if (settings.isEmpty() && !isForeign()) {
      return conf;
    }
    JobConf own = new JobConf(conf);
    conf.getPropsWithPrefix(PREFIX).keySet().forEach(key -> own.unset(PREFIX + key));
    settings.forEach(own::set);
    return own;
  }

  private Class<?> load(String option, Class<?> kind) {
    String className = conf.getTrimmed(key(option));
    Class<?> found = conf.getClassByNameOrNull(className);
    if (found == null || !kind.isAssignableFrom(found)) {
      throw new UsageException(
          Texts.cannotBe(
              key(option),
              className,
              "the full name of a subclass of " + kind.getName() + " that is in the job's jars"));
    }
    return found;
  }
}
