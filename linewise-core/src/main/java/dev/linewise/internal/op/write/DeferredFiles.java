package dev.linewise.internal.op.write;

import com.github.luben.zstd.Zstd;
import dev.linewise.internal.io.Spill;
import dev.linewise.internal.io.storage.Staged;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Files that are written in one go, since many could not be under way in memory. Until then, their
 * rows wait in a temporary file.
 */
final class DeferredFiles extends FolderFiles {
  /** About the most that a piece, or a file under way, holds. */
  private static final long BYTES_EACH = 80 << 20;

  private final int threads;
  private final Spill spill = new Spill();
  private final InOrder work;
  private final Map<String, List<Spill.Piece>> pieces = new LinkedHashMap<>();

  DeferredFiles(Staged target, String stem, FileFormat format, int threads) {
    super(target, stem, format);
    this.threads = threads;
    work = new InOrder(threads, BYTES_EACH);
  }

  @Override
  void write(String folder, OutBuffer rows) throws IOException {
    work.submit(
        () -> {
          byte[] packed = Zstd.compress(Arrays.copyOf(rows.bytes, rows.size), 1);
          return spill.add(packed, 0, packed.length);
        },
        pieces.computeIfAbsent(folder, name -> new ArrayList<>())::add);
  }

  @Override
  void finish() throws IOException {
    work.finish();
    int atOnce = InOrder.affordable(threads, BYTES_EACH);
    int threadsEach = Math.max(1, atOnce / Math.max(1, pieces.size()));
    for (Map.Entry<String, List<Spill.Piece>> folder : pieces.entrySet()) {
      work.submit(() -> writeFile(folder.getKey(), folder.getValue(), threadsEach), path -> {});
    }
    work.finish();
  }

  @Override
  public void close() {
    work.close();
    spill.close();
  }

  private String writeFile(String folder, List<Spill.Piece> rows, int ownThreads)
      throws IOException {
    String path = path(folder, 0);
    try (OutputStream out = target.create(path);
        RowFile file = format.open(out, ownThreads)) {
      byte[] packed = {};
      OutBuffer buffer = new OutBuffer();
      for (Spill.Piece piece : rows) {
        packed = spill.read(piece, packed);
        int length = (int) Zstd.getFrameContentSize(packed, 0, piece.length());
        buffer.size =
            (int)
                Zstd.decompressByteArray(
                    buffer.reserve(length), 0, length, packed, 0, piece.length());
        file.write(buffer);
      }
      file.finish();
    }
    return path;
  }
}
