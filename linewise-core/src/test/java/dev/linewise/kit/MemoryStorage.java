package dev.linewise.kit;

import dev.linewise.internal.io.DataFile;
import dev.linewise.internal.io.ExactStream;
import dev.linewise.internal.io.FileVersion;
import dev.linewise.internal.io.Pipe;
import dev.linewise.internal.io.storage.Staged;
import dev.linewise.internal.io.storage.Storage;
import dev.linewise.internal.problem.OptionSyntax;
import dev.linewise.internal.query.input.InputFile;
import dev.linewise.internal.query.input.Inputs;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.NoSuchFileException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;

/** A file system in memory, with blocks and reads as small as a test wants. It counts its use. */
public final class MemoryStorage implements Storage {
  public static final int USUAL_BLOCK = 512 << 10;

  private final Map<String, byte[]> files = new ConcurrentHashMap<>();
  private final Map<String, DataFile> mounted = new ConcurrentHashMap<>();
  private final AtomicLong bytesRead = new AtomicLong();
  private final AtomicLong openStreams = new AtomicLong();
  private final int blockSize;
  private final int longestRead;

  public MemoryStorage() {
    this(USUAL_BLOCK, Integer.MAX_VALUE);
  }

  public MemoryStorage(int blockSize, int longestRead) {
    this.blockSize = blockSize;
    this.longestRead = longestRead;
  }

  /** Stores the sample, and returns it as a job's file of which nothing has been read. */
  public InputFile add(Sample sample) {
    replace(sample.file(), sample.content());
    return new InputFile(
        list(sample.file()).get(0),
        this,
        null,
        Inputs.of(sample.options(), OptionSyntax.PLAIN).options(),
        OptionSyntax.PLAIN);
  }

  /** The sample as a pipe. */
  public InputFile pipe(Sample sample) {
    DataFile pipe = new Pipe(sample.file(), () -> stream(sample.content(), 0));
    return new InputFile(
        pipe,
        this,
        null,
        Inputs.of(sample.options(), OptionSyntax.PLAIN).options(),
        OptionSyntax.PLAIN);
  }

  void mount(DataFile file) {
    mounted.put(file.location(), file);
  }

  public byte[] content(String location) {
    return files.get(location);
  }

  /** The bytes read since the last call. */
  public long takeBytesRead() {
    return bytesRead.getAndSet(0);
  }

  public long openStreams() {
    return openStreams.get();
  }

  @Override
  public List<DataFile> list(String path) {
    return List.of(new MemoryFile(this, path, path, content(path).length, blockSize));
  }

  @Override
  public DataFile file(String location, String name) throws IOException {
    if (mounted.containsKey(location)) {
      return mounted.get(location);
    }
    if (!files.containsKey(location)) {
      throw new NoSuchFileException(location);
    }
    return new MemoryFile(this, location, name, content(location).length, blockSize);
  }

  /** A file's version stays the same, as on a file system whose clock is coarse. */
  @Override
  public void replace(String location, byte[] content) {
    files.put(location, content);
  }

  @Override
  public boolean exists(String location) {
    return files.containsKey(location);
  }

  @Override
  public boolean isComplete(String folder) {
    return exists(folder + Staged.MARKER);
  }

  @Override
  public OutputStream create(String location) {
    return new ByteArrayOutputStream() {
      @Override
      public void close() {
        files.put(location, toByteArray());
      }
    };
  }

  @Override
  public boolean rename(String from, String to, boolean replace) {
    boolean free = replace || !exists(to);
    if (free) {
      files.put(to, files.remove(from));
    }
    return free;
  }

  @Override
  public void delete(String location) {
    files.remove(location);
  }

  private InputStream stream(byte[] content, int from) {
    openStreams.incrementAndGet();
    return new ByteArrayInputStream(content, from, content.length) {
      private boolean closed;

      @Override
      public synchronized int read(byte[] target, int offset, int length) {
        int read = super.read(target, offset, Math.min(length, longestRead));
        bytesRead.addAndGet(Math.max(0, read));
        return read;
      }

      @Override
      public void close() {
        openStreams.addAndGet(closed ? 0 : -1);
        closed = true;
      }
    };
  }

  private record MemoryFile(
      MemoryStorage storage, String location, String name, long length, int blockSize)
      implements DataFile {
    @Override
    public FileVersion version() {
      return new FileVersion(length, 0, 0, "");
    }

    @Override
    public InputStream open(long from, long to) {
      return new ExactStream(storage.stream(storage.content(location), (int) from), to - from);
    }
  }
}
