package dev.linewise.cli.engine;

import dev.linewise.hadoop.internal.HadoopStorage;
import dev.linewise.hadoop.internal.ObjectStores;
import dev.linewise.internal.io.codec.Codec;
import dev.linewise.internal.io.storage.LocalPaths;
import dev.linewise.internal.io.storage.LocalStorage;
import dev.linewise.internal.io.storage.RoutingStorage;
import dev.linewise.internal.io.storage.Storage;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/** This machine's files, and Hadoop's by their URIs. Hadoop is loaded only when it is needed. */
public final class CommandStorage extends RoutingStorage {
  /** What only Hadoop decompresses, or splits. */
  private static final List<String> HADOOP_SUFFIXES =
      List.of("bz2", "deflate", "snappy", "lz4", "lzo", "lzo_deflate", "passthrough");

  private final Storage local;
  private final Consumer<String> notes;
  private final Set<String> warnings = ConcurrentHashMap.newKeySet();
  private final Map<String, String> settings;

  /** A codec of the user's may claim any suffix. */
  private final boolean ownCodecs;

  private @Nullable Storage hadoop;

  /** The settings are Hadoop's keys, over those of its configuration files. */
  public CommandStorage(Map<String, String> settings, Consumer<String> notes) {
    this.notes = notes;
    local = new LocalStorage(notes);
    this.settings = settings;
    ownCodecs =
        settings.containsKey("io.compression.codecs") || Boolean.getBoolean("linewise.plugins");
  }

  public static boolean isUri(String path) {
    return path.contains(":/") && path.matches("(?s)[a-zA-Z][a-zA-Z0-9+.-]+:/.*");
  }

  @Override
  public @Nullable Codec codec(String fileName) {
    int dot = fileName.lastIndexOf('.');
    String suffix = dot < 0 ? "" : fileName.substring(dot + 1).toLowerCase(Locale.ROOT);
    boolean ask = ownCodecs || HADOOP_SUFFIXES.contains(suffix);
    return (ask ? hadoop() : at(fileName)).codec(fileName);
  }

  /** A path to write to as a location: a {@code file:} URI loses its scheme. */
  public static String locate(String path) {
    return LocalPaths.withoutScheme(path);
  }

  @Override
  protected Storage at(String location) {
    return isUri(location) ? hadoop() : local;
  }

  @Override
  public void warn(String message) {
    if (warnings.add(message)) {
      notes.accept(message);
    }
  }

  /** A command sums up the titles of all its files in one note. */
  @Override
  public void warnOfTitles(String message) {}

  private synchronized Storage hadoop() {
    if (hadoop == null) {
      hadoop = Hadoop.storage(settings, notes);
    }
    return hadoop;
  }

  /** A class of its own, so that a run on local files loads none of Hadoop's. */
  private static final class Hadoop {
    static Storage storage(Map<String, String> settings, Consumer<String> notes) {
      Configuration conf = new Configuration();
      // Unfinished output is deleted as the process ends, which takes a file system that is open.
      conf.setBoolean("fs.automatic.close", false);
      ObjectStores.EXACT_READS.forEach(conf::set);
      settings.forEach(conf::set);
      return new HadoopStorage(conf, notes);
    }
  }
}
