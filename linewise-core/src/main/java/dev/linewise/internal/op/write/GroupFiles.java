package dev.linewise.internal.op.write;

import dev.linewise.internal.io.storage.Staged;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/**
 * Writes encoded rows into a folder per group, in the order given, with bounded memory and few open
 * files. Files are named {@code STEM-00000.SUFFIX}; a group gets a further one only when the target
 * cannot append. One thread at a time may use it.
 */
public final class GroupFiles implements Closeable {
  private static final int MOST_GROUPS = 100_000;

  private static final int MOST_OPEN = 64;
  private static final int MOST_HELD = 32 << 20;
  private static final int LONGEST_CACHED_KEY = 256;

  private static final class Group {
    final String folder;
    OutBuffer held = new OutBuffer();
    @Nullable OutputStream stream;
    int files;

    Group(String folder) {
      this.folder = folder;
    }
  }

  private final Staged target;
  private final String stem;
  private final FolderLayout layout;
  private final OutBuffer header = new OutBuffer();
  private final Map<String, Group> byFolder = new LinkedHashMap<>();
  private final Map<ByteBuffer, Group> byKey = new HashMap<>();
  private final List<Group> open = new ArrayList<>();
  private ByteBuffer probe = ByteBuffer.allocate(0);
  private @Nullable Group missing;
  private long held;

  /** {@code stem} keeps the files of several writers apart, as in {@code part-00017}. */
  public GroupFiles(Staged target, String stem, FolderLayout layout) {
    this.target = target;
    this.stem = stem;
    this.layout = layout;
    layout.addHeader(header);
  }

  /** Writes what is held, and closes the files. Without a key there is a file even for no rows. */
  public void finish() throws IOException {
    if (layout.key() == null) {
      flush(group(null));
    }
    flushAll();
    for (Group group : open) {
      IOUtils.close(group.stream);
      group.stream = null;
    }
  }

  /** Lets go of the files, after a failure. */
  @Override
  public void close() {
    for (Group group : open) {
      IOUtils.closeQuietly(group.stream);
    }
  }

  /** Writes rows that have no key. */
  void write(OutBuffer rows) throws IOException {
    rows.drainTo(stream(group(null)));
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
    String key = layout.key();
    Group group =
        byFolder.computeIfAbsent(key == null ? "" : FolderNames.of(key, value) + "/", Group::new);
    if (byFolder.size() > MOST_GROUPS) {
      throw new IOException(
          "the key makes more than " + MOST_GROUPS + " folders; group by one with fewer values");
    }
    return group;
  }

  private void flushAll() throws IOException {
    for (Group group : byFolder.values()) {
      if (group.held.size > 0) {
        flush(group);
      }
    }
    held = 0;
  }

  private void flush(Group group) throws IOException {
    group.held.drainTo(stream(group));
    group.held = new OutBuffer();
  }

  private OutputStream stream(Group group) throws IOException {
    if (group.stream != null) {
      return group.stream;
    }
    if (open.size() == MOST_OPEN) {
      // Groups are flushed in a cycle, so the one used last is the one needed latest.
      Group last = open.remove(MOST_OPEN - 1);
      IOUtils.close(last.stream);
      last.stream = null;
    }
    OutputStream reopened = group.files > 0 ? target.append(path(group, group.files - 1)) : null;
    OutputStream stream = reopened != null ? reopened : target.create(path(group, group.files++));
    group.stream = stream;
    open.add(group);
    if (reopened == null) {
      stream.write(header.bytes, 0, header.size);
    }
    return stream;
  }

  private String path(Group group, int file) {
    return String.format(Locale.ROOT, "%s%s-%05d%s", group.folder, stem, file, layout.suffix());
  }
}
