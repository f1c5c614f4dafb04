package dev.linewise.internal.format.json;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import dev.linewise.UsageException;
import dev.linewise.internal.bytes.Window;
import dev.linewise.internal.bytes.Wire;
import dev.linewise.internal.column.FieldNames;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Where the records of a document are.
 *
 * @param steps the way down from a top-level value to their array: a key, or {@link #ELEMENT} for
 *     each element of an array. Null if the top-level values are themselves the records
 */
record RecordsPath(@Nullable List<String> steps) {
  static final String ELEMENT = "\0";
  static final RecordsPath VALUES = new RecordsPath(null);
  static final RecordsPath TOP_ARRAY = new RecordsPath(List.of());
  static final RecordsPath FEATURES = new RecordsPath(List.of("features"));
  static final int MOST_STEPS = 100;

  private static final int MOST_LISTED = 100;

  /**
   * The arrays in the first bytes of a document, outermost first. Arrays in the elements of others
   * count only for the first element.
   */
  static List<RecordsPath> nearTop(Window top) {
    int length = Math.min(top.size(), DocumentTop.SAMPLE);
    List<RecordsPath> arrays = new ArrayList<>();
    try (JsonParser json = new JsonFactory().createParser(top.bytes, top.from, length)) {
      json.nextToken();
      collect(json, new ArrayList<>(), arrays);
    } catch (IOException cutOrMalformed) {
      // The arrays up to there are all that is asked for.
    }
    arrays.sort(Comparator.comparingInt(path -> requireNonNull(path.steps).size()));
    return arrays;
  }

  static List<String> names(List<RecordsPath> paths) {
    return paths.stream()
        .map(RecordsPath::name)
        .filter(name -> !name.isEmpty())
        .distinct()
        .toList();
  }

  private static void collect(JsonParser json, List<String> steps, List<RecordsPath> arrays)
      throws IOException {
    boolean array = json.isExpectedStartArrayToken();
    if (array) {
      arrays.add(new RecordsPath(List.copyOf(steps)));
    }
    if (!array && !json.isExpectedStartObjectToken()) {
      return;
    }
    for (boolean first = true;
        json.nextToken() != null && !json.currentToken().isStructEnd();
        first = false) {
      steps.add(array ? ELEMENT : json.currentName());
      if (!array) {
        json.nextToken();
      }
      if ((first || !array) && steps.size() <= MOST_STEPS && arrays.size() < MOST_LISTED) {
        collect(json, steps, arrays);
      } else {
        json.skipChildren();
      }
      steps.remove(steps.size() - 1);
    }
  }

  /**
   * The path that {@code records} names: one of those near the top, whose keys may hold dots, or
   * else keys with dots between. It keeps the letter case of the name, which each document is asked
   * for first.
   */
  static RecordsPath named(String name, List<RecordsPath> nearTop) {
    String plain = name.replace("[*]", "").replaceFirst("^\\$?\\.", "");
    for (boolean exact : new boolean[] {true, false}) {
      for (RecordsPath path : nearTop) {
        if (exact ? path.name().equals(plain) : FieldNames.alike(path.name(), plain)) {
          return path.spelled(plain);
        }
      }
    }
    List<String> steps = plain.isEmpty() ? List.of() : List.of(plain.split("\\.", -1));
    if (steps.size() > MOST_STEPS) {
      throw new UsageException("records has more than " + MOST_STEPS + " steps");
    }
    return new RecordsPath(steps);
  }

  /** This path, with the keys of a name that differs at most in letter case. */
  private RecordsPath spelled(String name) {
    Iterator<String> parts = List.of(name.split("\\.", -1)).iterator();
    List<String> spelled = new ArrayList<>();
    for (String step : requireNonNull(steps)) {
      String[] own = step.split("\\.", -1);
      if (!step.equals(ELEMENT)) {
        Arrays.setAll(own, i -> parts.next());
      }
      spelled.add(String.join(".", own));
    }
    return new RecordsPath(spelled);
  }

  /** As {@code records} spells it; empty for a top-level array. */
  String name() {
    return steps == null
        ? ""
        : String.join(".", steps.stream().filter(step -> !step.equals(ELEMENT)).toList());
  }

  void write(Wire.Writer out) {
    out.flag(steps != null).texts(requireNonNullElse(steps, List.of()));
  }

  static RecordsPath read(Wire.Reader in) {
    boolean inArray = in.flag();
    List<String> steps = in.texts();
    return inArray ? new RecordsPath(steps) : VALUES;
  }
}
