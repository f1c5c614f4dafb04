package dev.linewise;

import dev.linewise.internal.input.InputFile;
import dev.linewise.internal.plan.Index;
import dev.linewise.internal.read.Checkpoint;
import dev.linewise.internal.read.RecordView;
import dev.linewise.internal.read.Rows;
import dev.linewise.internal.read.Selection;
import dev.linewise.internal.read.Split;
import dev.linewise.internal.read.SplitReader;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Reads files one after another, each as one split. */
final class FilesReader extends RecordView implements RecordReader {
  private final Selection selection;
  private final Consumer<BadRecord> skipped;
  private Iterator<InputFile> files;
  private @Nullable SplitReader reader;

  FilesReader(List<InputFile> files, Selection selection, Consumer<BadRecord> skipped) {
    this.files = files.iterator();
    this.selection = selection;
    this.skipped = skipped;
  }

  @Override
  public boolean next() {
    while (!advance()) {
      Rows rows = reader == null ? null : reader.next();
      if (rows != null) {
        open(rows);
      } else if (files.hasNext()) {
        closeFile();
        reader = new SplitReader(split(files.next()), selection, skipped);
      } else {
        closeFile();
        return false;
      }
    }
    return true;
  }

  private Split split(InputFile file) {
    if (selection.firstLine() > 1) {
      Checkpoint start = Index.before(file, selection.firstLine());
      if (start.cut() > 0) {
        return new Split(file, start.cut(), file.length(), start, null);
      }
    }
    return Split.whole(file);
  }

  private void closeFile() {
    if (reader != null) {
      reader.close();
      reader = null;
    }
  }

  @Override
  public void close() {
    files = Collections.emptyIterator();
    closeFile();
  }
}
