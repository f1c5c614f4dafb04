package dev.linewise.spark.internal.scan;

import dev.linewise.DataException;
import dev.linewise.UsageException;
import dev.linewise.hadoop.internal.HadoopStorage;
import dev.linewise.internal.storage.Glob;
import dev.linewise.spark.internal.files.Sources;
import java.io.File;
import java.io.IOException;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.UUID;
import java.util.regex.Pattern;
import org.apache.hadoop.fs.Path;

/** A DataFrame may be read any number of times, so each scan lists its rejects in a subfolder. */
public final class RejectsFolders {
  private static final Pattern REJECTS = Pattern.compile("(input\\.[^.]+\\.)?rejects");

  private static final Pattern HIDDEN = Pattern.compile("(^|/)[._]");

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

    HadoopStorage store = new HadoopStorage(sources.hadoop());
    String file = canonical(store.locate(folder), store) + list;
    for (String path : sources.allPaths()) {
      String location = store.locate(path);
      int wildcard = Glob.firstWildcard(location);
      int glob = wildcard < 0 ? location.length() : location.lastIndexOf('/', wildcard) + 1;
      if (finds(canonical(location, store), "", file)
          || finds(canonical(location.substring(0, glob), store), location.substring(glob), file)) {
        throw new UsageException(
            folder
                + " is inside the input "
                + path
                + ", so its lists would be read as data; give rejects another folder");
      }
    }
  }

  /** Whether listing a glob, which may be empty, below a folder would give this file. */
  private static boolean finds(String root, String glob, String file) {
    String prefix = root.endsWith("/") ? root : root + "/";
    if (!file.startsWith(prefix)) {
      return false;
    }
    String below = file.substring(prefix.length());
    return !HIDDEN.matcher(below).find() && Glob.withContents(glob).matcher(below).matches();
  }

  /** One spelling for all ways to name a place, which need not exist. */
  private static String canonical(String location, HadoopStorage store) {
    try {
      if (HadoopStorage.isLocal(location)) {
        return new File(location).getCanonicalPath().replace(File.separatorChar, '/');
      }
      Path path = new Path(location);
      return store.fileSystem(path).makeQualified(path).toString();
    } catch (IOException e) {
      throw new DataException(location, e);
    }
  }
}
