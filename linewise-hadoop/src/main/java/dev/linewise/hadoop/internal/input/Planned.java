package dev.linewise.hadoop.internal.input;

import dev.linewise.hadoop.internal.Entries;
import dev.linewise.internal.exec.split.Split;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.apache.hadoop.io.Text;

/**
 * All that a task needs, as Hadoop's splits carry it. Nothing comes from the configuration, whose
 * changes during planning are lost under MultipleInputs and Spark.
 *
 * @param input the name of the input that the files belong to; empty if none
 * @param parts core's splits, as bytes
 */
public record Planned(String input, List<byte[]> parts) {
  static final Planned NOTHING = new Planned("", List.of());

  /** A Hadoop split that was planned here. */
  public interface Carrier {
    Planned planned();
  }

  static Planned of(List<Split> splits) {
    return new Planned(
        Objects.toString(splits.get(0).file().input(), ""),
        splits.stream().map(Split::toBytes).toList());
  }

  void write(DataOutput out) throws IOException {
    Text.writeString(out, input);
    out.writeInt(parts.size());
    for (byte[] part : parts) {
      Entries.write(out, part);
    }
  }

  static Planned read(DataInput in) throws IOException {
    String input = Text.readString(in);
    List<byte[]> parts = new ArrayList<>();
    for (int left = in.readInt(); left > 0; left--) {
      parts.add(Entries.read(in));
    }
    return new Planned(input, parts);
  }
}
