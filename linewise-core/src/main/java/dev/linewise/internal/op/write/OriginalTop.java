package dev.linewise.internal.op.write;

import dev.linewise.DataException;
import dev.linewise.internal.bytes.RawText;
import dev.linewise.internal.query.input.InputFile;
import java.io.Serializable;
import java.util.List;
import java.util.Objects;

/**
 * What {@link Encoding#ORIGINAL} keeps of its files beside their records.
 *
 * @param header as it was written, with its line end; empty if there is none
 * @param suffix the file name ending under which the records are read back
 */
public record OriginalTop(String header, String suffix) implements Serializable {
  /** Throws unless the files that have records have one header. */
  public static OriginalTop of(List<InputFile> files) {
    InputFile first = null;
    boolean oneFormat = true;
    for (InputFile file : files) {
      if (file.fields().areOfEmptyFile()) {
        continue;
      }
      first = first == null ? file : first;
      oneFormat &= file.format().name().equals(first.format().name());
      if (!Objects.equals(first.syntax().headerText(), file.syntax().headerText())) {
        throw new DataException(
            file.name(),
            0,
            "its header is not that of "
                + first.name()
                + ", so their rows cannot share one; give --output csv, or raw for no header");
      }
    }
    if (first == null) {
      return new OriginalTop("", Encoding.ORIGINAL.suffix());
    }
    String header = first.syntax().headerText();
    List<String> suffixes = first.format().suffixes();
    return new OriginalTop(
        header == null ? "" : header + first.syntax().headerLineEnd(),
        suffixes.isEmpty() || !oneFormat ? Encoding.ORIGINAL.suffix() : suffixes.get(0));
  }

  public void addHeader(OutBuffer out) {
    byte[] bytes = RawText.encode(header);
    out.add(bytes, 0, bytes.length);
  }
}
