package dev.linewise.hadoop.internal.input;

import dev.linewise.internal.bytes.Wire;
import dev.linewise.internal.read.Split;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.apache.hadoop.io.WritableUtils;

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
    Wire.Writer wire = new Wire.Writer().text(input).number(parts.size());
    parts.forEach(wire::bytes);
    byte[] bytes = wire.toBytes();
    WritableUtils.writeVInt(out, bytes.length);
    out.write(bytes);
  }

  static Planned read(DataInput in) throws IOException {
    byte[] bytes = new byte[WritableUtils.readVInt(in)];
    in.readFully(bytes);
    Wire.Reader wire = new Wire.Reader(bytes);
    String input = wire.text();
    List<byte[]> parts = new ArrayList<>();
    for (int left = wire.count(); left > 0; left--) {
      parts.add(wire.bytes());
    }
    return new Planned(input, parts);
  }
}
