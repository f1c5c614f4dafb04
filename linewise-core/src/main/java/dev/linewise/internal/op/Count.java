package dev.linewise.internal.op;

import dev.linewise.internal.bytes.Wire;
import dev.linewise.internal.column.OnError;
import dev.linewise.internal.column.ScanPosition;
import dev.linewise.internal.op.write.GroupFiles;
import dev.linewise.internal.query.Query;
import dev.linewise.internal.query.RowSink;
import dev.linewise.internal.query.Rows;
import dev.linewise.internal.query.input.InputFile;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Counts each file's lines and rows. It takes the query {@link Query#counting()}. */
public record Count() implements Operator<Count.Counts> {
  /** What is known of each file. */
  public static final class Counts implements RowSink {
    private final Query counting = Query.counting();
    private final Map<String, Tally> byFile = new HashMap<>();

    /** Every physical line. */
    public long lines(InputFile file) {
      return of(file.key()).lines + file.layout().footerLines();
    }

    /** The rows that were neither skipped nor filtered out. */
    public long rows(InputFile file) {
      Tally tally = of(file.key());
      return counting.countOnly(file) ? tally.records : tally.selected;
    }

    @Override
    public void accept(Rows rows) {
      if (!counting.countOnly(rows.file())) {
        of(rows.file().key()).selected += rows.batch().selectedCount();
      }
    }

    @Override
    public void endOfFile(InputFile file, ScanPosition end) {
      long skipped = OnError.of(file.options()) == OnError.KEEP ? 0 : end.rejected();
      of(file.key()).add(end.lines(), end.records() - skipped, 0);
    }

    private Tally of(String key) {
      Tally tally = byFile.get(key);
      if (tally == null) {
        tally = new Tally();
        byFile.put(key, tally);
      }
      return tally;
    }
  }

  /** Lines and records are running totals, so those of a file's last split are the greatest. */
  private static final class Tally {
    long lines;
    long records;
    long selected;

    void add(long linesSoFar, long recordsSoFar, long moreSelected) {
      lines = Math.max(lines, linesSoFar);
      records = Math.max(records, recordsSoFar);
      selected += moreSelected;
    }
  }

  @Override
  public String name() {
    return "count";
  }

  @Override
  public Supplier<Counts> parts(@Nullable GroupFiles files) {
    return Counts::new;
  }

  @Override
  public void merge(Counts into, Counts other) {
    for (Map.Entry<String, Tally> entry : other.byFile.entrySet()) {
      Tally tally = entry.getValue();
      into.of(entry.getKey()).add(tally.lines, tally.records, tally.selected);
    }
  }

  @Override
  public void merge(Counts into, byte[] other) {
    Wire.Reader in = new Wire.Reader(other);
    for (int left = in.count(); left > 0; left--) {
      into.of(in.text()).add(in.number(), in.number(), in.number());
    }
  }

  @Override
  public byte[] toBytes(Counts part) {
    Wire.Writer out = new Wire.Writer().number(part.byFile.size());
    part.byFile.forEach(
        (key, tally) ->
            out.text(key).number(tally.lines).number(tally.records).number(tally.selected));
    return out.toBytes();
  }
}
