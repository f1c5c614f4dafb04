package dev.linewise.internal.format.path;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What the paths want of the values at one place in a record, such as all those under {@code user}
 * and then {@code id}. A parser keeps a node only if something is wanted of it. An array's elements
 * are at the place of the array. Places are made as records lead to them.
 */
public final class Wanted {
  /**
   * A path that has come this far.
   *
   * @param inside what it wants of the value at its end
   * @param field the number of its field; the exploded path comes after the last
   */
  record Progress(FieldPath path, int step, Inside inside, int field) {
    private Progress at(int next) {
      return new Progress(path, next, inside, field);
    }
  }

  enum Inside {
    NOTHING,
    ELEMENTS,
    ALL
  }

  private record Way(FieldPath.Key key, Progress then) {}

  /** What the nodes at this place are labelled with; 0 if a value here needs no node. */
  public final int label;

  /** Whether all that is inside a value here needs nodes too. */
  public final boolean whole;

  /** Whether the elements of an array here need nodes. */
  public final boolean keepsElements;

  /** Whether a path goes on to an attribute here. */
  public final boolean namesAttributes;

  /** Stands for the folded name that leads here; 0 if no path names this place. */
  final int nameId;

  final int[] endingFields;

  private final Places places;
  private final Map<String, List<Way>> ways = new HashMap<>();
  private final Map<String, Wanted> children = new HashMap<>();
  private @Nullable Name anyName;

  /** All the places of one set of paths, by their labels. */
  static final class Places {
    final PathNotation notation;
    final PlainFields plain;
    private final Map<String, Integer> nameIds = new HashMap<>();
    private Wanted[] all = new Wanted[8];
    private int count;
    private final Wanted nothing;
    final Wanted everything;

    /** How many more {@link Name}s may be remembered. */
    private int namesLeft = 20_000;

    Places(PathNotation notation, int fields) {
      plain = new PlainFields(fields);
      this.notation = notation;
      nothing = new Wanted(this, 0, List.of(), false);
      everything = new Wanted(this, 0, List.of(), true);
    }

    Wanted get(int label) {
      return all[label];
    }

    private int add(Wanted place) {
      if (count == all.length) {
        all = Arrays.copyOf(all, 2 * count);
      }
      all[count] = place;
      return count++;
    }
  }

  Wanted(Places places, int nameId, List<Progress> arrivals, boolean insideWhole) {
    this.places = places;
    this.nameId = nameId;
    boolean all = insideWhole;
    boolean goesOn = false;
    label = places.add(this);
    int[] ending = new int[arrivals.size()];
    int endingCount = 0;
    for (Progress arrival : arrivals) {
      boolean ends = arrival.step == arrival.path.length;
      goesOn |= !ends || arrival.inside == Inside.ELEMENTS;
      all |= addWays(arrival) && arrival.inside == Inside.ALL;
      places.plain.addPlace(arrival.field, label, ends);
      if (ends) {
        ending[endingCount++] = arrival.field;
      }
    }
    endingFields = Arrays.copyOf(ending, endingCount);
    boolean attributes = false;
    for (String name : ways.keySet()) {
      attributes |= name.startsWith("@");
    }
    namesAttributes = attributes;
    whole = all;
    keepsElements = all || goesOn;
  }

  /** Notes the names that a path goes on by. Returns whether it can end here or on an element. */
  private boolean addWays(Progress arrival) {
    FieldPath path = arrival.path;
    for (int step = arrival.step; step < path.length; step++) {
      for (FieldPath.Key key : path.keys[step]) {
        List<Way> alike = ways.getOrDefault(key.folded, new ArrayList<>());
        alike.add(new Way(key, arrival.at(key.end)));
        ways.put(key.folded, alike);
      }
      if (path.indexes[step] == FieldPath.NAMED) {
        return false;
      }
    }
    return true;
  }

  /** Whether what is wanted of a child depends on its name. */
  public boolean namesChildren() {
    return !ways.isEmpty();
  }

  /** Whether some path names this place, which is not just inside a value that is wanted whole. */
  public boolean isNamed() {
    return nameId != 0;
  }

  /** What is wanted of a child. An attribute's name starts with {@code @}. */
  Wanted child(String childName) {
    String folded = ways.isEmpty() ? childName : places.notation.fold(childName);
    List<Way> taken = ways.get(folded);
    if (taken == null) {
      return whole ? places.everything : places.nothing;
    }
    Wanted child = children.get(folded);
    if (child == null) {
      int id = places.nameIds.getOrDefault(folded, places.nameIds.size() + 1);
      places.nameIds.put(folded, id);
      List<Progress> arrivals = new ArrayList<>();
      for (Way way : taken) {
        way.key.nameId = id;
        arrivals.add(way.then);
      }
      child = new Wanted(places, id, arrivals, whole);
      children.put(folded, child);
    }
    return child;
  }

  /** Stands for every name that leads here and is not remembered. */
  Name anyName() {
    if (anyName == null) {
      anyName = Name.any(this);
    }
    return anyName;
  }

  /** Takes room for one more remembered name; false if there is none. */
  boolean takeRoomForName() {
    return places.namesLeft > 0 && places.namesLeft-- > 0;
  }
}
