package dev.linewise.hadoop.internal;

import java.io.BufferedInputStream;
import java.io.DataInput;
import java.io.DataInputStream;
import java.io.DataOutput;
import java.io.IOException;
import java.util.function.Consumer;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/** Byte arrays one after another, each behind its length: all that clients and tasks exchange. */
public final class Entries {
  private Entries() {}

  public static void write(DataOutput out, byte[] entry) throws IOException {
    out.writeInt(entry.length);
    out.write(entry);
  }

  public static byte[] read(DataInput in) throws IOException {
    byte[] entry = new byte[in.readInt()];
    in.readFully(entry);
    return entry;
  }

  /** Passes on the entries of a file, holding one at a time. */
  public static void forEach(FileSystem fs, Path file, Consumer<byte[]> action) throws IOException {
    try (DataInputStream in = new DataInputStream(new BufferedInputStream(fs.open(file)))) {
      for (in.mark(1); in.read() >= 0; in.mark(1)) {
        in.reset();
        action.accept(read(in));
      }
    }
  }
}
