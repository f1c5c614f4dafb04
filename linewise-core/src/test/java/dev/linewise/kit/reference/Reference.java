package dev.linewise.kit.reference;

import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.linewise.kit.Sample;
import dev.linewise.kit.reference.Page.Unspecified;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.util.HexFormat;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * Reads a file the plainest way, whole and from the top, with no code of the core. It follows the
 * description of the formats, and has no answer where that leaves the result open.
 */
public final class Reference {
  private Reference() {}

  /** The file's records with all their fixed fields; empty if there is no one right answer. */
  public static Optional<Document> read(Sample sample) {
    if (!sample.fields().isEmpty() || sample.options().containsKey("missing")) {
      return Optional.empty();
    }
    try {
      String format =
          sample.option(
              "format",
              sample.options().containsKey("widths") ? "fixed-width" : bySuffix(sample.file()));
      Page page = new Page(sample, asUtf8(sample), !format.matches("lines|multiline"));
      switch (format) {
        case "lines" -> PlainText.readLines(page);
        case "multiline" -> PlainText.readMultiline(page);
        case "kv" -> PlainText.readPairs(page);
        case "csv" -> new Table(page).read();
        case "tsv" -> throw new Unspecified();
        case "jsonl" -> JsonLines.read(page);
        case "json" -> throw new Unspecified(); // JsonFormatTest holds it to Jackson.
        case "fixed-width" -> PlainText.readFixedWidths(page);
        case "xml" -> Tagged.readXml(page);
        case "pseudo-xml" -> Tagged.readPseudoXml(page);
        default -> throw new IllegalArgumentException("no reference reader of " + format);
      }
      return Optional.of(page.document());
    } catch (Unspecified | CharacterCodingException e) {
      return Optional.empty();
    }
  }

  private static String bySuffix(String file) {
    String suffix = file.substring(file.lastIndexOf('.') + 1).toLowerCase(Locale.ROOT);
    return switch (suffix) {
      case "kv", "csv", "tsv", "jsonl", "xml" -> suffix;
      case "ndjson" -> "jsonl";
      case "json", "geojson", "gz", "bgz", "bz2", "zst", "xz", "lz4", "zip" ->
          throw new Unspecified();
      default -> "lines";
    };
  }

  private static byte[] asUtf8(Sample sample) throws CharacterCodingException {
    byte[] bytes = sample.content();
    if (new String(bytes, UTF_8).contains("encoding")) {
      throw new Unspecified(); // An XML declaration may name the charset.
    }
    String head = HexFormat.of().formatHex(bytes, 0, Math.min(4, bytes.length));
    String name = sample.option("charset", "UTF-8");
    // Compressed data, archives, UTF-32 and XML in UTF-16 are told by their first bytes.
    if (head.matches("(1f8b|425a68|28b52ffd|504b|fd377a|fffe0000|0000feff|3c003f|003c00).*")
        || name.equals("raw")) {
      throw new Unspecified();
    }
    // A text with zeros, of which much is control characters, may be UTF-16 without its mark.
    long zeros = IntStream.range(0, bytes.length).filter(i -> bytes[i] == 0).count();
    int top = Math.min(256, bytes.length);
    long controls =
        IntStream.range(0, top)
            .filter(i -> bytes[i] >= 0 && bytes[i] < ' ' && "\t\n\r".indexOf(bytes[i]) < 0)
            .count();
    if (zeros >= 2
        && 8 * controls >= top
        && !sample.options().containsKey("charset")
        && !head.matches("(fffe|feff).*")) {
      throw new Unspecified();
    }
    Charset charset = head.startsWith("efbbbf") ? UTF_8 : Charset.forName(name);
    charset = head.startsWith("fffe") ? UTF_16LE : head.startsWith("feff") ? UTF_16BE : charset;
    return charset.equals(UTF_8)
        ? bytes
        : charset.newDecoder().decode(ByteBuffer.wrap(bytes)).toString().getBytes(UTF_8);
  }
}
