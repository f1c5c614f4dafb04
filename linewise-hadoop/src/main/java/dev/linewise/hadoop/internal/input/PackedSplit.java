package dev.linewise.hadoop.internal.input;

import dev.linewise.hadoop.internal.HadoopStorage;
import dev.linewise.hadoop.internal.Locality;
import dev.linewise.internal.exec.split.Split;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.List;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapred.lib.CombineFileSplit;

/** Planned splits that share a task. The old API's CombineFileSplit is also the new API's. */
public final class PackedSplit extends CombineFileSplit implements Planned.Carrier {
  private Planned planned = Planned.NOTHING;

  /** For Hadoop, which then calls {@link #readFields}. */
  public PackedSplit() {}

  @SuppressWarnings("NullAway") // Hadoop only keeps the JobConf, and does not serialize it.
  PackedSplit(List<Split> splits) {
    super(
        null,
        splits.stream()
            .map(split -> HadoopStorage.pathOf(split.file().file()))
            .toArray(Path[]::new),
        splits.stream().mapToLong(Split::from).toArray(),
        splits.stream().mapToLong(Split::length).toArray(),
        Locality.hosts(splits));
    planned = Planned.of(splits);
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
