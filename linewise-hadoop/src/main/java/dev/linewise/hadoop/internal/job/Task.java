package dev.linewise.hadoop.internal.job;

import dev.linewise.hadoop.internal.Entries;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.io.WritableUtils;
import org.apache.hadoop.mapreduce.InputSplit;

/** One map task's items. The client encodes them only while it writes them out. */
public final class Task extends InputSplit implements Writable {
  private final List<Supplier<byte[]>> items;
  private final String[] hosts;
  private final long length;
  private volatile float progress;

  public Task() {
    this(new ArrayList<>(), new String[0], 0);
  }

  /**
   * Hadoop numbers tasks by falling length. So that their numbers are in file order, all tasks of a
   * job must claim the same.
   */
  Task(List<Supplier<byte[]>> items, String[] hosts, long length) {
    this.items = items;
    this.hosts = hosts;
    this.length = length;
  }

  List<Supplier<byte[]>> items() {
    return items;
  }

  float progress() {
    return progress;
  }

  void setProgress(double part) {
    progress = (float) part;
  }

  @Override
  public long getLength() {
    return length;
  }

  @Override
  public String[] getLocations() {
    return hosts.clone();
  }

  @Override
  public void write(DataOutput out) throws IOException {
    WritableUtils.writeVInt(out, items.size());
    for (Supplier<byte[]> item : items) {
      Entries.write(out, item.get());
    }
  }

  @Override
  public void readFields(DataInput in) throws IOException {
    items.clear();
    for (int left = WritableUtils.readVInt(in); left > 0; left--) {
      byte[] item = Entries.read(in);
      items.add(() -> item);
    }
  }
}
