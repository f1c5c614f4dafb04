package dev.linewise.internal.input;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.linewise.Option;
import dev.linewise.ReadOptions;
import dev.linewise.internal.bytes.Window;
import dev.linewise.internal.format.Format;
import dev.linewise.internal.format.Syntax;
import dev.linewise.internal.source.Charsets;
import dev.linewise.internal.source.Codec;
import dev.linewise.internal.source.Codecs;
import dev.linewise.internal.source.DataFile;
import dev.linewise.internal.source.Source;
import dev.linewise.internal.source.Transcoder;
import dev.linewise.internal.source.WholeLines;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.nio.charset.Charset;
import java.util.Arrays;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/** The way from a file's bytes to the data that scanners see: codec, charset, footer, preamble. */
final class FileBytes {
  /** Enough for most preambles, so that they take one read. */
  private static final int HEAD_BYTES = 1024;

  /** How far into a file its charset may be declared. */
  private static final int DECLARING_BYTES = 256;

  /** A file's layout, and its data from the start on. */
  record Opened(Layout layout, InputStream data) {}

  private final DataFile file;
  private final @Nullable Codec codec;
  private final ReadOptions options;

  FileBytes(DataFile file, @Nullable Codec codec, ReadOptions options) {
    this.file = file;
    this.codec = codec;
    this.options = options;
  }

  Opened open(Format format) throws IOException {
    InputStream in = decompressed(0, file.length());
    try {
      Window head = new Window(0);
      if (!head.fill(in, HEAD_BYTES)) {
        head.end();
      }
      Charset charset =
          charset(Arrays.copyOf(head.bytes, Math.min(head.to, DECLARING_BYTES)), format);
      boolean hasFooter = options.number(Option.SKIP_FOOTER) > 0;
      if (hasFooter || !charset.equals(UTF_8)) {
        in = transcoded(FileTop.joined(head, in), charset);
        head = new Window(0);
      }
      FooterStream footer = hasFooter ? new FooterStream(in, options) : null;
      FileTop top = new FileTop(file.name(), head, footer == null ? in : footer, options);
      top.skip(options.number(Option.SKIP_LINES));
      Syntax syntax = format.open(top, options);
      boolean splits = splits(charset);
      long cut = footer == null ? file.length() : splits ? footerCut(charset) : 0;
      long footerLines = footer == null ? 0 : footer.heldLines();
      return new Opened(
          new Layout(splits, charset, top.consumed(), syntax, cut, footerLines), top.rest());
    } catch (IOException | RuntimeException e) {
      IOUtils.closeQuietly(in);
      throw e;
    }
  }

  /** The data with its preamble, and without its footer. */
  Source source(Layout layout) {
    long cut = layout.footerCut();
    return (from, to) -> {
      if (cut >= to) {
        return decoded(from, to, layout.charset());
      }
      if (cut < from) {
        return InputStream.nullInputStream();
      }
      InputStream tail = new FooterStream(decoded(cut, file.length(), layout.charset()), options);
      return from == cut
          ? tail
          : new SequenceInputStream(decoded(from, cut, layout.charset()), tail);
    };
  }

  private Charset charset(byte[] head, Format format) throws IOException {
    String given = options.text(Option.CHARSET);
    if (ReadOptions.RAW_CHARSET.equals(given)) {
      return UTF_8;
    }
    Codecs.refuseCompressed(head);
    Charset charset = Charsets.ofMark(head);
    if (charset == null) {
      charset = given != null ? Charset.forName(given) : format.declaredCharset(head);
    }
    return charset == null ? UTF_8 : charset;
  }

  private boolean splits(Charset charset) throws IOException {
    if (file.length() == DataFile.UNKNOWN_LENGTH) {
      return false;
    }
    boolean utf8 = charset.equals(UTF_8);
    return codec == null ? utf8 || Charsets.splits(charset) : codec.splits(file) && utf8;
  }

  /** A place after which the file has more than its footer, found by looking ever further back. */
  private long footerCut(Charset charset) throws IOException {
    for (long back = 4; back < file.length(); back *= 2) {
      InputStream tail = decoded(file.length() - back, file.length(), charset);
      try (InputStream beforeFooter = new FooterStream(tail, options)) {
        if (beforeFooter.read() >= 0) {
          return file.length() - back;
        }
      }
    }
    return 0;
  }

  private InputStream decoded(long from, long to, Charset charset) throws IOException {
    boolean cutAtLines = !charset.equals(UTF_8) && (from > 0 || to < file.length());
    return transcoded(
        cutAtLines ? new WholeLines(file, from, to) : decompressed(from, to), charset);
  }

  private InputStream decompressed(long from, long to) throws IOException {
    return codec == null ? file.open(from, to) : codec.open(file, from, to);
  }

  private static InputStream transcoded(InputStream in, Charset charset) {
    return charset.equals(UTF_8) ? in : new Transcoder(in, charset);
  }
}
