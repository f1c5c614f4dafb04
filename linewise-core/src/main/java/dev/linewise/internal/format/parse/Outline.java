package dev.linewise.internal.format.parse;

import java.util.ArrayList;
import java.util.List;

/**
 * A record as a run of holes, where its values are, each in a context. A context is all that came
 * before and still matters: what is open, and whatever a field may depend on. So two records that
 * are in one context may swap what follows it, and stay as well formed as they were.
 */
public final class Outline {
  /** A place {@code [start, end)} where a plain value may stand. */
  record Hole(int start, int end, Context context, boolean kept) {}

  /** A context to come back to. */
  public static final class Saved {
    private final Context context;

    private Saved(Context context) {
      this.context = context;
    }
  }

  final List<Hole> holes = new ArrayList<>();
  Context context;

  Outline(Context start) {
    context = start;
  }

  /** Adds a word to the context. */
  public void add(String word) {
    context = context.then(word);
  }

  /** Adds a hole. One that a field may depend on must be {@code kept}, and never be forgotten. */
  public void hole(int start, int end, boolean kept) {
    Context inHole = context.thenHole(kept);
    holes.add(new Hole(start, end, inHole, kept));
    context = kept ? inHole : context;
  }

  public int holeCount() {
    return holes.size();
  }

  public Saved save() {
    return new Saved(context);
  }

  /** Forgets all since a save, which must be something whole that no field depends on. */
  public void forgetSince(Saved saved) {
    context = saved.context;
  }
}
