package dev.linewise.hadoop.internal.input;

import java.io.DataInput;
import org.apache.hadoop.mapred.FileSplit;

/** A {@link PlannedSplit} as the old API's FileSplit, which passes every call on to it. */
public final class OldPlannedSplit extends FileSplit implements Planned.Carrier {
  private final PlannedSplit split;

  /** For Hadoop, which then calls {@link #readFields(DataInput)}. */
  public OldPlannedSplit() {
    this(new PlannedSplit());
  }

  public OldPlannedSplit(PlannedSplit split) {
    super(split);
    this.split = split;
  }

  @Override
  public Planned planned() {
    return split.planned();
  }
}
