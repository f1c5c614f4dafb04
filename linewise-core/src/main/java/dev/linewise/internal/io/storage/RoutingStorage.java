package dev.linewise.internal.io.storage;

import dev.linewise.internal.io.DataFile;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Several file systems as one. */
public abstract class RoutingStorage implements Storage {
  /** The file system that holds a location. */
  protected abstract Storage at(String location);

  @Override
  public List<DataFile> list(String path) {
    return at(path).list(path);
  }

  @Override
  public DataFile file(String location, String name) throws IOException {
    return at(location).file(location, name);
  }

  @Override
  public boolean exists(String location) throws IOException {
    return at(location).exists(location);
  }

  @Override
  public boolean isComplete(String folder) throws IOException {
    return at(folder).isComplete(folder);
  }

  @Override
  public String canonical(String location) throws IOException {
    return at(location).canonical(location);
  }

  @Override
  public OutputStream create(String location) throws IOException {
    return at(location).create(location);
  }

  @Override
  public @Nullable OutputStream append(String location) throws IOException {
    return at(location).append(location);
  }

  @Override
  public boolean rename(String from, String to, boolean replace) throws IOException {
    return at(to).rename(from, to, replace);
  }

  @Override
  public boolean renamesByCopying(String location) {
    return at(location).renamesByCopying(location);
  }

  @Override
  public void delete(String location) throws IOException {
    at(location).delete(location);
  }
}
