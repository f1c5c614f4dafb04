package dev.linewise.internal.column.inference;

import static java.util.Objects.requireNonNull;

import dev.linewise.internal.bytes.Wire;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What has been seen of a record, or of one field in it: flat values, members and elements. Merging
 * the evidence of the parts of a read, in any order, gives what one pass would have found.
 */
public final class Evidence {
  /** The most members of one record or struct. */
  public static final int MOST_FIELDS = 10_000;

  /** An object with more keys than this may be a map. */
  private static final int MOST_KEYS = 1000;

  private static final long NEVER = Long.MAX_VALUE;

  final InferenceRules rules;

  /** JSON's strings, numbers and booleans; or an XML element's own text. */
  Candidates flat;

  /** In the order they were first met. */
  final Map<String, Evidence> members = new LinkedHashMap<>();

  /** What was in arrays; null if there was none. */
  @Nullable Evidence elements;

  /** In place of {@link #members}: the values of all of them. */
  @Nullable Evidence mapValues;

  boolean isObject;
  boolean isXml;

  /** Whether it stood twice in one parent. */
  boolean repeats;

  /** Whether it was an array that a path through it would meet several values in. */
  boolean holdsSeveral;

  /** Where it was first met. */
  long firstPlace = NEVER;

  /** Where it first was a value, and not only the parent of others. */
  long firstValuePlace = NEVER;

  public Evidence(InferenceRules rules) {
    this.rules = rules;
    flat = rules.newCandidates();
  }

  public Candidates flat() {
    return flat;
  }

  public Map<String, Evidence> members() {
    return members;
  }

  public boolean isXml() {
    return isXml;
  }

  /** Whether it is an element that stood twice in one parent. */
  public boolean repeatsInXml() {
    return isXml && repeats;
  }

  public boolean hasArrays() {
    return elements != null;
  }

  /** Adds other evidence, which must not be used afterwards, and returns this. */
  public Evidence merge(Evidence other) {
    flat.merge(other.flat);
    isObject |= other.isObject;
    isXml |= other.isXml;
    repeats |= other.repeats;
    holdsSeveral |= other.holdsSeveral;
    firstPlace = Math.min(firstPlace, other.firstPlace);
    firstValuePlace = Math.min(firstValuePlace, other.firstValuePlace);
    elements = merged(elements, other.elements);
    mapValues = merged(mapValues, other.mapValues);
    other.members.forEach((name, member) -> members.merge(name, member, Evidence::merge));
    if (mapValues != null) {
      becomeMap();
    }
    List<String> names = new ArrayList<>(members.keySet());
    names.sort(Comparator.comparingLong(name -> requireNonNull(members.get(name)).firstPlace));
    names.forEach(name -> members.put(name, requireNonNull(members.remove(name))));
    return this;
  }

  /** Moves all its places on, so that they follow those of an earlier file. */
  public void move(long distance) {
    flat.move(distance);
    firstPlace += firstPlace == NEVER ? 0 : distance;
    firstValuePlace += firstValuePlace == NEVER ? 0 : distance;
    members.values().forEach(member -> member.move(distance));
    for (Evidence part : new @Nullable Evidence[] {elements, mapValues}) {
      if (part != null) {
        part.move(distance);
      }
    }
  }

  /** The member of this name, which is added if it is new. */
  public Evidence member(String name) {
    return members.computeIfAbsent(name, key -> new Evidence(rules));
  }

  /** Makes a member what it is in each row, once {@code explode} has gone through it. */
  public void explode(String name) {
    Evidence member = members.get(name);
    if (member != null) {
      Evidence inside = member.elements;
      member.repeats = false;
      member.elements = null;
      members.put(name, inside == null ? member : member.merge(inside));
    }
  }

  boolean wasValue() {
    return firstValuePlace != NEVER;
  }

  /** Whether the keys of this JSON object are data, such as ids, and no names of fields. */
  boolean hasTooManyKeys(boolean insideArray) {
    return members.size() > MOST_KEYS && !isXml && rules.makesMaps(insideArray);
  }

  /** Returns the evidence of the map's values. */
  Evidence becomeMap() {
    Evidence values = mapValues == null ? new Evidence(rules) : mapValues;
    members.values().forEach(values::merge);
    members.clear();
    mapValues = values;
    return values;
  }

  private static @Nullable Evidence merged(@Nullable Evidence one, @Nullable Evidence other) {
    return one == null ? other : other == null ? one : one.merge(other);
  }

  public void write(Wire.Writer out) {
    flat.write(out);
    out.flag(isObject)
        .flag(isXml)
        .flag(repeats)
        .flag(holdsSeveral)
        .number(firstPlace)
        .number(firstValuePlace);
    for (Evidence part : new @Nullable Evidence[] {elements, mapValues}) {
      out.flag(part != null);
      if (part != null) {
        part.write(out);
      }
    }
    out.number(members.size());
    members.forEach((name, member) -> member.write(out.text(name)));
  }

  public static Evidence read(Wire.Reader in, InferenceRules rules) {
    Evidence read = new Evidence(rules);
    read.flat.read(in);
    read.isObject = in.flag();
    read.isXml = in.flag();
    read.repeats = in.flag();
    read.holdsSeveral = in.flag();
    read.firstPlace = in.number();
    read.firstValuePlace = in.number();
    read.elements = in.flag() ? read(in, rules) : null;
    read.mapValues = in.flag() ? read(in, rules) : null;
    for (int left = in.count(); left > 0; left--) {
      read.members.put(in.text(), read(in, rules));
    }
    return read;
  }
}
