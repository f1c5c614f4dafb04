package dev.linewise.internal.io.codec;

import com.github.luben.zstd.RecyclingBufferPool;
import com.github.luben.zstd.ZstdInputStreamNoFinalizer;
import dev.linewise.internal.io.BulkStream;
import dev.linewise.internal.io.DataFile;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/** Zstandard. It can restart at each frame, and most files have only one. */
final class Zstd implements RestartableCodec {
  /** What {@code zstd --long=31} writes. Memory is used only as far as data fills the window. */
  private static final int LARGEST_WINDOW_LOG = 31;

  /** Programs that write several frames end the first sooner than this. */
  private static final long LONGEST_FIRST_FRAME = 32 << 20;

  private Zstd() {}

  static Codec codec() {
    return new Zstd();
  }

  @Override
  public InputStream decompress(InputStream compressed) throws IOException {
    return Decompressed.of("zstd", compressed, Zstd::decoder);
  }

  @Override
  public boolean mayRestart(DataFile file, long look) throws IOException {
    try (ZstdFrames frames = new ZstdFrames(new BufferedInputStream(file.open(0, file.length())))) {
      long most = Math.min(LONGEST_FIRST_FRAME, look);
      return frames.nextFrame() && IOUtils.skip(frames, most) < most && frames.nextFrame();
    }
  }

  @Override
  public InputStream survey(DataFile file, Restarts found) throws IOException {
    return Decompressed.of("zstd", file.open(0, file.length()), in -> new Survey(in, found));
  }

  @Override
  public InputStream resume(DataFile file, Restart from, @Nullable Restart to) throws IOException {
    return open(file, from.cut(), to == null ? file.length() : to.cut());
  }

  private static InputStream decoder(InputStream in) throws IOException {
    return new ZstdInputStreamNoFinalizer(in, RecyclingBufferPool.INSTANCE)
        .setLongMax(LARGEST_WINDOW_LOG);
  }

  /** The decoder sees each frame end as the end of its input, and goes on when there is more. */
  private static final class Survey extends BulkStream {
    private final ZstdFrames frames;
    private final InputStream data;
    private final Restarts found;
    private long dataOffset;

    Survey(InputStream compressed, Restarts found) throws IOException {
      this.found = found;
      frames = new ZstdFrames(compressed);
      data = decoder(frames);
      frames.nextFrame();
    }

    @Override
    protected int readSome(byte[] target, int offset, int length) throws IOException {
      while (true) {
        int read = data.read(target, offset, length);
        if (read > 0) {
          dataOffset += read;
          return read;
        }
        if (read < 0) {
          if (!frames.nextFrame()) {
            return -1;
          }
          found.offer(new Restart(frames.frameStart(), new byte[0]), dataOffset);
        }
      }
    }

    @Override
    public void close() throws IOException {
      data.close();
    }
  }
}
