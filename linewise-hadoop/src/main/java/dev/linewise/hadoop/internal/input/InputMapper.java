package dev.linewise.hadoop.internal.input;

import dev.linewise.LinewiseException;
import dev.linewise.UsageException;
import dev.linewise.hadoop.internal.HadoopSettings;
import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.lib.map.WrappedMapper;
import org.apache.hadoop.util.ReflectionUtils;

/** Runs the mapper of a split's input or, if that has none, the job's own. */
public final class InputMapper<K1, V1, K2, V2> extends Mapper<K1, V1, K2, V2> {
  private static final String JOB_MAPPER = HadoopSettings.INTERNAL_PREFIX + "mapper";

  /**
   * Takes the place of the job's mapper. It is done while planning, so that it holds whenever the
   * job's mapper was set, and for a job that is set up with keys alone.
   */
  static void install(Configuration conf) {
    if (!isInstalled(conf)) {
      conf.set(JOB_MAPPER, conf.get(MRJobConfig.MAP_CLASS_ATTR, Mapper.class.getName()));
      conf.set(MRJobConfig.MAP_CLASS_ATTR, InputMapper.class.getName());
    }
  }

  /** Throws if a split's input has a mapper that is not going to run. */
  public static void checkInstalled(InputSplit split, Configuration conf) {
    NamedInput input = inputOf(split, conf);
    if (input.get(NamedInput.MAPPER) != null && !isInstalled(conf)) {
      throw new UsageException(
          input.key(NamedInput.MAPPER)
              + " works only where MultiInputFormat is the InputFormat of a MapReduce job itself;"
              + " remove the key, or MultipleInputs");
    }
  }

  private static boolean isInstalled(Configuration conf) {
    return InputMapper.class.getName().equals(conf.get(MRJobConfig.MAP_CLASS_ATTR));
  }

  private static NamedInput inputOf(InputSplit split, Configuration conf) {
    if (split instanceof ForeignSplit foreign) {
      return new NamedInput(conf, foreign.input());
    }
    return new NamedInput(conf, split instanceof Planned.Carrier own ? own.planned().input() : "");
  }

  @Override
  @SuppressWarnings("unchecked") // As with any mapper, nothing checks the job's types.
  public void run(Context context) throws IOException, InterruptedException {
    Configuration conf = context.getConfiguration();
    InputSplit split = context.getInputSplit();
    try {
      NamedInput input = inputOf(split, conf);
      Configuration own = input.ownConfiguration();
      Class<?> type = input.mapper();
      if (type == null) {
        type = conf.getClass(JOB_MAPPER, Mapper.class);
      }
      InputSplit inner = split instanceof ForeignSplit foreign ? foreign.inner(own) : split;
      ((Mapper<K1, V1, K2, V2>) ReflectionUtils.newInstance(type, own))
          .run(viewOf(context, inner, own));
    } catch (LinewiseException e) {
      throw Errors.inTask(e, context.getTaskAttemptID());
    }
  }

  /** The context as it would be in a job with this input alone. */
  private Context viewOf(Context context, InputSplit split, Configuration conf) {
    return new WrappedMapper<K1, V1, K2, V2>().new Context(context) {
      @Override
      public InputSplit getInputSplit() {
        return split;
      }

      @Override
      public Configuration getConfiguration() {
        return conf;
      }
    };
  }
}
