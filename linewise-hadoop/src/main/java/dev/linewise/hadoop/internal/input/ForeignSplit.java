package dev.linewise.hadoop.internal.input;

import static java.util.Objects.requireNonNull;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.DataInputBuffer;
import org.apache.hadoop.io.DataOutputBuffer;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.io.serializer.Deserializer;
import org.apache.hadoop.io.serializer.SerializationFactory;
import org.apache.hadoop.io.serializer.Serializer;
import org.apache.hadoop.mapred.SplitLocationInfo;
import org.apache.hadoop.mapreduce.InputSplit;
import org.jspecify.annotations.Nullable;

/** A split of another InputFormat, with the name of its input. */
public final class ForeignSplit extends InputSplit implements Writable {
  private final Text input = new Text();
  private final Text className = new Text();
  private final BytesWritable serialized = new BytesWritable();
  private long length;
  private @Nullable InputSplit inner;

  /** For Hadoop, which then calls {@link #readFields}. */
  public ForeignSplit() {}

  @SuppressWarnings("unchecked") // A split is an instance of its own class.
  ForeignSplit(String input, InputSplit inner, SerializationFactory serializers)
      throws IOException, InterruptedException {
    this.input.set(input);
    this.inner = inner;
    className.set(inner.getClass().getName());
    length = inner.getLength();
    Serializer<InputSplit> serializer =
        serializers.getSerializer((Class<InputSplit>) inner.getClass());
    DataOutputBuffer out = new DataOutputBuffer();
    serializer.open(out);
    serializer.serialize(inner);
    serializer.close();
    serialized.set(out.getData(), 0, out.getLength());
  }

  String input() {
    return input.toString();
  }

  /** The split as its InputFormat made it. */
  @SuppressWarnings("unchecked") // The class is that of the split that was serialized.
  InputSplit inner(Configuration conf) throws IOException {
    if (inner == null) {
      Class<InputSplit> type =
          (Class<InputSplit>)
              requireNonNull(conf.getClassByNameOrNull(className.toString()), className::toString);
      Deserializer<InputSplit> deserializer = new SerializationFactory(conf).getDeserializer(type);
      DataInputBuffer in = new DataInputBuffer();
      in.reset(serialized.getBytes(), serialized.getLength());
      deserializer.open(in);
      inner = deserializer.deserialize(null);
    }
    return inner;
  }

  @Override
  public long getLength() {
    return length;
  }

  @Override
  public String[] getLocations() throws IOException, InterruptedException {
    return inner == null ? new String[0] : inner.getLocations();
  }

  @Override
  public SplitLocationInfo @Nullable [] getLocationInfo() throws IOException {
    return inner == null ? null : inner.getLocationInfo();
  }

  @Override
  public void write(DataOutput out) throws IOException {
    input.write(out);
    className.write(out);
    serialized.write(out);
    out.writeLong(length);
  }

  @Override
  public void readFields(DataInput in) throws IOException {
    input.readFields(in);
    className.readFields(in);
    serialized.readFields(in);
    length = in.readLong();
    inner = null;
  }

  @Override
  public String toString() {
    return "input " + input + ": " + (inner == null ? className : inner);
  }
}
