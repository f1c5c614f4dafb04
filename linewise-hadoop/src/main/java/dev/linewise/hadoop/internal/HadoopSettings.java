package dev.linewise.hadoop.internal;

import dev.linewise.internal.io.DataFile;
import dev.linewise.internal.query.input.Inputs;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.MRConfig;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;

/** The {@code linewise.*} keys of a configuration. */
public final class HadoopSettings {
  public static final String PREFIX = "linewise.";

  /** Keys under this carry the state of our own jobs, and are no options. */
  public static final String INTERNAL_PREFIX = PREFIX + "internal.";

  /** Whether the InputFormats let small files share tasks. */
  public static final String PACK = PREFIX + "pack";

  /** Whether the InputFormats count all files first, so that mappers can read {@code _row}. */
  public static final String ROW_NUMBERS = PREFIX + "row-numbers";

  /** Keys that only the Hadoop layer knows. */
  private static final Pattern NOT_FOR_CORE =
      Pattern.compile(
          "internal\\..*|pack|row-numbers|input\\.[^.]+\\.(mapper|inputformat|conf\\..+)");

  private static final Pattern FOLDERS = Pattern.compile("(input\\.[^.]+\\.)?(index-dir|rejects)");

  private static final int SLOTS_OF_A_SMALL_CLUSTER = 8;

  private HadoopSettings() {}

  /** What {@link Inputs#of} takes: the keys without their prefix, and folders as locations. */
  public static SortedMap<String, String> read(Configuration conf) {
    SortedMap<String, String> settings = new TreeMap<>(conf.getPropsWithPrefix(PREFIX));
    settings.keySet().removeIf(NOT_FOR_CORE.asMatchPredicate());
    return withLocations(settings, new HadoopStorage(conf));
  }

  /** A copy of some settings in which the options that name a folder hold its location. */
  public static SortedMap<String, String> withLocations(
      SortedMap<String, String> given, HadoopStorage storage) {
    SortedMap<String, String> settings = new TreeMap<>(given);
    settings.replaceAll(
        (key, value) -> {
          if (value.isEmpty() || !FOLDERS.matcher(key).matches()) {
            return value;
          }
          // Tasks have other working folders.
          return storage.locate(HadoopStorage.pathOf(storage.locate(value)).toString());
        });
    return settings;
  }

  /** Whether jobs run in this process, on Hadoop's local runner. */
  public static boolean runsLocally(Configuration conf) {
    return conf.get(MRConfig.FRAMEWORK_NAME, MRConfig.LOCAL_FRAMEWORK_NAME)
        .equals(MRConfig.LOCAL_FRAMEWORK_NAME);
  }

  /** How many tasks may be counted on to run at once. A job is not told, so this errs low. */
  public static int slots(Configuration conf) {
    return runsLocally(conf) ? 1 : SLOTS_OF_A_SMALL_CLUSTER;
  }

  /** A file's bytes per task as FileInputFormat has it: the block size, within the job's bounds. */
  public static long splitSize(Configuration conf, DataFile file) {
    long least = Math.max(1, conf.getLong(FileInputFormat.SPLIT_MINSIZE, 1));
    long most = conf.getLong(FileInputFormat.SPLIT_MAXSIZE, Long.MAX_VALUE);
    return Math.max(least, Math.min(most, new HadoopStorage(conf).blockSize(file)));
  }
}
