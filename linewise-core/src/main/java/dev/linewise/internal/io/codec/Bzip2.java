package dev.linewise.internal.io.codec;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.linewise.internal.bytes.Window;
import java.io.IOException;
import java.io.InputStream;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorInputStream;

/** bzip2 as one stream. Splitting it takes Hadoop's decoder. */
final class Bzip2 implements Codec {
  private static final int SIGNATURE = 10;

  private Bzip2() {}

  static Codec codec() {
    return new Bzip2();
  }

  /** Whether the marker of a block, or of the end, follows the header, which alone is also text. */
  static boolean hasFirstBlock(Window head) {
    String start = new String(head.bytes, head.from, Math.min(head.size(), SIGNATURE), ISO_8859_1);
    return start.matches("BZh[1-9](1AY&SY|\\x17rE8P\\x90)");
  }

  @Override
  public InputStream decompress(InputStream compressed) throws IOException {
    // The library would go on from stream to stream too, but takes padding for damage.
    return Decompressed.of(
        "bzip2", compressed, in -> new Members(in, BZip2CompressorInputStream::new));
  }
}
