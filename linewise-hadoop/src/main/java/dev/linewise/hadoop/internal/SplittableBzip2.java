package dev.linewise.hadoop.internal;

import static java.util.Objects.requireNonNull;

import dev.linewise.internal.bytes.Window;
import dev.linewise.internal.io.DataFile;
import dev.linewise.internal.io.codec.Codec;
import dev.linewise.internal.io.codec.Codecs;
import java.io.IOException;
import java.io.InputStream;

/** bzip2 by blocks, on Hadoop's decoder. It needs no configuration and no native library. */
public final class SplittableBzip2 implements Codec {
  @Override
  public InputStream decompress(InputStream compressed) throws IOException {
    return requireNonNull(Codecs.forName(Codecs.BZIP2)).decompress(compressed);
  }

  @Override
  public boolean splits(Window head) {
    return true;
  }

  @Override
  public InputStream open(DataFile file, long from, long to) throws IOException {
    return from >= to ? InputStream.nullInputStream() : new Bzip2Blocks(file, from, to);
  }

  /** Several blocks, so that threads get even shares, yet little enough data to read ahead. */
  @Override
  public int rangeSize() {
    return 512 << 10;
  }
}
