package dev.linewise.internal.query.input;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.linewise.BadRecord;
import dev.linewise.DataException;
import dev.linewise.Option;
import dev.linewise.ReadOptions;
import dev.linewise.internal.bytes.Window;
import dev.linewise.internal.format.Format;
import dev.linewise.internal.format.Syntax;
import dev.linewise.internal.io.DataFile;
import dev.linewise.internal.io.Source;
import dev.linewise.internal.io.codec.Charsets;
import dev.linewise.internal.io.codec.Codec;
import dev.linewise.internal.io.codec.Codecs;
import dev.linewise.internal.io.codec.RestartableCodec;
import dev.linewise.internal.io.codec.Transcoder;
import dev.linewise.internal.io.codec.WholeLines;
import dev.linewise.internal.io.storage.Storage;
import dev.linewise.internal.problem.OptionSyntax;
import dev.linewise.internal.problem.Problem;
import dev.linewise.internal.problem.Texts;
import dev.linewise.internal.query.contract.Contract;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/** The way from a file's bytes to the data that scanners see: codec, charset, footer, preamble. */
final class FileBytes {
  /** Enough for most preambles, so that they take one read. */
  private static final int HEAD_BYTES = 1024;

  /** A file up to this size is read at once, since each read has to be verified. */
  private static final int SMALL_FILE = 16 << 10;

  /** How far into a file its charset may be declared. */
  private static final int DECLARING_BYTES = 256;

  /** A file's layout, and its data from the start on. */
  record Opened(FileLayout layout, InputStream data) {}

  private final DataFile file;
  private final Storage storage;
  private final ReadOptions options;
  private final OptionSyntax optionSyntax;

  FileBytes(DataFile file, Storage storage, ReadOptions options, OptionSyntax optionSyntax) {
    this.optionSyntax = optionSyntax;
    this.file = file;
    this.storage = storage;
    this.options = options;
  }

  Opened open(Format format) throws IOException {
    InputStream in = file.open(0, file.length());
    try {
      Window head = head(in);
      String compression = Codecs.detect(head);
      boolean rangesOpen = file.isSeekable();
      Codec codec = codec(compression);
      if (codec != null) {
        rangesOpen &= codec.splits(head);
        in = codec.decompress(FileTop.joined(head, in));
        head = head(in);
      }
      Codecs.refuseBinary(head);
      Charset charset =
          charset(Arrays.copyOf(head.bytes, Math.min(head.to, DECLARING_BYTES)), format);
      boolean hasFooter = options.number(Option.SKIP_FOOTER) > 0;
      if (hasFooter || !charset.equals(UTF_8)) {
        in = transcoded(FileTop.joined(head, in), charset);
        head = new Window(0);
      }
      FooterStream footer = hasFooter ? new FooterStream(in, options) : null;
      FileTop top =
          new FileTop(
              file, storage, head, footer == null ? in : footer, charset, options, optionSyntax);
      top.skip(options.number(Option.SKIP_LINES));
      Contract contract = Contract.of(options);
      Syntax syntax =
          contract == null ? format.open(top, options) : openUnder(contract, format, top);
      if (syntax.titleLines() > 0) {
        storage.warnOfTitles(
            "passed over "
                + Texts.counted(syntax.titleLines(), "line")
                + " of titles in "
                + file.name()
                + "; "
                + optionSyntax.spell(Option.SKIP_LINES.key(), "0")
                + " reads them as rows");
      }
      boolean splits =
          rangesOpen && (charset.equals(UTF_8) || (codec == null && Charsets.splits(charset)));
      long cut = footer == null ? file.length() : splits ? footerCut(codec, charset) : 0;
      long footerLines = footer == null ? 0 : footer.heldLines();
      return new Opened(
          new FileLayout(
              compression, codec, splits, charset, top.consumed(), syntax, cut, footerLines),
          top.rest());
    } catch (IOException | RuntimeException e) {
      IOUtils.closeQuietly(in);
      throw e;
    }
  }

  /** A file that is empty, or whose header breaks the contract, is not read at all. */
  private Syntax openUnder(Contract contract, Format format, FileTop top) {
    Syntax syntax = top.isBlank() ? null : format.open(top, options);
    if (syntax == null || syntax.fields().areOfEmptyFile()) {
      throw top.errorOfFile(Problem.malformed("the file is empty"));
    }
    String header = syntax.headerText();
    long line =
        header == null ? 0 : top.consumed().lines() + 1 - Math.max(1, header.lines().count());
    List<BadRecord> faults = new ArrayList<>();
    for (Problem problem : contract.problemsOf(syntax.fields(), options, format)) {
      faults.add(problem.at(file.name(), line, header == null ? "" : header, optionSyntax));
    }
    if (!faults.isEmpty()) {
      throw new DataException(faults);
    }
    return syntax;
  }

  /**
   * The first bytes decide. If they show no compression, a name that promises some gets its codec,
   * which has no signature or will report what is wrong.
   */
  @Nullable Codec codec(String compression) {
    return switch (compression) {
      case "" -> storage.codec(file.name());
      case Codecs.BZIP2 -> storage.codec(compression);
      default -> Codecs.forName(compression);
    };
  }

  @Nullable RestartableFile restartable(FileLayout layout) {
    boolean fit =
        !layout.splits()
            && file.isSeekable()
            && layout.charset().equals(UTF_8)
            && layout.footerCut() == file.length();
    return fit && layout.codec() instanceof RestartableCodec codec
        ? new RestartableFile(file, codec)
        : null;
  }

  /** A pipe that pauses after a line has shown enough. */
  private Window head(InputStream in) throws IOException {
    Window head = new Window(0);
    boolean small = !isPipe() && file.length() < SMALL_FILE;
    int wanted = small ? Math.max(HEAD_BYTES, (int) file.length() + 1) : HEAD_BYTES;
    do {
      int left = wanted - head.size();
      if (!(isPipe() ? head.fillReady(in, 1, left) : head.fill(in, left))) {
        head.end();
      }
    } while (!head.ended()
        && head.size() < HEAD_BYTES
        && (head.limit() < head.to || in.available() > 0));
    return head;
  }

  private boolean isPipe() {
    return file.length() == DataFile.UNKNOWN_LENGTH;
  }

  /** The data with its preamble, and without its footer. */
  Source source(FileLayout layout) {
    long cut = layout.footerCut();
    Codec codec = layout.codec();
    return (from, to) -> {
      if (cut >= to) {
        return decoded(codec, from, to, layout.charset());
      }
      if (cut < from) {
        return InputStream.nullInputStream();
      }
      InputStream tail =
          new FooterStream(decoded(codec, cut, file.length(), layout.charset()), options);
      return from == cut
          ? tail
          : new SequenceInputStream(decoded(codec, from, cut, layout.charset()), tail);
    };
  }

  private Charset charset(byte[] head, Format format) {
    if (options.hasRawCharset()) {
      return UTF_8;
    }
    String given = options.text(Option.CHARSET);

    Charset charset = Charsets.ofMark(head);
    if (charset == null) {
      charset = given != null ? Charset.forName(given) : format.declaredCharset(head);
    }
    if (charset == null) {
      refuseUnmarkedWide(head);
    }
    return charset == null ? UTF_8 : charset;
  }

  /** Read as UTF-8, such a file would match no search and give no error. */
  private void refuseUnmarkedWide(byte[] head) {
    String wide = Charsets.unmarkedWide(head);
    if (wide != null
        && !"\0".equals(options.text(Option.DELIMITER))
        && !"\0".equals(options.text(Option.SEPARATOR))) {
      throw Problem.malformed(
              "the text looks like " + wide + " without a byte order mark",
              "set {charset=%s}, or {charset=UTF-8} if its zero bytes are data",
              wide)
          .at(file.name(), 0, "", optionSyntax)
          .toException();
    }
  }

  /** A place after which the file has more than its footer, found by looking ever further back. */
  private long footerCut(@Nullable Codec codec, Charset charset) throws IOException {
    for (long back = 4; back < file.length(); back *= 2) {
      InputStream tail = decoded(codec, file.length() - back, file.length(), charset);
      try (InputStream beforeFooter = new FooterStream(tail, options)) {
        if (beforeFooter.read() >= 0) {
          return file.length() - back;
        }
      }
    }
    return 0;
  }

  private InputStream decoded(@Nullable Codec codec, long from, long to, Charset charset)
      throws IOException {
    if (codec != null) {
      return transcoded(codec.open(file, from, to), charset);
    }
    boolean cutAtLines = !charset.equals(UTF_8) && (from > 0 || to < file.length());
    return transcoded(cutAtLines ? new WholeLines(file, from, to) : file.open(from, to), charset);
  }

  private static InputStream transcoded(InputStream in, Charset charset) {
    return charset.equals(UTF_8) ? in : new Transcoder(in, charset);
  }
}
