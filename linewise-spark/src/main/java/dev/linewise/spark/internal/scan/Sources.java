package dev.linewise.spark.internal.scan;

import dev.linewise.UsageException;
import dev.linewise.hadoop.internal.HadoopSettings;
import dev.linewise.hadoop.internal.HadoopStore;
import dev.linewise.internal.input.InputFile;
import dev.linewise.internal.input.Inputs;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.UUID;
import java.util.regex.Pattern;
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

  private static final Pattern REJECTS = Pattern.compile("(input\\.[^.]+\\.)?rejects");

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

  /** A DataFrame may be read any number of times, so each scan lists its rejects apart. */
  Sources withOwnRejects() {
    String time = Instant.now().truncatedTo(ChronoUnit.SECONDS).toString().replace(":", "");
    String folder = "/" + time + "-" + UUID.randomUUID().toString().substring(0, 8);
    SortedMap<String, String> own = new TreeMap<>(options);
    own.replaceAll((key, value) -> REJECTS.matcher(key).matches() ? value + folder : value);
    return new Sources(session, paths, own, hadoopSettings);
  }

  /** The files as they are now. */
  public List<InputFile> list() {
    check();
    HadoopStore store = new HadoopStore(hadoop());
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
