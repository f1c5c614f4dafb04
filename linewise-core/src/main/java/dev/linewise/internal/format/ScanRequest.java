package dev.linewise.internal.format;

import static java.util.Objects.requireNonNull;

import dev.linewise.internal.bytes.Window;
import dev.linewise.internal.column.Frames;
import org.jspecify.annotations.Nullable;

/**
 * What a {@link RecordScanner} is asked to scan.
 *
 * @param bytes padded. {@code bytes[limit]} is the next byte of the data, or 0 once that has ended
 * @param from where a scan ended or a guess points
 * @param stop the scan ends at the first boundary at or past this
 * @param limit where the bytes run out
 * @param ended whether the data ends there too
 * @param countOnly whether only the count and the rejections will be read, so that the arrays of
 *     the result may be left unfilled if nothing is rejected
 * @param state the {@link ScanPosition#scannerState} at {@code from}; 0 at a guess
 * @param layouts what may find the ends of records more quickly; null if nothing
 */
public record ScanRequest(
    byte[] bytes,
    int from,
    int stop,
    int limit,
    boolean ended,
    boolean countOnly,
    long state,
    @Nullable KnownLayouts layouts) {
  public ScanRequest(byte[] bytes, int from, int stop, int limit, boolean ended) {
    this(bytes, from, stop, limit, ended, false, 0, null);
  }

  /** A window's bytes from its start. */
  public static ScanRequest of(Window window, int stop) {
    return new ScanRequest(window.bytes, window.from, stop, window.limit(), window.ended());
  }

  /** This request, for a caller that needs every record listed. */
  public ScanRequest listing() {
    return new ScanRequest(bytes, from, stop, limit, ended, false, state, layouts);
  }

  /** The end of the record at a place if its layout is known, else {@link KnownLayouts#UNKNOWN}. */
  public int knownEnd(int start, Frames out) {
    return layouts == null ? KnownLayouts.UNKNOWN : layouts.read(bytes, start, limit, out);
  }

  /** The line ends inside the record whose end was last known. */
  public int knownLineEnds() {
    return requireNonNull(layouts).lineEnds();
  }
}
