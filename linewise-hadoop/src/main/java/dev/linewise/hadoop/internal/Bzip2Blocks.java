package dev.linewise.hadoop.internal;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.linewise.internal.io.BulkStream;
import dev.linewise.internal.io.DataFile;
import dev.linewise.internal.io.RangeAndRest;
import dev.linewise.internal.io.codec.Padding;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import org.apache.hadoop.io.compress.SplittableCompressionCodec.READ_MODE;
import org.apache.hadoop.io.compress.bzip2.BZip2Constants;
import org.apache.hadoop.io.compress.bzip2.CBZip2InputStream;
import org.jspecify.annotations.Nullable;

/**
 * The data of the bzip2 blocks whose marker starts in a range of a file.
 *
 * <p>Hadoop's decoder passes over whatever is not a block, so it reads a file that is cut short,
 * damaged or mislabelled as a shorter one. Here each block's reader also checks what lies between
 * it and the next block, and the first range checks what precedes the first block.
 */
final class Bzip2Blocks extends BulkStream {
  private static final int MARKER_BITS = 48;

  /** The marker that ends a stream, and the stream's checksum. */
  private static final int TRAILER_BITS = MARKER_BITS + 32;

  private static final String HEADER = "BZh[1-9]";
  private static final String EMPTY_STREAMS = "(?:" + HEADER + "\\x17rE8P\\x90\\x00{4})*+";

  private static final String PADDING = "[" + Padding.BYTES + "]*+";

  /** Between two blocks there is room for this much: some 75,000 empty streams. */
  private static final int LONGEST_GAP = 1 << 20;

  private final DataFile file;
  private final long from;
  private final long to;
  private final Compressed compressed;
  private @Nullable Decoder decoder;
  private boolean inBlocks;
  private boolean ended;

  /** Hadoop's search for a marker takes a failure to read for the end of the file. */
  private @Nullable IOException readFailure;

  Bzip2Blocks(DataFile file, long from, long to) throws IOException {
    this.file = file;
    this.from = from;
    this.to = to;
    compressed = new Compressed(new RangeAndRest(file::open, from, to, file.length()));
  }

  @Override
  protected int readSome(byte[] target, int offset, int length) throws IOException {
    try {
      if (decoder == null) {
        decoder = new Decoder();
      }
      int read = BZip2Constants.END_OF_BLOCK;
      while (read == BZip2Constants.END_OF_BLOCK && !ended) {
        read = decoder.read(target, offset, length);
      }
      return Math.max(-1, read);
    } catch (IOException | RuntimeException e) {
      throw readFailure != null
          ? readFailure
          : new IOException(
              inBlocks || from > 0
                  ? "the bzip2 data is cut short or damaged; get a whole copy of the file"
                  : "the name says bzip2, but the data is not, or is damaged; rename the file or"
                      + " get a whole copy",
              e);
    }
  }

  /** Throws unless the bytes from a block's end, or the file's start, to the next are in order. */
  private void checkGap(long start, long end) throws IOException {
    byte[] gap;
    try (InputStream in = file.open(start, end)) {
      gap = in.readNBytes(LONGEST_GAP);
      if (end == file.length()) {
        Padding.skip(in);
      } else if (end - start > LONGEST_GAP) {
        throw new IOException("no block at byte " + start);
      }
    }
    int trailer = inBlocks ? trailerLength(gap) : 0;
    String rest = new String(gap, trailer, gap.length - trailer, ISO_8859_1);

    if (!rest.matches(EMPTY_STREAMS + (end == file.length() ? PADDING : HEADER))) {
      throw new IOException("no stream header after byte " + start);
    }
  }

  /** A trailer starts at any bit of its first byte, and is padded to a whole one. */
  private static int trailerLength(byte[] gap) throws IOException {
    for (int shift = 0; shift < Byte.SIZE; shift++) {
      int length = (shift + TRAILER_BITS + Byte.SIZE - 1) / Byte.SIZE;
      if (length <= gap.length
          && ByteBuffer.wrap(gap).getLong() << shift >>> (Long.SIZE - MARKER_BITS)
              == CBZip2InputStream.EOS_DELIMITER) {
        return length;
      }
    }
    throw new IOException("a block is followed by neither a block nor the end of its stream");
  }

  @Override
  public void close() throws IOException {
    compressed.close();
  }

  /** It has no fields of its own, because Hadoop's constructor already looks for a marker. */
  private final class Decoder extends CBZip2InputStream {
    Decoder() throws IOException {
      super(compressed, READ_MODE.BYBLOCK);
    }

    /** Finding nothing past the range spares the decoding of a block that another reader owns. */
    @Override
    public boolean skipToNextMarker(long marker, int bits) throws IOException {
      if (ended) {
        return false;
      }
      // The empty marker is found at once, which makes the decoder report where it stands.
      super.skipToNextMarker(0, 0);
      long here = from + getProcessedByteCount();
      boolean found = super.skipToNextMarker(marker, bits);
      if (readFailure != null) {
        throw readFailure;
      }
      long next = found ? from + getProcessedByteCount() : file.length();
      if (inBlocks ? next > here || !found : from == 0) {
        checkGap(here, next);
      }
      inBlocks = true;
      ended = next >= to;
      return !ended;
    }
  }

  /** The file's bytes. The search for a range's first marker sees no more than could hold one. */
  private final class Compressed extends BulkStream {
    private final InputStream in;
    private long position;

    Compressed(InputStream in) {
      this.in = in;
    }

    @Override
    protected int readSome(byte[] target, int offset, int length) throws IOException {
      long searched = from == 0 ? LONGEST_GAP : to - from;
      long left = inBlocks ? length : searched + MARKER_BITS / Byte.SIZE - position;
      try {
        int read = left <= 0 ? -1 : in.read(target, offset, (int) Math.min(length, left));
        position += Math.max(0, read);
        return read;
      } catch (IOException e) {
        readFailure = e;
        throw e;
      }
    }

    @Override
    public void close() throws IOException {
      in.close();
    }
  }
}
