package dev.linewise.spark.internal.scan;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.linewise.DataException;
import dev.linewise.Option;
import dev.linewise.UsageException;
import dev.linewise.hadoop.internal.HadoopStorage;
import dev.linewise.internal.io.DataFile;
import dev.linewise.internal.io.storage.Storage;
import dev.linewise.internal.op.write.RejectsWriter;
import dev.linewise.internal.query.input.InputFile;
import dev.linewise.spark.internal.files.Sources;
import java.io.IOException;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.spark.sql.types.StructType;

/**
 * A DataFrame may be read any number of times, and a job run again. So each table of an application
 * lists its rejects in a subfolder of its own, and there each of them once.
 */
public final class RejectsFolders {
  private static final Pattern REJECTS = Pattern.compile("(input\\.[^.]+\\.)?rejects");

  private RejectsFolders() {}

  /** The sources with that subfolder. Throws if a later scan would take its lists for input. */
  public static Sources forTable(Sources sources, StructType schema) {
    sources.check();
    if (sources.options().keySet().stream().noneMatch(REJECTS.asMatchPredicate())) {
      return sources;
    }
    var context = sources.session().sparkContext();
    String time =
        Instant.ofEpochMilli(context.startTime())
            .truncatedTo(ChronoUnit.SECONDS)
            .toString()
            .replace(":", "");
    String table = context.applicationId() + sources.paths() + sources.options() + schema.json();
    String subfolder =
        "/" + time + "-" + UUID.nameUUIDFromBytes(table.getBytes(UTF_8)).toString().substring(0, 8);
    SortedMap<String, String> options = new TreeMap<>(sources.options());
    options.replaceAll(
        (key, value) -> {
          if (!REJECTS.matcher(key).matches() || value.isEmpty()) {
            return value;
          }
          refuseInInput(value, subfolder + "/list.tsv", sources);
          return value + subfolder;
        });
    return sources.withOptions(options);
  }

  /**
   * Returns the spans of the lists that are there, in order, by the stem of their names. Each
   * folder gets a list of no records, so that it can be loaded after a clean run.
   */
  static Map<String, List<Span>> prepare(List<InputFile> files) {
    Map<String, List<Span>> spans = new HashMap<>();
    folders(files)
        .forEach(
            (folder, storage) -> {
              try (RejectsWriter none = RejectsWriter.toFile(storage, folder + "/header.tsv")) {
                none.publish(false);
              }
              for (DataFile list : storage.list(HadoopStorage.pathOf(folder).toString())) {
                Matcher name = RejectLists.NAME.matcher(list.name().replaceFirst(".*/", ""));
                if (name.matches()) {
                  spans
                      .computeIfAbsent(name.group(1), stem -> new ArrayList<>())
                      .add(new Span(Long.parseLong(name.group(2)), Long.parseLong(name.group(3))));
                }
              }
            });
    return spans;
  }

  private static Map<String, Storage> folders(List<InputFile> files) {
    Map<String, Storage> folders = new HashMap<>();
    for (InputFile file : files) {
      String folder = file.options().text(Option.REJECTS);
      if (folder != null) {
        folders.put(folder, file.storage());
      }
    }
    return folders;
  }

  private static void refuseInInput(String folder, String list, Sources sources) {
    HadoopStorage storage = new HadoopStorage(sources.hadoop());
    try {
      for (String path : sources.allPaths()) {
        if (storage.wouldList(path, storage.locate(folder) + list)) {
          throw new UsageException(
              folder
                  + " is inside the input "
                  + path
                  + ", so its lists would be read as data; give rejects another folder");
        }
      }
    } catch (IOException e) {
      throw new DataException(folder, e);
    }
  }
}
