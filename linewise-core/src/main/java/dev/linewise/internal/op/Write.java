package dev.linewise.internal.op;

import static java.util.Objects.requireNonNull;

import dev.linewise.internal.bytes.Wire;
import dev.linewise.internal.op.write.FolderLayout;
import dev.linewise.internal.op.write.FolderSink;
import dev.linewise.internal.op.write.GroupFiles;
import dev.linewise.internal.query.RowSink;
import dev.linewise.internal.query.Rows;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Writes rows {@link FolderLayout#withKey with their key} into a folder. */
public record Write(Output output) implements Operator<Write.Written> {
  /**
   * Passes rows on to the files, and counts the cells that were guarded against running as
   * formulas.
   */
  public static final class Written implements RowSink {
    /** Null in the part that only merges. */
    private final @Nullable FolderSink sink;

    private long merged;

    private Written(@Nullable FolderSink sink) {
      this.sink = sink;
    }

    public long guardedCells() {
      return merged + (sink == null ? 0 : sink.guardedCells());
    }

    @Override
    public void accept(Rows rows) {
      requireNonNull(sink).accept(rows);
    }

    @Override
    public boolean ordered() {
      return true;
    }

    @Override
    public void commit() {
      requireNonNull(sink).commit();
    }
  }

  @Override
  public String name() {
    return "write";
  }

  @Override
  public Supplier<Written> parts(@Nullable GroupFiles files) {
    return () -> new Written(files == null ? null : new FolderSink(output.layout(), files));
  }

  @Override
  public void merge(Written into, Written other) {
    into.merged += other.guardedCells();
  }

  @Override
  public void merge(Written into, byte[] other) {
    into.merged += new Wire.Reader(other).number();
  }

  @Override
  public byte[] toBytes(Written part) {
    return new Wire.Writer().number(part.guardedCells()).toBytes();
  }
}
