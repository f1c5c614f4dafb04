package dev.linewise.internal.io.codec;

import dev.linewise.internal.io.DataFile;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.zip.DataFormatException;

/**
 * Inflates a whole gzip file, and finds its restart points on the way: the starts of members, and
 * those of the deflate blocks that happen to start on a byte, about one in eight.
 *
 * <p>It guesses such a block, and feeds the inflater exactly up to it and then an empty final
 * block. If the inflater finishes with no output and nothing left over, it stood between two
 * blocks. It then starts afresh from there, so the member's checksum vouches for every restart. If
 * not, the data since the last confirmed place is inflated again.
 */
final class GzipSurvey extends GzipStream {
  private static final byte[] EMPTY_FINAL_BLOCK = {1, 0, 0, -1, -1};

  private final DataFile file;
  private final Restarts found;
  private final DeflateBlocks blocks = new DeflateBlocks();

  /** The last bytes of the member's data, at the array's end. */
  private final byte[] window = new byte[GzipState.WINDOW];

  private int windowSize;
  private long dataOffset;

  /** The data that has been returned, which is ahead of the offset after going back. */
  private long returned;

  private Restart confirmed = Restart.FIRST;
  private long confirmedOffset;
  private long guess = -1;

  /** Each wrong guess doubles the distance to the next, which keeps going back linear. */
  private long notBefore;

  GzipSurvey(InputStream in, DataFile file, Restarts found) throws IOException {
    super(in, Restart.FIRST, null);
    this.file = file;
    this.found = found;
  }

  @Override
  protected int readSome(byte[] target, int offset, int length) throws IOException {
    while (true) {
      int read = super.readSome(target, offset, length);
      if (read < 0) {
        return -1;
      }
      remember(target, offset + read, Math.min(read, window.length));
      dataOffset += read;
      if (dataOffset > returned) {
        int fresh = (int) (dataOffset - returned);
        if (fresh < read) {
          System.arraycopy(target, offset + read - fresh, target, offset, fresh);
        }
        returned = dataOffset;
        return fresh;
      }
    }
  }

  @Override
  protected void atMember() {
    windowSize = 0;
    confirm(new Restart(position(), new byte[0]));
  }

  @Override
  protected void feed() throws IOException {
    if (position() == guess) {
      guess = -1;
      if (!standsBetweenBlocks()) {
        goBack();
        return;
      }
      byte[] dictionary = Arrays.copyOfRange(window, window.length - windowSize, window.length);
      confirm(new Restart(position(), state(dictionary).toBytes()));
      inflater.reset();
      inflater.setDictionary(dictionary);
    }
    long distance = Math.max(1, Math.max(found.due(), notBefore) - position());
    int stop =
        distance < input.size()
            ? blocks.guess(input.bytes, input.from + (int) distance, input.to)
            : input.to;
    guess = stop < input.to ? position() + stop - input.from : -1;
    feed(stop);
  }

  private boolean standsBetweenBlocks() {
    inflater.setInput(EMPTY_FINAL_BLOCK);
    try {
      return inflater.inflate(new byte[1]) == 0
          && inflater.finished()
          && inflater.getRemaining() == 0;
    } catch (DataFormatException e) {
      return false;
    }
  }

  private void confirm(Restart point) {
    confirmed = point;
    confirmedOffset = dataOffset;
    found.offer(point, dataOffset);
  }

  private void goBack() throws IOException {
    notBefore = 2 * position() - confirmed.cut();
    dataOffset = confirmedOffset;
    windowSize = 0;
    if (confirmed.state().length > 0) {
      byte[] before = GzipState.of(confirmed.state()).window();
      remember(before, before.length, before.length);
    }
    reopen(file.open(confirmed.cut(), file.length()), confirmed);
  }

  private void remember(byte[] data, int end, int count) {
    System.arraycopy(window, count, window, 0, window.length - count);
    System.arraycopy(data, end - count, window, window.length - count, count);
    windowSize = Math.min(window.length, windowSize + count);
  }

  @Override
  public void close() throws IOException {
    blocks.close();
    super.close();
  }
}
