package dev.linewise.hadoop.internal.input;

import dev.linewise.hadoop.internal.HadoopStorage;
import dev.linewise.hadoop.internal.Locality;
import dev.linewise.internal.exec.split.Split;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.List;
import org.apache.hadoop.mapreduce.lib.input.FileSplit;

/** A FileSplit that knows the line and record numbers at which it starts and ends. */
public final class PlannedSplit extends FileSplit implements Planned.Carrier {
  private Planned planned = Planned.NOTHING;

  /** For Hadoop, which then calls {@link #readFields}. */
  public PlannedSplit() {}

  PlannedSplit(Split split) {
    super(
        HadoopStorage.pathOf(split.file().file()),
        split.from(),
        split.length(),
        Locality.hosts(split.file().file(), split.from(), split.to()),
        Locality.cachedHosts(split.file().file(), split.from(), split.to()));
    planned = Planned.of(List.of(split));
  }

  @Override
  public Planned planned() {
    return planned;
  }

  @Override
  public void write(DataOutput out) throws IOException {
    super.write(out);
    planned.write(out);
  }

  @Override
  public void readFields(DataInput in) throws IOException {
    super.readFields(in);
    planned = Planned.read(in);
  }
}
