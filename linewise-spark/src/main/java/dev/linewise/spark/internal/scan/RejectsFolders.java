package dev.linewise.spark.internal.scan;

import dev.linewise.DataException;
import dev.linewise.UsageException;
import dev.linewise.hadoop.internal.HadoopStorage;
import dev.linewise.spark.internal.files.Sources;
import java.io.IOException;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.UUID;
import java.util.regex.Pattern;

/** A DataFrame may be read any number of times, so each scan lists its rejects in a subfolder. */
public final class RejectsFolders {
  private static final Pattern REJECTS = Pattern.compile("(input\\.[^.]+\\.)?rejects");

  private RejectsFolders() {}

  /** The sources of one scan. Throws if a later scan would take its lists for input. */
  public static Sources forScan(Sources sources) {
    sources.check();
    String time = Instant.now().truncatedTo(ChronoUnit.SECONDS).toString().replace(":", "");
    String subfolder = "/" + time + "-" + UUID.randomUUID().toString().substring(0, 8);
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
