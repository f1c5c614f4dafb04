package dev.linewise.internal.source;

/**
 * A place in a compressed file where decompressing can start, which only a pass over all before it
 * can find.
 *
 * @param cut the place in the file
 * @param state what the codec must know there; empty at the start of a member or frame
 */
public record Restart(long cut, byte[] state) {
  public static final Restart FIRST = new Restart(0, new byte[0]);
}
