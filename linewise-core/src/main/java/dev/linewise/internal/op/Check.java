package dev.linewise.internal.op;

import dev.linewise.internal.bytes.Wire;
import dev.linewise.internal.op.write.GroupFiles;
import dev.linewise.internal.query.Query;
import dev.linewise.internal.query.RowSink;
import dev.linewise.internal.query.Rows;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Counts the good records. Reading them is what finds the bad ones. */
public record Check() implements Operator<Check.Checked> {
  /** How many records were found good. */
  public static final class Checked implements RowSink {
    private long records;

    public long records() {
      return records;
    }

    @Override
    public void accept(Rows rows) {
      records += rows.batch().goodRecords();
    }
  }

  /** It converts every cell that {@code where} compares. */
  public Query query() {
    return Query.of(List.of()).withDepth(Query.Depth.EVERY_CONDITION);
  }

  @Override
  public String name() {
    return "check";
  }

  @Override
  public Supplier<Checked> parts(@Nullable GroupFiles files) {
    return Checked::new;
  }

  @Override
  public void merge(Checked into, Checked other) {
    into.records += other.records;
  }

  @Override
  public void merge(Checked into, byte[] other) {
    into.records += new Wire.Reader(other).number();
  }

  @Override
  public byte[] toBytes(Checked part) {
    return new Wire.Writer().number(part.records).toBytes();
  }
}
