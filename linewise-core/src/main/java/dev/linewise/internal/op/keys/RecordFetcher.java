package dev.linewise.internal.op.keys;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.linewise.DataException;
import dev.linewise.internal.query.input.InputFile;
import java.io.BufferedInputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/** Reads the texts of records again, in the order of their files and offsets. */
final class RecordFetcher implements Closeable {
  /** A plain file is opened anew to pass over more than this. */
  private static final int LONGEST_SKIP = 1 << 20;

  private @Nullable InputFile file;
  private InputStream in = InputStream.nullInputStream();
  private long place;
  private String lastText = "";

  /** Empty for a pipe, which is gone. */
  String textOf(InputFile of, KeyEntry entry) {
    boolean goesOn = of.equals(file);
    if (of.isPipe() || (goesOn && entry.offset() < place)) {
      return of.isPipe() ? "" : lastText;
    }
    try {
      if (!goesOn || (seeks(of) && entry.offset() - place > LONGEST_SKIP)) {
        in.close();
        file = of;
        place = seeks(of) ? entry.offset() : of.layout().start().offset();
        in =
            new BufferedInputStream(
                seeks(of) ? of.source().open(place, of.length()) : of.openData());
      }
      IOUtils.skipFully(in, entry.offset() - place);
      lastText = new String(IOUtils.toByteArray(in, entry.length()), UTF_8);
      place = entry.offset() + entry.length();
      return lastText;
    } catch (IOException e) {
      throw new DataException(of.name(), e);
    }
  }

  private static boolean seeks(InputFile file) {
    return file.isPlain() && file.layout().footerCut() == file.length();
  }

  @Override
  public void close() {
    IOUtils.closeQuietly(in);
  }
}
