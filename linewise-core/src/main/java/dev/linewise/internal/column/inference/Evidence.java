package dev.linewise.internal.column.inference;

import dev.linewise.internal.bytes.Wire;
import dev.linewise.internal.column.value.Typing;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What has been seen of a record, or of one field in it: flat values, members and elements. Merging
 * the evidence of the parts of a read, in their order, gives what one pass would have found.
 */
public final class Evidence {
  /** The most members of one record or struct. */
  public static final int MOST_FIELDS = 10_000;

  /** Under Linewise's own typing, an object with more keys than this is a map. */
  static final int MOST_KEYS = 1000;

  // The forms that an XML element may have had. Its parts are attributes and child elements.
  static final int ONLY_TEXT = 1;
  static final int ONLY_PARTS = 2;
  static final int TEXT_AND_PARTS = 4;
  static final int TEXT_AND_ELEMENTS = 8;

  /** JSON's strings, numbers and booleans; or an XML element's own text. */
  public Candidates flat = new Candidates();

  public final Map<String, Evidence> members = new LinkedHashMap<>();

  /** What was in arrays; null if there was none. */
  public @Nullable Evidence elements;

  /** In place of {@link #members}: the values of all of them. */
  @Nullable Evidence mapValues;

  boolean isObject;
  boolean isXml;
  int forms;

  /** Whether an XML element stood twice in one parent. */
  public boolean repeats;

  /** Of a record: how many good ones and how many bad ones were looked at. */
  public long records;

  public long badRecords;
  public @Nullable String firstBadRecord;

  public long records() {
    return records;
  }

  public long badRecords() {
    return badRecords;
  }

  /** The place and reason of the first record that was skipped; null if none was. */
  public @Nullable String firstBadRecord() {
    return firstBadRecord;
  }

  /** The members in the order they were first met. */
  public Map<String, Evidence> members() {
    return members;
  }

  /** Adds the evidence of later records, which must not be used afterwards. */
  public void merge(Evidence later) {
    flat.merge(later.flat);
    isObject |= later.isObject;
    isXml |= later.isXml;
    forms |= later.forms;
    repeats |= later.repeats;
    records += later.records;
    badRecords += later.badRecords;
    firstBadRecord = firstBadRecord != null ? firstBadRecord : later.firstBadRecord;
    elements = merged(elements, later.elements);
    mapValues = merged(mapValues, later.mapValues);
    later.members.forEach((name, member) -> members.merge(name, member, Evidence::joined));
    if (mapValues != null) {
      becomeMap();
    }
  }

  Evidence member(String name) {
    return members.computeIfAbsent(name, key -> new Evidence());
  }

  /** Whether the keys of this JSON object are data, such as ids, and no names of fields. */
  boolean hasTooManyKeys(Typing typing) {
    return typing.isExact() && !isXml && members.size() > MOST_KEYS;
  }

  /** Returns the evidence of the map's values. */
  Evidence becomeMap() {
    Evidence values = mapValues == null ? new Evidence() : mapValues;
    members.values().forEach(values::merge);
    members.clear();
    mapValues = values;
    return values;
  }

  public byte[] toBytes() {
    Wire.Writer out = new Wire.Writer();
    write(out);
    return out.toBytes();
  }

  public static Evidence fromBytes(byte[] bytes) {
    return read(new Wire.Reader(bytes));
  }

  private static @Nullable Evidence merged(@Nullable Evidence first, @Nullable Evidence later) {
    return first == null ? later : later == null ? first : joined(first, later);
  }

  /** The first, once the later is merged into it. */
  public static Evidence joined(Evidence first, Evidence later) {
    first.merge(later);
    return first;
  }

  private void write(Wire.Writer out) {
    flat.write(out);
    out.flag(isObject).flag(isXml).number(forms).flag(repeats).number(records).number(badRecords);
    out.optionalText(firstBadRecord);
    for (Evidence part : new @Nullable Evidence[] {elements, mapValues}) {
      out.flag(part != null);
      if (part != null) {
        part.write(out);
      }
    }
    out.number(members.size());
    members.forEach((name, member) -> member.write(out.text(name)));
  }

  private static Evidence read(Wire.Reader in) {
    Evidence read = new Evidence();
    read.flat = Candidates.read(in);
    read.isObject = in.flag();
    read.isXml = in.flag();
    read.forms = in.count();
    read.repeats = in.flag();
    read.records = in.number();
    read.badRecords = in.number();
    read.firstBadRecord = in.optionalText();
    read.elements = in.flag() ? read(in) : null;
    read.mapValues = in.flag() ? read(in) : null;
    for (int left = in.count(); left > 0; left--) {
      read.members.put(in.text(), read(in));
    }
    return read;
  }
}
