package dev.linewise.internal.io.codec;

import dev.linewise.internal.bytes.Wire;
import java.util.List;

/**
 * A place in a compressed file where decompressing can start, which only a pass over all before it
 * can find.
 *
 * @param cut the place in the file
 * @param state what the codec must know there; empty at the start of a member or frame
 */
public record Restart(long cut, byte[] state) {
  public static final Restart FIRST = new Restart(0, new byte[0]);

  public static void write(List<Restart> points, Wire.Writer out) {
    out.number(points.size());
    for (Restart point : points) {
      out.number(point.cut).bytes(point.state);
    }
  }

  public static List<Restart> read(Wire.Reader in) {
    Restart[] points = new Restart[in.count()];
    for (int i = 0; i < points.length; i++) {
      points[i] = new Restart(in.number(), in.bytes());
    }
    return List.of(points);
  }
}
