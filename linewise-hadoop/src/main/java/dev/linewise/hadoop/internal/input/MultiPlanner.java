package dev.linewise.hadoop.internal.input;

import dev.linewise.Option;
import dev.linewise.UsageException;
import dev.linewise.hadoop.internal.HadoopSettings;
import dev.linewise.hadoop.internal.HadoopStorage;
import dev.linewise.internal.io.DataFile;
import dev.linewise.internal.io.storage.Glob;
import dev.linewise.internal.problem.OptionSyntax;
import dev.linewise.internal.problem.Texts;
import dev.linewise.internal.query.input.InputFile;
import dev.linewise.internal.query.input.Inputs;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.serializer.SerializationFactory;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.JobContext;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.task.JobContextImpl;
import org.apache.hadoop.util.StringUtils;

/** Routes a job's files to its named inputs, and plans each with Linewise or its InputFormat. */
public final class MultiPlanner {
  private final JobContext job;
  private final Configuration conf;
  private final HadoopStorage storage;

  /** A copy of the job, which shares its credentials, for listing one path after another. */
  private final JobContext lister;

  private final Map<String, List<DataFile>> listed = new HashMap<>();

  public MultiPlanner(JobContext job) {
    this.job = job;
    conf = job.getConfiguration();
    storage = new HadoopStorage(conf);
    lister = new JobContextImpl(new JobConf(conf), job.getJobID());
    lister.getConfiguration().setIfUnset(FileInputFormat.INPUT_DIR_RECURSIVE, "true");
  }

  public List<InputSplit> splits() throws IOException, InterruptedException {
    List<NamedInput> named = NamedInput.all(conf);
    List<NamedInput> foreign = named.stream().filter(NamedInput::isForeign).toList();
    Inputs inputs = Inputs.of(settings(named), OptionSyntax.HADOOP);
    foreign.forEach(input -> inputs.keepArchivesWhole(input.name()));
    boolean hasJobPaths = FileInputFormat.getInputPaths(job).length > 0;
    if (!hasJobPaths && !inputs.hasPaths() && foreign.isEmpty()) {
      throw new UsageException(
          "the job has no input paths; add some, or set " + NamedInput.PREFIX + "NAME.path");
    }
    List<InputFile> files;
    try {
      files = inputs.route(hasJobPaths ? listJob() : List.of(), this::list, storage);
    } catch (UncheckedIOException e) {
      throw e.getCause();
    }
    List<InputSplit> foreignSplits = new ArrayList<>();
    List<InputFile> ours = new ArrayList<>(files);
    for (NamedInput input : foreign) {
      foreignSplits.addAll(foreignSplits(input, files));
      ours.removeIf(file -> input.name().equals(file.input()));
    }
    List<InputSplit> splits =
        new JobPlanner(job, file -> HadoopSettings.splitSize(conf, file.file())).splits(ours);
    splits.addAll(foreignSplits);
    InputMapper.install(conf);
    return splits;
  }

  /** The keys for core, which also routes files to foreign inputs. */
  private SortedMap<String, String> settings(List<NamedInput> named) {
    SortedMap<String, String> settings = HadoopSettings.read(conf);
    for (NamedInput input : named) {
      String prefix = input.key("").substring(HadoopSettings.PREFIX.length());
      Set<String> options =
          new HashSet<>(settings.subMap(prefix, prefix + Character.MAX_VALUE).keySet());
      boolean routed =
          options.removeAll(Set.of(prefix + NamedInput.PATH, prefix + NamedInput.MATCH));
      if (input.isForeign() && !options.isEmpty()) {
        throw new UsageException(
            Texts.quoted(HadoopSettings.PREFIX + options.iterator().next())
                + " does not apply to another InputFormat; write its settings as "
                + input.key(NamedInput.SETTINGS)
                + "KEY");
      }
      if (input.isForeign() && routed) {
        settings.put(prefix + Option.FORMAT.key(), "lines");
      }
      if (input.mapper() != null && !input.isForeign() && !routed) {
        throw new UsageException(
            "input "
                + Texts.quoted(input.name())
                + " has a mapper but no files; give it a path or a match");
      }
    }
    return settings;
  }

  /** The InputFormat gets its input's paths as they were written, and the files that it matched. */
  private List<InputSplit> foreignSplits(NamedInput input, List<InputFile> files)
      throws IOException, InterruptedException {
    String written = input.get(NamedInput.PATH);
    List<String> paths = new ArrayList<>(written == null ? List.of() : Glob.splitList(written));
    Set<String> covered = new HashSet<>();
    paths.forEach(path -> list(path).forEach(file -> covered.add(file.location())));
    for (InputFile file : files) {
      if (input.name().equals(file.input()) && !covered.contains(file.file().location())) {
        paths.add(
            HadoopStorage.pathOf(file.file()).toString().replaceAll("[*?\\[\\]{}\\\\]", "\\\\$0"));
      }
    }
    if (paths.isEmpty() && input.get(NamedInput.MATCH) != null) {
      return List.of();
    }
    Configuration own = input.ownConfiguration();
    if (input.get(NamedInput.SETTINGS + FileInputFormat.INPUT_DIR) == null) {
      setPaths(own, paths);
    }
    SerializationFactory serializers = new SerializationFactory(own);
    List<InputSplit> splits = new ArrayList<>();
    for (InputSplit split :
        input.newInputFormat(own).getSplits(new JobContextImpl(own, job.getJobID()))) {
      splits.add(new ForeignSplit(input.name(), split, serializers));
    }
    return splits;
  }

  private List<DataFile> listJob() throws IOException {
    return JobFiles.files(
        new JobFiles(lister, true).list(lister, FileInputFormat.getInputPaths(lister)), conf);
  }

  private List<DataFile> list(String path) {
    return listed.computeIfAbsent(
        path,
        key -> {
          try {
            setPaths(lister.getConfiguration(), List.of(path));
            return listJob();
          } catch (IOException e) {
            throw new UncheckedIOException(e);
          }
        });
  }

  private void setPaths(Configuration target, List<String> paths) {
    List<String> escaped = new ArrayList<>();
    for (String path : paths) {
      if (path.isBlank()) {
        throw new UsageException("an input's path is empty; remove the comma or give a path");
      }
      Path qualified = HadoopStorage.pathOf(storage.locate(path));
      escaped.add(StringUtils.escapeString(qualified.toString()));
    }
    target.set(FileInputFormat.INPUT_DIR, String.join(",", escaped));
  }
}
