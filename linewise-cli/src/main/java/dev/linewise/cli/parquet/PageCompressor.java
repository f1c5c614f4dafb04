package dev.linewise.cli.parquet;

import com.github.luben.zstd.ZstdCompressCtx;
import dev.linewise.internal.op.write.Compression;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.zip.GZIPOutputStream;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.compression.CompressionCodecFactory;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.jspecify.annotations.Nullable;

/** Compresses pages without Hadoop's codecs, which take long to load. One serves one thread. */
final class PageCompressor implements CompressionCodecFactory.BytesInputCompressor {
  /** Pages are encoded already, so a higher level gains little. */
  private static final int ZSTD_LEVEL = 1;

  /** Null for gzip. */
  private final @Nullable ZstdCompressCtx zstd;

  PageCompressor(Compression compression) {
    zstd = compression == Compression.ZSTD ? new ZstdCompressCtx().setLevel(ZSTD_LEVEL) : null;
  }

  @Override
  public BytesInput compress(BytesInput page) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream((int) page.size());
    try (OutputStream out = zstd == null ? new GZIPOutputStream(bytes) : bytes) {
      page.writeAllTo(out);
    }
    return BytesInput.from(zstd == null ? bytes.toByteArray() : zstd.compress(bytes.toByteArray()));
  }

  @Override
  public CompressionCodecName getCodecName() {
    return zstd == null ? CompressionCodecName.GZIP : CompressionCodecName.ZSTD;
  }

  @Override
  public void release() {
    if (zstd != null) {
      zstd.close();
    }
  }
}
