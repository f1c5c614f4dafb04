package dev.linewise.internal.io.storage;

import dev.linewise.internal.bytes.Wire;
import dev.linewise.internal.io.BulkStream;
import dev.linewise.internal.io.DataFile;
import dev.linewise.internal.io.ExactStream;
import dev.linewise.internal.io.FileVersion;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.nio.file.NoSuchFileException;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A file that others may write to while it is read. It gives the bytes that it had when it was
 * listed, or an error, and never a blend: its streams look at the file again after they have read.
 *
 * <p>A longer file passes as the same if its {@link Fingerprint} is. If the last line that was
 * listed turns out to go on, the data ends before it. That is decided once, when the line is first
 * read or the file is sent to a task, so all passes and tasks agree.
 */
public abstract class StoredFile implements DataFile {
  /** For how many milliseconds after its last write an unfinished line is watched. */
  public static final String GROWTH_WAIT = "linewise.growth-wait";

  private static final long UNDECIDED = -1;
  private static final int POLL_MILLIS = 10;
  private static final int NEWEST_SAMPLED = 32;
  private static final long BUSY_MILLIS = 60_000;

  private final String name;
  private final String location;
  private final Consumer<String> notes;
  private final long listedMillis = System.currentTimeMillis();

  /** A task sets this to what its client listed, before it reads. */
  private FileVersion listed;

  private volatile FileVersion verified;
  private volatile @Nullable Fingerprint fingerprint;
  private volatile long end = UNDECIDED;

  protected StoredFile(String name, String location, FileVersion listed, Consumer<String> notes) {
    this.name = name;
    this.location = location;
    this.notes = notes;
    this.listed = listed;
    verified = listed;
  }

  /** What is at the location now. */
  protected abstract FileVersion versionNow() throws IOException;

  /** The bytes that are at the location now, from a place on; {@code to} is only a hint. */
  protected abstract InputStream openNow(long from, long to) throws IOException;

  /** Whether a look at it costs next to nothing, and other machines may hold copies of it. */
  protected abstract boolean isLocal();

  /**
   * Whether a file with the same {@link FileVersion#id} is taken to have the bytes that it had,
   * since files there are only added to.
   */
  protected abstract boolean keepsItsBytes();

  /** Whether it is like an object in a store, which can only be replaced. */
  protected boolean isImmutable() {
    return false;
  }

  /**
   * Takes the fingerprints of the listed files that someone may be writing to: the recent ones and
   * the newest. To open every small file twice would take too long, so any change to another file
   * is an error. That file is then recent, so running again works.
   */
  public static void sampleBusy(List<DataFile> files) {
    long[] times = new long[files.size()];
    for (int i = 0; i < times.length; i++) {
      times[i] = files.get(i) instanceof StoredFile file ? file.listed.modified() : 0;
    }
    Arrays.sort(times);
    long recent = TimeUnit.MILLISECONDS.toNanos(System.currentTimeMillis() - BUSY_MILLIS);
    long newest = times.length > NEWEST_SAMPLED ? times[times.length - 1 - NEWEST_SAMPLED] : -1;
    for (DataFile one : files) {
      if (one instanceof StoredFile file && file.listed.modified() > Math.min(recent, newest)) {
        file.trySample(/* justListed= */ true);
      }
    }
  }

  @Override
  public final String name() {
    return name;
  }

  @Override
  public final String location() {
    return location;
  }

  @Override
  public final long length() {
    return listed.length();
  }

  @Override
  public final FileVersion version() {
    return listed.lasting(isImmutable());
  }

  @Override
  public final long modifiedMillis() {
    return TimeUnit.NANOSECONDS.toMillis(listed.modified());
  }

  @Override
  public InputStream open(long from, long to) throws IOException {
    if (fingerprint == null && isLocal() && length() > blockSize()) {
      trySample(/* justListed= */ false);
    }
    try {
      return new Verified(new ExactStream(openNow(from, to), to - from), from, to);
    } catch (NoSuchFileException | FileNotFoundException e) {
      throw new FileChangedException(e);
    }
  }

  @Override
  public final void writeVersion(Wire.Writer out) throws IOException {
    if (isLocal() || GrowthWatch.suspectsBuffer(length(), modifiedMillis(), listedMillis)) {
      trySample(/* justListed= */ false);
    }
    Fingerprint known = fingerprint;
    listed.write(out);
    out.number(listedMillis).number(end()).flag(known != null);
    out.number(known == null ? 0 : known.checksum());
  }

  @Override
  public final Match readVersion(Wire.Reader in) throws IOException {
    FileVersion found = listed;
    FileVersion planned = FileVersion.read(in);
    long plannedAt = TimeUnit.MILLISECONDS.toNanos(in.number());
    end = in.number();
    boolean sampled = in.flag();
    long checksum = in.number();
    fingerprint = sampled ? new Fingerprint(checksum, null, end) : null;
    listed = planned;
    // A copy that kept its time counts as the same file, as it would on HDFS.
    boolean copy = isLocal() && found.length() == planned.length();
    boolean keptTime = found.hasSameWrite(planned);
    if (copy && !found.isSame(planned) && (keptTime || found.modified() < plannedAt)) {
      listed = found;
      return sampled && !hasSameBytes()
          ? Match.CHANGED
          : keptTime ? Match.SAME : Match.UNPROVEN_COPY;
    }
    return found.isSame(planned) || holdsListedBytes(found) ? Match.SAME : Match.CHANGED;
  }

  @Override
  public final InputStream openAnyVersion(long from, long to) throws IOException {
    return isImmutable() ? open(from, to) : new ExactStream(openNow(from, to), to - from);
  }

  /** A fingerprint counts only if it is certain to be of the listed bytes. */
  private synchronized void trySample(boolean justListed) {
    if (fingerprint != null || isImmutable()) {
      return;
    }
    try {
      Fingerprint taken = sample();
      FileVersion now = versionNow();
      // Right after the listing, a longer file has had no time to be written anew.
      boolean grown = justListed && !now.hasOtherId(listed) && now.length() >= length();
      if (now.isSame(listed) || grown) {
        fingerprint = taken;
      }
    } catch (IOException e) {
      // Reading meets the failure again, and reports it in its turn.
    }
  }

  private Fingerprint sample() throws IOException {
    return Fingerprint.of(this, length(), spots());
  }

  private int spots() {
    return isLocal() ? 8 : 2;
  }

  private boolean hasSameBytes() throws IOException {
    Fingerprint known = fingerprint;
    return known != null && known.checksum() == sample().checksum();
  }

  /** Throws unless what has been read so far is what was listed. */
  protected final void verify() throws IOException {
    try {
      FileVersion now = versionNow();
      if (!now.isSame(verified) && !holdsListedBytes(now)) {
        throw new FileChangedException(null);
      }
      verified = now;
    } catch (NoSuchFileException | FileNotFoundException e) {
      throw new FileChangedException(e);
    }
  }

  private boolean holdsListedBytes(FileVersion found) throws IOException {
    FileVersion now = found;
    if (now.length() < length()) {
      return false;
    }
    if (isImmutable()) {
      // The etag stands alone, because object stores round the time differently in listings.
      return now.hasSameId(listed);
    }
    if (now.hasOtherId(listed)) {
      return Fingerprint.covers(length(), spots()) && hasSameBytes();
    }
    if (keepsItsBytes() && now.hasSameId(listed)) {
      return fingerprint == null || hasSameBytes();
    }
    if (now.length() == length() && now.modified() != listed.modified()) {
      // A write at the end sets the time a moment before the length.
      pause(5 * POLL_MILLIS);
      now = versionNow();
    }
    return (now.length() > length() || now.hasSameWrite(listed)) && hasSameBytes();
  }

  /** Where the data ends. */
  private synchronized long end() throws IOException {
    Fingerprint known = fingerprint;
    if (end == UNDECIDED) {
      byte[] next = known == null || known.lastLine() == length() ? new byte[0] : awaitGrowth();
      end = known == null || next.length == 0 ? length() : known.end(this, length(), next);
      if (end < length()) {
        notes.accept(name + ": left out the last line, which was still being written");
      }
    }
    return end;
  }

  /** The first bytes past the listed length. HDFS has them long before it lists them. */
  private byte[] awaitGrowth() throws IOException {
    long deadline = GrowthWatch.deadline(length(), modifiedMillis(), listedMillis);
    while (true) {
      try (InputStream in = openNow(length(), length() + Integer.BYTES)) {
        byte[] next = in.readNBytes(Integer.BYTES);
        if (next.length > 0 || System.currentTimeMillis() >= deadline) {
          return next;
        }
      }
      pause(POLL_MILLIS);
    }
  }

  private static void pause(int millis) throws InterruptedIOException {
    try {
      Thread.sleep(millis);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException();
    }
  }

  /**
   * Looks at the file after its first read, its last, and every few blocks between. A single block
   * takes one look.
   */
  private final class Verified extends BulkStream {
    private final InputStream in;
    private long position;
    private long to;
    private long nextLook;
    private boolean unverified;

    Verified(InputStream in, long from, long to) {
      this.in = in;
      this.position = from;
      this.to = to;
      nextLook = from > 0 && to - from <= 4L * blockSize() ? to : from;
    }

    @Override
    protected int readSome(byte[] target, int offset, int length) throws IOException {
      Fingerprint known = fingerprint;
      if (known != null && known.lastLine() < Math.min(to, position + length)) {
        to = Math.min(to, end());
      }
      if (position >= to) {
        return -1;
      }
      unverified = false;
      int read;
      try {
        read = in.read(target, offset, (int) Math.min(length, to - position));
      } catch (IOException e) {
        // A read also fails if the file has been cut or removed, which is no damage.
        verify();
        throw e;
      }
      position += read;
      unverified = position < Math.min(to, nextLook);
      if (!unverified) {
        verify();
        nextLook = position + 4L * blockSize();
      }
      return read;
    }

    @Override
    public void close() throws IOException {
      in.close();
      if (unverified) {
        unverified = false;
        verify();
      }
    }
  }
}
