package dev.linewise.internal.op.write;

import static java.util.Objects.requireNonNull;

import dev.linewise.internal.io.storage.Staged;
import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Writes encoded rows into a folder per group, in the order given, with bounded memory. One thread
 * at a time may use it.
 */
public final class GroupFiles implements Closeable {
  private static final int MOST_GROUPS = 100_000;

  private static final int MOST_HELD = 32 << 20;
  private static final int LONGEST_CACHED_KEY = 256;

  private static final class Group {
    final String folder;
    OutBuffer held = new OutBuffer();

    Group(String folder) {
      this.folder = folder;
    }
  }

  private final FolderLayout layout;
  private final FolderFiles files;

  private final Map<String, Group> byFolder = new LinkedHashMap<>();
  private final Map<ByteBuffer, Group> byKey = new HashMap<>();

  private ByteBuffer probe = ByteBuffer.allocate(0);
  private @Nullable Group missing;
  private long held;

  /** {@code stem} keeps the files of several writers apart, as in {@code part-00017}. */
  public GroupFiles(Staged target, String stem, FolderLayout layout, int threads) {
    this.layout = layout;
    FileFormat format = layout.format();
    files =
        layout.key() == null
            ? new SingleFile(target, stem, format, threads)
            : format.isPlain()
                ? new AppendedFiles(target, stem, format)
                : new DeferredFiles(target, stem, format, threads);
  }

  /** Writes what is held, and closes the files. Without a key there is a file even for no rows. */
  public void finish() throws IOException {
    flushAll();
    files.finish();
  }

  /** Lets go of the files, after a failure. */
  @Override
  public void close() {
    files.close();
  }

  /** Writes rows that have no key. */
  void write(OutBuffer rows) throws IOException {
    files.write("", rows);
  }

  /**
   * Takes a row {@code [from, to)} whose key is {@code [keyFrom, from)}, or missing if that is -1.
   */
  void add(byte[] bytes, int keyFrom, int from, int to) throws IOException {
    Group group = keyFrom < 0 ? missingGroup() : group(bytes, keyFrom, from);
    group.held.add(bytes, from, to);
    held += to - from;
    if (held > MOST_HELD) {
      flushAll();
    }
  }

  private Group missingGroup() throws IOException {
    if (missing == null) {
      missing = group(null);
    }
    return missing;
  }

  @SuppressWarnings({"ByteBufferBackingArray", "ReferenceEquality"}) // the probe wraps whole arrays
  private Group group(byte[] bytes, int from, int to) throws IOException {
    if (probe.array() != bytes) {
      probe = ByteBuffer.wrap(bytes);
    }
    Group group = byKey.get(probe.limit(to).position(from));
    if (group == null) {
      byte[] value = Arrays.copyOfRange(bytes, from, to);
      group = group(value);
      if (value.length <= LONGEST_CACHED_KEY) {
        byKey.put(ByteBuffer.wrap(value), group);
      }
    }
    return group;
  }

  private Group group(byte @Nullable [] value) throws IOException {
    Group group =
        byFolder.computeIfAbsent(
            FolderNames.of(requireNonNull(layout.key()), value) + "/", Group::new);
    if (byFolder.size() > MOST_GROUPS) {
      throw new IOException(
          "the key makes more than " + MOST_GROUPS + " folders; group by one with fewer values");
    }
    return group;
  }

  private void flushAll() throws IOException {
    for (Group group : byFolder.values()) {
      if (group.held.size > 0) {
        files.write(group.folder, group.held);
        group.held = new OutBuffer();
      }
    }
    held = 0;
  }
}
