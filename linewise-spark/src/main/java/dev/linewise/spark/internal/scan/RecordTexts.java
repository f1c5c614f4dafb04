package dev.linewise.spark.internal.scan;

import static java.util.Objects.requireNonNull;

import dev.linewise.internal.exec.split.Split;
import dev.linewise.internal.exec.split.SplitReader;
import dev.linewise.internal.query.Query;
import dev.linewise.internal.query.Rows;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import org.apache.spark.TaskContext;
import org.apache.spark.util.TaskCompletionListener;
import org.jspecify.annotations.Nullable;

/** The text of each record of a split, for one of Spark's tasks. */
final class RecordTexts implements Iterator<String> {
  private final SplitReader reader;
  private final boolean onlyBad;
  private @Nullable Rows rows;
  private int row;

  RecordTexts(Split split, boolean onlyBad) {
    this.onlyBad = onlyBad;
    reader = new SplitReader(split, Query.of(List.of()), bad -> {});
    TaskContext.get().addTaskCompletionListener((TaskCompletionListener) ended -> reader.close());
    rows = reader.next();
  }

  @Override
  public boolean hasNext() {
    while (rows != null
        && (row = onlyBad ? rows.batch().nextRejected(row) : row) == rows.batch().size()) {
      rows = reader.next();
      row = 0;
    }
    if (rows == null) {
      reader.close();
    }
    return rows != null;
  }

  @Override
  public String next() {
    if (!hasNext()) {
      throw new NoSuchElementException();
    }
    return requireNonNull(rows).batch().text(row++);
  }
}
