package dev.linewise.internal.io.codec;

import dev.linewise.internal.bytes.Words;
import dev.linewise.internal.io.BulkStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import org.apache.commons.io.IOUtils;

/**
 * The bytes of a zstd file, a frame at a time. It follows the lengths in the headers of RFC 8878,
 * and leaves all other checks to the decoder.
 */
final class ZstdFrames extends BulkStream {
  private static final int MAGIC = 0xfd2fb528;
  private static final int SKIPPABLE_MAGIC = 0x184d2a50;
  private static final int RLE_BLOCK = 1;
  private static final int[] DICTIONARY_ID_BYTES = {0, 1, 2, 4};

  private final InputStream in;
  private long position;
  private long frameStart;

  /** The bytes up to the next block's header or, after the last block, to the frame's end. */
  private long left;

  private boolean moreBlocks;
  private int checksumBytes;

  /** The stream must support marks. */
  ZstdFrames(InputStream in) {
    this.in = in;
  }

  /** Moves on from the end of a frame to the next one that holds data; false if there is none. */
  boolean nextFrame() throws IOException {
    while (true) {
      in.mark(1);
      boolean ended = in.read() < 0;
      in.reset();
      if (ended) {
        return false;
      }
      long header = peek(Long.BYTES);
      if ((int) header == MAGIC) {
        beginFrame((int) (header >>> Integer.SIZE) & 0xff);
        return true;
      }
      if (((int) header & ~0xf) != SKIPPABLE_MAGIC) {
        throw new IOException("no zstd frame starts at byte " + position);
      }
      long size = Long.BYTES + (header >>> Integer.SIZE);
      IOUtils.skipFully(in, size);
      position += size;
    }
  }

  long frameStart() {
    return frameStart;
  }

  @Override
  protected int readSome(byte[] target, int offset, int length) throws IOException {
    if (left == 0 && moreBlocks) {
      long header = peek(3);
      moreBlocks = (header & 1) == 0;
      left =
          3 + ((header >> 1 & 3) == RLE_BLOCK ? 1 : header >> 3) + (moreBlocks ? 0 : checksumBytes);
    }
    if (left == 0) {
      return -1;
    }
    int read = in.read(target, offset, (int) Math.min(length, left));
    if (read < 0) {
      throw cutShort();
    }
    left -= read;
    position += read;
    return read;
  }

  private void beginFrame(int descriptor) {
    boolean hasWindow = (descriptor & 0x20) == 0;
    int sizeFlag = descriptor >> 6;
    int contentSizeBytes = sizeFlag == 0 && hasWindow ? 0 : 1 << sizeFlag;
    frameStart = position;
    left =
        Integer.BYTES
            + 1L
            + (hasWindow ? 1 : 0)
            + DICTIONARY_ID_BYTES[descriptor & 3]
            + contentSizeBytes;
    checksumBytes = (descriptor & 4) == 0 ? 0 : Integer.BYTES;
    moreBlocks = true;
  }

  /** The next bytes as a little-endian number. */
  private long peek(int count) throws IOException {
    byte[] bytes = new byte[Long.BYTES];
    in.mark(count);
    if (in.readNBytes(bytes, 0, count) < count) {
      throw cutShort();
    }
    in.reset();
    return Words.get(bytes, 0);
  }

  private static EOFException cutShort() {
    return new EOFException("the file ends inside a zstd frame");
  }

  @Override
  public void close() throws IOException {
    in.close();
  }
}
