package dev.linewise.internal.format.parse;

import java.util.ArrayList;
import java.util.List;

/**
 * A record as a run of holes, where its values are, each in a context. A context is all that came
 * before and still matters: what is open, and whatever a field may depend on. So two records that
 * are in one context may swap what follows it, and stay as well formed as they were.
 */
public final class Outline {
  /** A place {@code [start, end)} where a plain value may stand, or an edge, which is empty. */
  record Hole(int start, int end, Context context) {}

  /** A context to come back to. */
  public static final class Saved {
    private final Context context;

    private Saved(Context context) {
      this.context = context;
    }
  }

  final List<Hole> holes = new ArrayList<>();
  Context context;
  private int values;

  Outline(Context start) {
    context = start;
  }

  /** Adds a word to the context. */
  public void add(String word) {
    context = context.then(word);
  }

  /** Adds a hole. One that a field may depend on must be {@code kept}, and never be forgotten. */
  public void hole(int start, int end, boolean kept) {
    Context inHole = context.then(kept ? Context.Kind.KEPT_HOLE : Context.Kind.HOLE);
    holes.add(new Hole(start, end, inHole));
    context = kept ? inHole : context;
    values++;
  }

  /**
   * Marks the place after the first byte, or after the last, of a text that a field may take as it
   * is written. What lies between the two edges may then be forgotten.
   */
  public void edge(int place) {
    context = context.then(Context.Kind.EDGE);
    holes.add(new Hole(place, place, context));
  }

  /** The holes so far, without the edges. */
  public int holeCount() {
    return values;
  }

  public Saved save() {
    return new Saved(context);
  }

  /** Forgets all since a save, which must be something whole that no field depends on. */
  public void forgetSince(Saved saved) {
    context = saved.context;
  }
}
