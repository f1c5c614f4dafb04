package dev.linewise.internal.op;

import dev.linewise.internal.bytes.Wire;
import dev.linewise.internal.op.keys.KeyCheck;
import dev.linewise.internal.op.keys.KeyDealer;
import dev.linewise.internal.op.write.GroupFiles;
import dev.linewise.internal.query.Query;
import dev.linewise.internal.query.RowSink;
import dev.linewise.internal.query.Rows;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Counts the good records. Reading them is what finds the bad ones. */
public final class Check implements Operator<Check.Checked> {
  private static final long serialVersionUID = 1;

  /**
   * It gets the keys that this process reads. A job's tasks have none, and send keys through a
   * shuffle of their own.
   */
  private final transient @Nullable KeyCheck keys;

  public Check() {
    this(null);
  }

  public Check(@Nullable KeyCheck keys) {
    this.keys = keys;
  }

  /** How many records were found good. */
  public static final class Checked implements RowSink {
    private final @Nullable KeyCheck keys;
    private @Nullable KeyDealer dealer;
    private long records;

    private Checked(@Nullable KeyCheck keys) {
      this.keys = keys;
    }

    public long records() {
      return records;
    }

    @Override
    public void accept(Rows rows) {
      records += rows.batch().goodRecords();
      if (keys != null) {
        dealer = dealer != null ? dealer : keys.newDealer();
        dealer.add(rows, keys.numberingOf(rows.file()));
      }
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
    return () -> new Checked(keys);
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
