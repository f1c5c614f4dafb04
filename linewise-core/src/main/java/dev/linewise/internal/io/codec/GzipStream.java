package dev.linewise.internal.io.codec;

import dev.linewise.internal.bytes.Window;
import dev.linewise.internal.io.BulkStream;
import java.io.ByteArrayInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.util.zip.CRC32;
import java.util.zip.DataFormatException;
import java.util.zip.Inflater;
import java.util.zip.ZipException;
import org.jspecify.annotations.Nullable;

/**
 * Inflates the members of RFC 1952 in a stretch of a file. Unlike the libraries' streams, it can
 * start and end at a {@link Restart} inside a member.
 */
class GzipStream extends BulkStream {
  private static final int BUFFER = 64 << 10;
  private static final int MAGIC_AND_METHOD = 0x088b1f;
  private static final int HEADER_CRC = 2;
  private static final int EXTRA = 4;
  private static final int NAME = 8;
  private static final int COMMENT = 16;
  private static final int RESERVED = 0xe0;

  /** The extra field of BGZF: its name "BC" and its length. */
  private static final int BGZF_FIELD = 0x00024342;

  protected final Inflater inflater = new Inflater(true);

  /** The compressed bytes that are read and not yet given to the inflater. */
  protected final Window input = new Window(0);

  private final @Nullable Restart end;
  private final CRC32 crc = new CRC32();
  private InputStream in;

  /** The place in the file of the input's end. */
  private long filled;

  private int size;
  private boolean inMember;
  private boolean inBgzf;

  /**
   * @param in the file's bytes from {@code start} to {@code end}
   * @param end null for the end of the file
   */
  GzipStream(InputStream in, Restart start, @Nullable Restart end) throws IOException {
    this.in = in;
    this.end = end;
    input.ensureCapacity(BUFFER);
    goTo(start);
  }

  @Override
  protected int readSome(byte[] target, int offset, int length) throws IOException {
    while (inMember || nextMember()) {
      int read;
      try {
        read = inflater.inflate(target, offset, length);
      } catch (DataFormatException e) {
        throw new IOException(e.getMessage(), e);
      }
      if (read > 0) {
        crc.update(target, offset, read);
        size += read;
        return read;
      }
      if (inflater.finished()) {
        endMember();
      } else if (fill()) {
        feed();
      } else {
        checkArrival();
        break;
      }
    }
    return -1;
  }

  /** Gives the inflater, which has used all it had, some of the input, which is not empty. */
  protected void feed() throws IOException {
    feed(input.to);
  }

  protected final void feed(int upTo) {
    inflater.setInput(input.bytes, input.from, upTo - input.from);
    input.from = upTo;
  }

  /** Called when the input stands at a member's header. */
  protected void atMember() {}

  /** The place in the file of the input's start. */
  protected final long position() {
    return filled - input.size();
  }

  protected final GzipState state(byte[] window) {
    return new GzipState((int) crc.getValue(), size, window);
  }

  /** Reads on from another stream, which starts at this point. */
  protected final void reopen(InputStream from, Restart point) throws IOException {
    InputStream old = in;
    in = from;
    old.close();
    goTo(point);
  }

  private void goTo(Restart point) throws IOException {
    input.clear(0);
    filled = point.cut();
    inMember = point.state().length > 0;
    if (inMember) {
      GzipState state = GzipState.of(point.state());
      inflater.reset();
      inflater.setDictionary(state.window());
      state.restore(crc);
      size = state.size();
    }
  }

  /** False at the end of the stretch. */
  private boolean nextMember() throws IOException {
    boolean more = fill();
    if (more && Padding.startsWith(input.bytes[input.from]) && end == null && position() > 0) {
      Padding.skip(new ByteArrayInputStream(input.bytes, input.from, input.size()));
      Padding.skip(in);
      input.clear(0);
      more = false;
    }
    if (more) {
      atMember();
      readHeader();
    } else if (filled == 0 || (end != null && end.state().length > 0)) {
      throw new EOFException();
    } else if (end == null && inBgzf && size != 0) {
      // BGZF ends in an empty member, since a file cut between two members is still valid gzip.
      throw new EOFException("the end marker of BGZF is missing");
    }
    return more;
  }

  private void readHeader() throws IOException {
    int flags = number(3) == MAGIC_AND_METHOD ? number(1) : RESERVED;
    if ((flags & RESERVED) != 0) {
      throw new ZipException("no member starts where one should");
    }
    drop(6);
    int extra = (flags & EXTRA) == 0 ? 0 : number(2);
    inBgzf = extra >= Integer.BYTES && number(Integer.BYTES) == BGZF_FIELD;
    drop(extra >= Integer.BYTES ? extra - Integer.BYTES : extra);
    for (int texts = Integer.bitCount(flags & (NAME | COMMENT)); texts > 0; ) {
      texts -= number(1) == 0 ? 1 : 0;
    }
    drop((flags & HEADER_CRC) == 0 ? 0 : 2);
    inflater.reset();
    crc.reset();
    size = 0;
    inMember = true;
  }

  private void endMember() throws IOException {
    input.from -= inflater.getRemaining();
    inMember = false;
    check(number(Integer.BYTES), number(Integer.BYTES));
  }

  /** The input has ended inside a member, which is right only at a restart point. */
  private void checkArrival() throws IOException {
    if (end == null || end.state().length == 0) {
      throw new EOFException();
    }
    GzipState expected = GzipState.of(end.state());
    check(expected.crc(), expected.size());
  }

  private void check(int expectedCrc, int expectedSize) throws ZipException {
    if (expectedCrc != (int) crc.getValue() || expectedSize != size) {
      throw new ZipException("a checksum is wrong");
    }
  }

  /** Takes a little-endian number off the input. */
  private int number(int bytes) throws IOException {
    int value = 0;
    for (int i = 0; i < bytes; i++) {
      if (!fill()) {
        throw new EOFException();
      }
      value |= (input.bytes[input.from++] & 0xff) << (Byte.SIZE * i);
    }
    return value;
  }

  private void drop(int bytes) throws IOException {
    for (int i = 0; i < bytes; i++) {
      number(1);
    }
  }

  /** Reads more if the input is empty; false if there is no more. */
  private boolean fill() throws IOException {
    if (input.size() == 0) {
      input.from = 0;
      input.to = Math.max(0, in.read(input.bytes, 0, BUFFER));
      filled += input.to;
    }
    return input.size() > 0;
  }

  @Override
  public void close() throws IOException {
    inflater.end();
    in.close();
  }
}
