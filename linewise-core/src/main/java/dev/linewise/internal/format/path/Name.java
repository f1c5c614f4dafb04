package dev.linewise.internal.format.path;

import dev.linewise.internal.bytes.Literal;
import dev.linewise.internal.bytes.Words;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A member's, element's or attribute's name as a parser has met it under one parent. It spares the
 * parser most of the work on later records: the name has been checked and matched with the paths
 * once, and it knows which name came next.
 *
 * <p>After {@code {"id":1,"city":"Oslo"}}, the name that follows {@code id} is known as the bytes
 * {@code ,"city":}. In the next record the parser compares those bytes, and looks a name up only
 * where they differ. A guess is taken only if every byte agrees, so it changes no result.
 */
public final class Name {
  private static final int LONGEST = 200;

  /** Keys may be data, such as ids, so a parent remembers only so many. */
  private static final int MOST_CHILDREN = 128;

  private static final int MOST_CHILDREN_IF_WANTED = 4096;

  private static final Name[] NO_CHILDREN = new Name[1];

  public final Wanted wanted;

  /** The number of bytes; 0 for a name that is not remembered, and stands for many. */
  public final int length;

  /** The likely first child and the likely next sibling. */
  public @Nullable Name first;

  public @Nullable Name next;

  /** For a parser whose names hold punctuation too: where the key is among their bytes. */
  public int keyStart;

  public int keyEnd;

  /** For a parser that must notice a name twice in one tag. */
  public long lastSeen = -1;

  private final Literal text;
  private final int hash;

  /** The guesses that {@link #first} and {@link #next} replaced. */
  private @Nullable Name formerFirst;

  private @Nullable Name formerNext;
  private @Nullable Name attributes;
  private @Nullable Name[] children = NO_CHILDREN;
  private int childCount;

  Name(Wanted wanted) {
    this(wanted, new byte[0], 0);
  }

  private Name(Wanted wanted, byte[] text, int hash) {
    this.wanted = wanted;
    this.text = new Literal(text, false);
    this.hash = hash;
    length = text.length;
  }

  /** Whether these bytes start with the name. A NUL must come before the array's padding. */
  public boolean isAt(byte[] bytes, int at) {
    return text.isAt(bytes, at);
  }

  /** The parent of an element's attributes, whose names are apart from those of its children. */
  public Name attributes() {
    if (attributes == null) {
      attributes = new Name(wanted);
    }
    return attributes;
  }

  /** The second guess at the child that comes after {@code previous}, or first if that is null. */
  public @Nullable Name secondGuess(@Nullable Name previous) {
    return previous == null ? formerFirst : previous.formerNext;
  }

  /** The child that is written so; null if none is remembered. */
  public @Nullable Name find(byte[] bytes, int from, int to) {
    int mask = children.length - 1;
    for (int slot = hash(bytes, from, to); ; slot++) {
      Name child = children[slot & mask];
      if (child == null || (child.length == to - from && child.isAt(bytes, from))) {
        return child;
      }
    }
  }

  /**
   * Makes a child that was not found, and remembers it if there is room.
   *
   * @param name what paths call it; any text will do unless {@link Wanted#namesChildren}
   */
  public Name add(byte[] bytes, int from, int to, String name) {
    Wanted inner = wanted.child(name);
    int most = wanted.namesChildren() ? MOST_CHILDREN_IF_WANTED : MOST_CHILDREN;
    if (from == to || to - from > LONGEST || childCount == most || !wanted.takeRoomForName()) {
      return inner.anyName();
    }
    if (2 * ++childCount >= children.length) {
      @Nullable Name[] known = children;
      children = new Name[4 * known.length];
      for (Name child : known) {
        if (child != null) {
          insert(child);
        }
      }
    }
    Name child = new Name(inner, Arrays.copyOfRange(bytes, from, to), hash(bytes, from, to));
    insert(child);
    return child;
  }

  /** Notes that a child came after {@code previous}, or first if that is null. */
  public void noteOrder(@Nullable Name previous, Name child) {
    // One that is not remembered stands for names under many parents, so it is in no order.
    if (child.length == 0 || (previous != null && previous.length == 0)) {
      return;
    }
    if (previous == null) {
      formerFirst = first;
      first = child;
    } else {
      previous.formerNext = previous.next;
      previous.next = child;
    }
  }

  private void insert(Name child) {
    int slot = child.hash;
    while (children[slot & (children.length - 1)] != null) {
      slot++;
    }
    children[slot & (children.length - 1)] = child;
  }

  private static int hash(byte[] bytes, int from, int to) {
    long hash = 0;
    for (int at = from; at < to; at += Long.BYTES) {
      long word = Words.prefix(Words.get(bytes, at), Math.min(Long.BYTES, to - at));
      hash = (Long.rotateLeft(hash, 23) ^ word) * 0x9e3779b97f4a7c15L;
    }
    return (int) (hash >>> 44);
  }
}
