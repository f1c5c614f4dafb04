package dev.linewise.cli.engine;

import dev.linewise.internal.output.LocalOutputStore;
import dev.linewise.internal.output.OutputStore;
import dev.linewise.internal.source.Codec;
import dev.linewise.internal.source.DataFile;
import dev.linewise.internal.storage.LocalStorage;
import dev.linewise.internal.storage.Storage;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** This machine's files, and Hadoop's by their URIs. Hadoop is loaded only when it is needed. */
public final class CommandStorage implements Storage {
  /** What only Hadoop decompresses, or splits. */
  private static final List<String> HADOOP_SUFFIXES =
      List.of("bz2", "deflate", "snappy", "lz4", "lzo", "lzo_deflate", "passthrough");

  private final Storage local = new LocalStorage();
  private final Map<String, String> settings;

  /** A codec of the user's may claim any suffix. */
  private final boolean ownCodecs;

  private @Nullable HadoopFiles hadoop;

  /** The settings are Hadoop's keys, over those of its configuration files. */
  public CommandStorage(Map<String, String> settings) {
    this.settings = settings;
    ownCodecs =
        settings.containsKey("io.compression.codecs") || Boolean.getBoolean("linewise.plugins");
  }

  public static boolean isUri(String path) {
    return path.contains(":/") && path.matches("(?s)[a-zA-Z][a-zA-Z0-9+.-]+:/.*");
  }

  @Override
  public List<DataFile> list(String path) {
    return storeOf(path).list(path);
  }

  @Override
  public DataFile file(String location, String name) throws IOException {
    return storeOf(location).file(location, name);
  }

  @Override
  public @Nullable Codec codec(String fileName) {
    int dot = fileName.lastIndexOf('.');
    String suffix = dot < 0 ? "" : fileName.substring(dot + 1).toLowerCase(Locale.ROOT);
    boolean ask = ownCodecs || HADOOP_SUFFIXES.contains(suffix);
    return (ask ? hadoop().reading() : storeOf(fileName)).codec(fileName);
  }

  @Override
  public void replace(String location, byte[] content) throws IOException {
    storeOf(location).replace(location, content);
  }

  /** A path to write to, as {@link #outputStore} takes it: a {@code file:} URI loses its scheme. */
  public String locate(String path) {
    return isUri(path) ? hadoop().locate(path) : path;
  }

  public OutputStore outputStore(String location) {
    return isUri(location) ? hadoop() : new LocalOutputStore();
  }

  private Storage storeOf(String path) {
    return isUri(path) ? hadoop().reading() : local;
  }

  private synchronized HadoopFiles hadoop() {
    if (hadoop == null) {
      hadoop = new HadoopFiles(settings);
    }
    return hadoop;
  }
}
