package dev.linewise.internal.column.inference;

import dev.linewise.internal.bytes.Bytes;
import dev.linewise.internal.bytes.Wire;
import dev.linewise.internal.column.Tree;
import dev.linewise.internal.column.ValueKind;
import dev.linewise.internal.column.number.NumberNotation;
import dev.linewise.internal.column.number.Numbers;
import dev.linewise.internal.column.time.TimeParser;
import dev.linewise.internal.column.value.Conversion;
import dev.linewise.internal.column.value.Type;
import dev.linewise.internal.problem.Problem;
import org.jspecify.annotations.Nullable;

/** The flat types that every value of a field fits, so far. */
public abstract class Candidates {
  /**
   * The parsers that will read a field, so that a type which is inferred from all values reads them
   * all.
   */
  public record Parsers(Numbers numbers, Numbers plainNumbers, TimeParser times) {
    public static Parsers of(Conversion conversion) {
      return new Parsers(
          conversion.newNumberParser(),
          new Numbers(NumberNotation.PLAIN),
          conversion.newTimeParser());
    }
  }

  private @Nullable Sighting first;

  /**
   * Takes a value, which may be empty.
   *
   * @param jsonKind null for a text without a type of its own, as in CSV and XML
   */
  public abstract void add(
      Parsers parsers, @Nullable ValueKind jsonKind, byte[] bytes, int start, int end, long place);

  /** Takes note of an XML element, beside its own text. */
  public void addElement(Tree tree, int element, boolean hasOwnText) {}

  /** Takes note of an XML attribute that has no text. */
  public void addBlankAttribute() {}

  /** Whether no further value can change anything. */
  public abstract boolean isSettled();

  public abstract Type type();

  /** What keeps {@link #type} from being sure; null if it is. */
  public abstract @Nullable Problem doubt();

  /** The first value that kept the field from another type; null if it began as a string. */
  public @Nullable String outlier() {
    return null;
  }

  /** The first value; null if there was none. */
  public final @Nullable String example() {
    return first == null ? null : first.text();
  }

  /** Adds what candidates of the same class have found. */
  public void merge(Candidates other) {
    first = Sighting.earlier(first, other.first);
  }

  public void write(Wire.Writer out) {
    Sighting.write(first, out);
  }

  public void read(Wire.Reader in) {
    first = Sighting.read(in);
  }

  void move(long distance) {
    first = Sighting.moved(first, distance);
  }

  final long firstPlace() {
    return first == null ? Long.MAX_VALUE : first.place();
  }

  /** Call it for each value that counts as one. */
  protected final void saw(byte[] bytes, int start, int end, long place) {
    if (first == null) {
      first = new Sighting(place, Bytes.string(bytes, start, end));
    }
  }
}
