package dev.linewise.internal.exec.split;

import dev.linewise.internal.format.KnownLayouts;
import dev.linewise.internal.query.Rows;
import dev.linewise.internal.query.input.InputFile;
import org.jspecify.annotations.Nullable;

/**
 * How much of the work a scan is to do.
 *
 * @param countOnly whether nothing but the count and the rejections will be read
 * @param layouts those of the decoder that the records will go to, if it has any
 */
public record ScanDepth(boolean countOnly, @Nullable KnownLayouts layouts) {
  public static final ScanDepth COUNT = new ScanDepth(true, null);

  /** For the next scan of a file whose records go to these rows. */
  public static ScanDepth of(Rows rows, InputFile file) {
    return rows.query().countOnly(file) ? COUNT : new ScanDepth(false, rows.layouts(file));
  }
}
