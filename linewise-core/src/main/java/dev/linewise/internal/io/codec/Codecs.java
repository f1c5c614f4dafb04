package dev.linewise.internal.io.codec;

import dev.linewise.internal.bytes.Window;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Locale;
import java.util.Map;
import org.apache.commons.compress.compressors.CompressorException;
import org.apache.commons.compress.compressors.CompressorStreamFactory;
import org.jspecify.annotations.Nullable;
import org.tukaani.xz.XZInputStream;

/** The codecs that need no engine, and how a file's name and first bytes tell them. */
public final class Codecs {
  /** The usual {@link Codec#rangeSize}. */
  public static final int RANGE_SIZE = 256 << 10;

  /** The suffix of the one codec that an engine can split and core cannot. */
  public static final String BZIP2 = ".bz2";

  /** Both the frames of the lz4 program and Hadoop's blocks go by this suffix. */
  public static final String LZ4 = ".lz4";

  private Codecs() {}

  /** The codec that a file's suffix names; null if it names none. */
  public static @Nullable Codec forName(String fileName) {
    int dot = fileName.lastIndexOf('.');
    return switch (fileName.substring(Math.max(0, dot)).toLowerCase(Locale.ROOT)) {
      case ".gz", ".bgz", ".tgz" -> Gzip.codec();
      case ".zst", ".tzst" -> Zstd.codec();
      case BZIP2, ".tbz2" -> Bzip2.codec();
      case ".xz", ".txz" -> Libraries.xz();
      case LZ4 -> Lz4.codec();
      default -> null;
    };
  }

  /** The suffix of the compression that these first bytes show; empty if they show none. */
  public static String detect(Window head) {
    return !mayBeCompressed(head) ? "" : Lz4.hasFirstFrame(head) ? LZ4 : Libraries.detect(head);
  }

  /**
   * Spares text the loading of the library. Each signature has a control character or FD among its
   * first four bytes, but for that of bzip2, whose first block is then checked too.
   */
  private static boolean mayBeCompressed(Window head) {
    for (int i = head.from; i < Math.min(head.to, head.from + 4); i++) {
      int value = head.bytes[i] & 0xff;
      if (value == 0x04 || value == 0x18 || value == 0x1f || value == 0xfd) {
        return true;
      }
    }
    return head.size() > 2
        && head.bytes[head.from] == 'B'
        && head.bytes[head.from + 1] == 'Z'
        && Bzip2.hasFirstBlock(head);
  }

  /** Throws if data that should be text is an archive, or is compressed once more. */
  public static void refuseBinary(Window head) throws IOException {
    String what = null;
    if (has(head, 0, "PK\3\4") || has(head, 0, "PK\5\6")) {
      what =
          "a zip archive or a spreadsheet; read an archive as a file of its own whose name ends in"
              + " .zip, and save a spreadsheet as CSV";
    } else if (has(head, 257, "ustar\0") || has(head, 257, "ustar  \0")) {
      what =
          "a tar archive; read it as a file of its own whose name ends in .tar, or in .tar.gz or"
              + " the like if it is compressed";
    } else if (!detect(head).isEmpty()) {
      what = "data that is compressed twice; decompress it once first";
    }
    if (what != null) {
      throw new IOException("this is not text but " + what);
    }
  }

  private static boolean has(Window head, int offset, String signature) {
    for (int i = 0; i < signature.length(); i++) {
      if (offset + i >= head.size() || head.bytes[head.from + offset + i] != signature.charAt(i)) {
        return false;
      }
    }
    return true;
  }

  /** A class of its own, so that it is loaded only with the libraries. */
  private static final class Libraries {
    /** The library knows more kinds, but takes some text for them, such as "x^2" for deflate. */
    private static final Map<String, String> SUFFIXES =
        Map.of(
            CompressorStreamFactory.GZIP, ".gz",
            CompressorStreamFactory.BZIP2, BZIP2,
            CompressorStreamFactory.ZSTANDARD, ".zst",
            CompressorStreamFactory.XZ, ".xz");

    static String detect(Window head) {
      try {
        InputStream in = new ByteArrayInputStream(head.bytes, head.from, head.size());
        return SUFFIXES.getOrDefault(CompressorStreamFactory.detect(in), "");
      } catch (CompressorException unknown) {
        return "";
      }
    }

    /** The header says how much memory to take, so that is bounded by what there is. */
    static Codec xz() {
      int kibibytes = (int) Math.min(Integer.MAX_VALUE, Runtime.getRuntime().maxMemory() >> 11);
      return compressed ->
          Decompressed.of("xz", compressed, in -> new XZInputStream(in, kibibytes));
    }
  }
}
