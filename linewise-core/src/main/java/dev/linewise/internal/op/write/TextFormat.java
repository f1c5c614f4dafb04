package dev.linewise.internal.op.write;

import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Rows as lines of text.
 *
 * @param top for {@link Encoding#ORIGINAL}
 */
public record TextFormat(
    Encoding encoding,
    List<OutputColumn> columns,
    @Nullable OriginalTop top,
    @Nullable Compression compression)
    implements FileFormat {
  /** Writes the first fields of a query as they stand. */
  public static TextFormat of(Encoding encoding, List<String> names) {
    return new TextFormat(encoding, OutputColumn.of(names), null, null);
  }

  @Override
  public String suffix() {
    return (top == null ? encoding.suffix() : top.suffix())
        + (compression == null ? "" : compression.suffix());
  }

  @Override
  public RowEncoder newEncoder() {
    return new RowEncoder(encoding, columns);
  }

  @Override
  public RowFile open(OutputStream out, int threads) throws IOException {
    RowFile file =
        compression == null
            ? rows -> rows.drainTo(out)
            : new CompressedFile(compression, out, threads);
    file.write(header());
    return file;
  }

  @Override
  public boolean isPlain() {
    return compression == null;
  }

  @Override
  public long guardedNames() {
    return header().takeGuardedCells();
  }

  /** What each file starts with. */
  public OutBuffer header() {
    OutBuffer header = new OutBuffer();
    newEncoder().header(header);
    if (top != null) {
      top.addHeader(header);
    }
    return header;
  }
}
