package dev.linewise.spark.internal.files;

import static java.util.Objects.requireNonNullElse;

import dev.linewise.UsageException;
import dev.linewise.internal.io.storage.Glob;
import dev.linewise.internal.problem.OptionSyntax;
import dev.linewise.internal.query.input.Inputs;
import dev.linewise.spark.internal.port.Port;
import java.util.ArrayList;
import java.util.List;
import java.util.SortedMap;
import java.util.function.Predicate;
import org.apache.hadoop.conf.Configuration;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/**
 * Where a table's files are, and how they are read.
 *
 * @param options Linewise's, as {@link Inputs} takes them
 * @param hadoopSettings what to set over the session's Hadoop configuration
 * @param fileOptions those that all of Spark's file sources have
 * @param port null under the name {@code linewise}
 */
public record Sources(
    SparkSession session,
    List<String> paths,
    SortedMap<String, String> options,
    SortedMap<String, String> hadoopSettings,
    FileOptions fileOptions,
    @Nullable Port port,
    KeptIndex kept) {

  public Configuration hadoop() {
    Configuration hadoop = session.sessionState().newHadoopConf();
    hadoopSettings.forEach(hadoop::set);
    return hadoop;
  }

  public Sources withOptions(SortedMap<String, String> others) {
    return new Sources(session, paths, others, hadoopSettings, fileOptions, port, kept);
  }

  /** Throws {@link UsageException} if an option is wrong. It looks at no file. */
  public void check() {
    if (port == null && !Inputs.of(options, OptionSyntax.SPARK).hasPaths() && paths.isEmpty()) {
      throw new UsageException("there is nothing to read; give a path, or set input.NAME.path");
    }
  }

  /** The paths of the table and of its named inputs. */
  public List<String> allPaths() {
    List<String> all = new ArrayList<>(paths);
    options.forEach(
        (key, value) -> {
          if (key.matches("input\\.[^.]+\\.path")) {
            all.addAll(Glob.splitList(value));
          }
        });
    return all;
  }

  /**
   * The files as they are now or, for a ported job, as they were at first. Folder columns that the
   * schema names have its types.
   */
  public Listing list(StructType schema) {
    return list(schema, null);
  }

  /** The files that are there now, of those that a stream wants. */
  public Listing listAgain(StructType schema, Predicate<Arrival> wanted) {
    return new Sources(session, paths, options, hadoopSettings, fileOptions, port, new KeptIndex())
        .list(schema, wanted);
  }

  private Listing list(StructType schema, @Nullable Predicate<Arrival> wanted) {
    check();
    return port == null
        ? new LinewiseLister(this).list(schema, wanted)
        : SparkLister.list(
            this,
            schema,
            requireNonNullElse(wanted, file -> true),
            folders -> port.format().readOptions(port.data(schema, folders)));
  }

  /** The paths alone, since settings may hold secrets. */
  @Override
  public String toString() {
    return paths.toString();
  }
}
