package dev.linewise.internal.query.input;

import dev.linewise.Option;
import dev.linewise.ReadOptions;
import dev.linewise.internal.bytes.Utf8Bom;
import dev.linewise.internal.bytes.Window;
import dev.linewise.internal.format.LineRules;
import dev.linewise.internal.format.LineScanner;
import dev.linewise.internal.io.BulkStream;
import java.io.IOException;
import java.io.InputStream;

/** A stream without its last {@code skip-footer} lines. */
final class FooterStream extends BulkStream {
  private static final int CHUNK = 64 << 10;

  private final InputStream in;
  private final long footerLines;
  private final long mostHeld;
  private final LineScanner lines;
  private final Window held = new Window(0);
  private int released;
  private long heldLines;
  private boolean atTop = true;

  FooterStream(InputStream in, ReadOptions options) {
    this.in = in;
    footerLines = options.number(Option.SKIP_FOOTER);
    mostHeld = options.number(Option.MAX_RECORD_SIZE) + 16L * CHUNK;
    lines = new LineScanner(LineRules.everyLine(options));
  }

  /** The lines of the footer, known after the first read: fewer than asked for in a short file. */
  long heldLines() {
    return heldLines;
  }

  @Override
  protected int readSome(byte[] target, int offset, int length) throws IOException {
    while (released == 0) {
      if (held.ended()) {
        return -1;
      }
      if (held.size() > mostHeld) {
        throw new IOException(
            "skip-footer has to hold back more than max-record-size; lower one or raise the other");
      }
      if (!held.fill(in, Math.max(CHUNK, held.size() / 2))) {
        held.end();
      }
      release();
    }
    int count = Math.min(length, released);
    System.arraycopy(held.bytes, held.from, target, offset, count);
    held.from += count;
    released -= count;
    atTop = false;
    return count;
  }

  /** The last byte is passed over because a final terminator starts no line. */
  private void release() {
    int textStart = atTop ? Utf8Bom.skip(held.bytes, held.from, held.to) : held.from;
    heldLines = textStart < held.to ? 1 : 0;
    for (int at = held.to - 2; at >= held.from; at--) {
      if (lines.endsLine(held.bytes, at)) {
        if (heldLines == footerLines) {
          released = at + 1 - held.from;
          return;
        }
        heldLines++;
      }
    }
  }

  @Override
  public void close() throws IOException {
    in.close();
  }
}
