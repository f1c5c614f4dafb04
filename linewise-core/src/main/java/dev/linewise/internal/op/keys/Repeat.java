package dev.linewise.internal.op.keys;

import dev.linewise.internal.bytes.Wire;

/**
 * A record whose key an earlier one has.
 *
 * @param key the key's number in its read
 * @param first the earliest record with that value
 */
public record Repeat(int key, KeyEntry entry, KeyEntry first) {
  public byte[] toBytes() {
    return first.write(entry.write(new Wire.Writer().number(key))).toBytes();
  }

  public static Repeat fromBytes(byte[] bytes) {
    Wire.Reader in = new Wire.Reader(bytes);
    return new Repeat(in.count(), KeyEntry.read(in), KeyEntry.read(in));
  }
}
