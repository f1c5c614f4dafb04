package dev.linewise.spark.internal.scan;

import dev.linewise.UsageException;
import dev.linewise.hadoop.internal.HadoopSettings;
import dev.linewise.hadoop.internal.HadoopStorage;
import dev.linewise.internal.input.InputFile;
import dev.linewise.internal.input.Inputs;
import java.util.List;
import java.util.SortedMap;
import org.apache.hadoop.conf.Configuration;
import org.apache.spark.sql.SparkSession;

/**
 * Where a table's files are, and how they are read.
 *
 * @param options Linewise's, as {@link Inputs} takes them
 * @param hadoopSettings what to set over the session's Hadoop configuration
 */
public record Sources(
    SparkSession session,
    List<String> paths,
    SortedMap<String, String> options,
    SortedMap<String, String> hadoopSettings) {

  public Configuration hadoop() {
    Configuration hadoop = session.sessionState().newHadoopConf();
    hadoopSettings.forEach(hadoop::set);
    return hadoop;
  }

  /** Throws {@link UsageException} if an option is wrong. It looks at no file. */
  public void check() {
    if (!Inputs.of(options).hasPaths() && paths.isEmpty()) {
      throw new UsageException("there is nothing to read; give a path, or set input.NAME.path");
    }
  }

  /** The files as they are now. */
  public List<InputFile> list() {
    check();
    HadoopStorage store = new HadoopStorage(hadoop());
    List<InputFile> files =
        Inputs.of(HadoopSettings.withLocations(options, store)).resolve(paths, store);
    for (InputFile file : files) {
      if (file.isPipe()) {
        throw new UsageException(file.name() + ": tasks cannot read a pipe; save it as a file");
      }
    }
    return files;
  }

  /** The paths alone, since settings may hold secrets. */
  @Override
  public String toString() {
    return paths.toString();
  }
}
