package dev.linewise.cli.engine;

import dev.linewise.hadoop.internal.HadoopStorage;
import dev.linewise.internal.output.OutputStore;
import dev.linewise.internal.storage.Storage;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/** Hadoop's file systems, for the local engine to read and to write. */
final class HadoopFiles implements OutputStore {
  private final HadoopStorage store;

  HadoopFiles(Map<String, String> settings) {
    Configuration conf = new Configuration();
    // Unfinished output is deleted as the process ends, which takes a file system that is open.
    conf.setBoolean("fs.automatic.close", false);
    settings.forEach(conf::set);
    store = new HadoopStorage(conf);
  }

  Storage reading() {
    return store;
  }

  String locate(String uri) {
    return store.locate(uri);
  }

  @Override
  public OutputStream create(String path) throws IOException {
    return fileSystem(path).create(new Path(path), false);
  }

  @Override
  public boolean exists(String path) throws IOException {
    return fileSystem(path).exists(new Path(path));
  }

  @Override
  public void rename(String from, String to) throws IOException {
    // Hadoop would move it into a folder of that name.
    if (exists(to) || !fileSystem(from).rename(new Path(from), new Path(to))) {
      throw new IOException(
          "the finished output could not be given this name; check that it is free");
    }
  }

  @Override
  public void delete(String path) throws IOException {
    fileSystem(path).delete(new Path(path), true);
  }

  private FileSystem fileSystem(String path) throws IOException {
    try {
      return store.fileSystem(new Path(path));
    } catch (IllegalArgumentException e) {
      throw new IOException(e.getMessage(), e);
    }
  }
}
