package dev.linewise.spark.internal.stream;

import static java.util.Objects.requireNonNull;

import dev.linewise.DataException;
import dev.linewise.UsageException;
import dev.linewise.hadoop.internal.HadoopStorage;
import dev.linewise.internal.io.storage.Staged;
import dev.linewise.spark.internal.files.Arrival;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * The files that a stream has taken, in its checkpoint. {@code 7.json} lists those of batch 7, and
 * is stored before Spark hears of that batch. Now and then, {@code 7.all.json} lists all up to
 * there, so that a restart reads few entries.
 *
 * <p>Spark's own log classes are not used, as they are in other packages from one version to the
 * next.
 */
final class FileLog {
  private static final Pattern NAME = Pattern.compile("(\\d{1,18})(\\.all)?\\.json");
  private static final Pattern SPARKS_NAME = Pattern.compile("\\d+(\\.compact)?");

  /* The batches between two full lists. They grow with the list, so that a batch's share of the cost does not. */
  private static final int FEWEST_BETWEEN = 10;
  private static final int FILES_PER_BATCH_BETWEEN = 1000;

  private final HadoopStorage storage;
  private final String folder;
  private final Map<String, Arrival> seen = new HashMap<>();

  /* The numbers of what is stored. */
  private final TreeSet<Long> batches = new TreeSet<>();
  private final TreeSet<Long> fullLists = new TreeSet<>();

  private long horizon = Long.MIN_VALUE;

  FileLog(HadoopStorage storage, String location) {
    this.storage = storage;
    folder = storage.locate(location);
    for (String name : names()) {
      Matcher own = NAME.matcher(name);
      if (own.matches()) {
        (own.group(2) == null ? batches : fullLists).add(Long.parseLong(own.group(1)));
      } else if (SPARKS_NAME.matcher(name).matches()) {
        throw ofAnotherSource();
      }
    }
    if (!fullLists.isEmpty()) {
      note(read(fullListName(fullLists.last())));
    }
    for (long batch = lastFullList() + 1; batch <= latest(); batch++) {
      note(read(batchName(batch)));
    }
  }

  static UsageException ofAnotherSource() {
    return new UsageException(
        "the checkpoint is that of another source, such as Spark's own; let the old query read all its files, then start this one with a new checkpointLocation, and with modifiedAfter set to the time of the newest of them. A sink of files also needs a new folder");
  }

  /** The number of the last batch; -1 if there is none. */
  long latest() {
    return batches.isEmpty() ? lastFullList() : batches.last();
  }

  /** What a file was when it was taken; null if it has not been, or is forgotten. */
  @Nullable Arrival seen(String location) {
    return seen.get(location);
  }

  long horizon() {
    return horizon;
  }

  Collection<Arrival> filesOf(long batch) {
    return read(batchName(batch)).files();
  }

  /**
   * Stores the next batch. Files that last changed before {@code oldest} are from now on too old.
   */
  void add(List<Arrival> files, long oldest) {
    long batch = latest() + 1;
    LogEntry entry = new LogEntry(Math.max(horizon, oldest), files);
    write(batchName(batch), entry);
    batches.add(batch);
    note(entry);
    if (batch - lastFullList() >= Math.max(FEWEST_BETWEEN, seen.size() / FILES_PER_BATCH_BETWEEN)) {
      seen.values().removeIf(file -> file.modified() < horizon);
      write(fullListName(batch), new LogEntry(horizon, seen.values()));
      fullLists.add(batch);
    }
  }

  /** Deletes what a restart no longer needs, given that no batch before this one is read again. */
  void dropBefore(long batch) {
    try {
      while (fullLists.size() > 1) {
        storage.delete(folder + "/" + fullListName(requireNonNull(fullLists.pollFirst())));
      }
      while (!batches.isEmpty() && batches.first() < Math.min(batch, lastFullList())) {
        storage.delete(folder + "/" + batchName(requireNonNull(batches.pollFirst())));
      }
    } catch (IOException e) {
      throw new DataException(folder, e);
    }
  }

  /** The error for a log that lacks a batch which Spark knows of. */
  DataException incomplete() {
    return new DataException(folder, LogEntry.damaged());
  }

  private long lastFullList() {
    return fullLists.isEmpty() ? -1 : fullLists.last();
  }

  private static String batchName(long batch) {
    return batch + ".json";
  }

  private static String fullListName(long batch) {
    return batch + ".all.json";
  }

  private void note(LogEntry entry) {
    entry.files().forEach(file -> seen.put(file.location(), file));
    horizon = entry.horizon();
  }

  private List<String> names() {
    Path path = HadoopStorage.pathOf(folder);
    try {
      return Arrays.stream(storage.fileSystem(path).listStatus(path))
          .map(file -> file.getPath().getName())
          .toList();
    } catch (FileNotFoundException isNew) {
      return List.of();
    } catch (IOException e) {
      throw new DataException(folder, e);
    }
  }

  private LogEntry read(String name) {
    Path path = HadoopStorage.pathOf(folder + "/" + name);
    try (InputStream in = storage.fileSystem(path).open(path)) {
      return LogEntry.read(in);
    } catch (FileNotFoundException e) {
      throw incomplete();
    } catch (IOException e) {
      throw new DataException(folder + "/" + name, e);
    }
  }

  /** An entry gets its name only when it is whole, and never replaces another. */
  private void write(String name, LogEntry entry) {
    try (Staged staged = new Staged(storage, folder + "/" + name)) {
      entry.write(staged.create(""));
      if (!staged.publishFile(false)) {
        throw new IOException("another query is running on this checkpoint; stop one of the two");
      }
    } catch (IOException e) {
      throw new DataException(folder + "/" + name, e);
    }
  }
}
