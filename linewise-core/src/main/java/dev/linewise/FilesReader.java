package dev.linewise;

import dev.linewise.internal.read.RecordView;
import dev.linewise.internal.read.Rows;
import dev.linewise.internal.scan.ScanReader;

/** The records of a scan, one at a time. */
final class FilesReader extends RecordView implements RecordReader {
  private final ScanReader batches;

  FilesReader(ScanReader batches) {
    this.batches = batches;
  }

  @Override
  public boolean next() {
    while (!advance()) {
      Rows rows = batches.next();
      if (rows == null) {
        return false;
      }
      open(rows);
    }
    return true;
  }

  @Override
  public void close() {
    batches.close();
  }
}
