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
public final class Name extends Literal {
  private static final int LONGEST = 200;

  /** Keys may be data, such as ids, so a parent remembers only so many. */
  private static final int MOST_CHILDREN = 128;

  private static final int MOST_CHILDREN_IF_WANTED = 4096;

  private static final Name[] NO_CHILDREN = new Name[1];

  public final TrieNode wanted;

  /** The {@link TrieNode#label}, which is 0 if no node is wanted. */
  public final int label;

  /** The likely next sibling, and the one that it replaced as such. */
  public @Nullable Name next;

  public @Nullable Name formerNext;

  /** For a parser whose names hold punctuation too: where the key is among their bytes. */
  public int keyStart;

  public int keyEnd;

  /** For a parser that must notice a name twice in one tag. */
  public long lastSeen = -1;

  private final int hash;
  private boolean hasSiblings = true;
  private @Nullable Name opening;
  private @Nullable Name attributes;
  private @Nullable Name[] children = NO_CHILDREN;
  private int childCount;

  private Name(TrieNode wanted, byte[] text, int hash) {
    super(text, false);
    this.wanted = wanted;
    this.hash = hash;
    label = wanted.label;
  }

  /** One of no bytes, which stands for all the names of one trie node that are not remembered. */
  static Name any(TrieNode wanted) {
    Name any = new Name(wanted, new byte[0], 0);
    any.hasSiblings = false;
    return any;
  }

  /** Stands before the first child, which is its {@link #next}. It has no bytes. */
  public Name opening() {
    if (opening == null) {
      opening = new Name(wanted, new byte[0], 0);
    }
    return opening;
  }

  /** The parent of an element's attributes, whose names are apart from those of its children. */
  public Name attributes() {
    if (attributes == null) {
      attributes = any(wanted);
    }
    return attributes;
  }

  /** Notes that a sibling came after this name. */
  public void precede(Name sibling) {
    if (hasSiblings && sibling.hasSiblings) {
      formerNext = next;
      next = sibling;
    }
  }

  /** The child that is written so; null if none is remembered. */
  public @Nullable Name find(byte[] bytes, int from, int to) {
    int mask = children.length - 1;
    for (int slot = hash(bytes, from, to); ; slot++) {
      Name child = children[slot & mask];
      if (child == null || (child.length() == to - from && child.isAt(bytes, from))) {
        return child;
      }
    }
  }

  /**
   * Makes a child that was not found, and remembers it if there is room.
   *
   * @param name what paths call it; any text will do unless {@link TrieNode#namesChildren}
   */
  public Name add(byte[] bytes, int from, int to, String name) {
    TrieNode inner = wanted.child(name);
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
      hash = (Long.rotateLeft(hash, 23) ^ word) * Words.MIX;
    }
    return (int) (hash >>> 44);
  }
}
