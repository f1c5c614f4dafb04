package dev.linewise.internal.query.contract;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.linewise.internal.bytes.SliceSet;
import dev.linewise.internal.bytes.Wire;
import dev.linewise.internal.column.Batch;
import dev.linewise.internal.column.Column;
import dev.linewise.internal.column.ValueKind;
import dev.linewise.internal.column.value.Conversion;
import dev.linewise.internal.column.value.ParsedVector;
import dev.linewise.internal.problem.Advice;
import dev.linewise.internal.problem.Problem;
import dev.linewise.internal.problem.Texts;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The rules of one field, bound to its column. Each is a tight loop over a batch, which leaves the
 * few rows in doubt to an exact test.
 */
final class FieldCheck {

  /** A rule that is broken in a row. */
  record Fault(int row, Problem problem) {}

  private record Bound(Problem.Rule rule, OrderedCells value, String text) {
    boolean isLower() {
      return rule == Problem.Rule.MINIMUM || rule == Problem.Rule.EXCLUSIVE_MINIMUM;
    }

    boolean isExclusive() {
      return rule == Problem.Rule.EXCLUSIVE_MINIMUM || rule == Problem.Rule.EXCLUSIVE_MAXIMUM;
    }
  }

  /** The values of {@code enum} or {@code categories}. */
  private record Choices(Problem.Rule rule, SliceSet values, String listed) {}

  final Cells cells;
  final Column column;

  private final ContractField field;
  private final List<Bound> bounds = new ArrayList<>();
  private final List<Choices> choices = new ArrayList<>();
  private final boolean isPlainText;
  private final Wire.Writer written = new Wire.Writer();

  /** The rows of the batch whose value is not of the type. */
  private final BitSet unfit = new BitSet();

  // A value whose word lies between these is within all bounds.
  private long lowestSure = ParsedVector.UNUSUAL + 1;
  private long highestSure = Long.MAX_VALUE;

  private int shortest;
  private int longest = Integer.MAX_VALUE;
  private @Nullable WholeMatcher pattern;
  private List<Fault> faults = List.of();

  /** Throws {@link UsageException} if a rule names a value that the field cannot have. */
  FieldCheck(ContractField field, Column column, Conversion conversion) {
    this.field = field;
    this.column = column;
    cells = Cells.of(field, conversion);
    isPlainText = cells instanceof TextCells text && text.isPlain();
    field.limits.forEach(
        (rule, value) -> {
          switch (rule) {
            case MIN_LENGTH -> shortest = value.asCount();
            case MAX_LENGTH -> longest = value.asCount();
            case PATTERN -> pattern = WholeMatcher.of(value);
            case ENUM -> addChoices(rule, value.elements());
            case CATEGORIES -> addChoices(rule, ContractField.unlabelled(value));
            default ->
                addBound(new Bound(rule, (OrderedCells) cells.constant(value), value.text()));
          }
        });
  }

  /** Adds every fault of the rows that are not rejected, a rule at a time. */
  void check(Batch batch, List<Fault> found) {
    faults = found;
    int size = batch.size();
    cells.open(batch, column);
    unfit.clear();
    for (int row = cells.nextUnfit(0); row < size; row = cells.nextUnfit(row + 1)) {
      unfit.set(row);
      add(row, Problem.Rule.TYPE, "is no " + cells.described());
    }
    if (field.required && column.anyMissing(0, size)) {
      checkPresence(batch);
    }
    if (!bounds.isEmpty()) {
      checkBounds((OrderedCells) cells, size);
    }
    if (shortest > 0 || longest < Integer.MAX_VALUE) {
      checkLengths((TextCells) cells, size);
    }
    if (pattern != null) {
      checkPattern(pattern, batch.bytes(), size);
    }
    for (Choices allowed : choices) {
      checkChoices(allowed, batch.bytes(), size);
    }
  }

  /** Whether a row of the last batch has a value of the type. A rejected row has none. */
  boolean hasValue(int row) {
    return column.starts[row] != Column.MISSING && !unfit.get(row);
  }

  private void addBound(Bound bound) {
    bounds.add(bound);
    if (bound.isLower()) {
      lowestSure = Math.max(lowestSure, bound.value.wordBeyond(1, !bound.isExclusive()));
    } else {
      highestSure = Math.min(highestSure, bound.value.wordBeyond(-1, !bound.isExclusive()));
    }
  }

  private void addChoices(Problem.Rule rule, List<JsonValue> values) {
    List<byte[]> all = new ArrayList<>();
    for (JsonValue value : values) {
      if (value.kind() != ValueKind.NULL) {
        cells.constant(value).write(0, written.clear());
        all.add(isPlainText ? value.text().getBytes(UTF_8) : written.toBytes());
      }
    }
    choices.add(
        new Choices(
            rule, new SliceSet(all), Texts.listed(values.stream().map(JsonValue::text).toList())));
  }

  private void checkPresence(Batch batch) {
    for (int row = 0; row < batch.size(); row++) {
      if (column.isMissing(row) && !batch.isRejected(row)) {
        faults.add(
            new Fault(
                row,
                new Problem(
                    Problem.Rule.REQUIRED, field.name, null, "there is no value", Advice.NONE)));
      }
    }
  }

  private void checkBounds(OrderedCells values, int size) {
    ParsedVector words = values.vector;
    for (int row = words.nextOutside(0, lowestSure, highestSure);
        row < size;
        row = words.nextOutside(row + 1, lowestSure, highestSure)) {
      if (hasValue(row)) {
        for (Bound bound : bounds) {
          compare(values, row, bound);
        }
      }
    }
  }

  private void compare(OrderedCells values, int row, Bound bound) {
    OrderedCells.Order order = values.compare(row, bound.value);
    OrderedCells.Order inside =
        bound.isLower() ? OrderedCells.Order.ABOVE : OrderedCells.Order.BELOW;
    if (order == OrderedCells.Order.UNKNOWN) {
      faults.add(
          new Fault(
              row,
              Problem.ambiguous(
                      cells.quoted(row)
                          + " names no time zone, but its "
                          + bound.rule.key()
                          + " does",
                      "set {time-zone} to the zone that it is in, such as Europe/Oslo or UTC")
                  .in(field.name, null)));
    } else if (order != inside && (order != OrderedCells.Order.SAME || bound.isExclusive())) {
      String wanted =
          bound.isExclusive()
              ? (bound.isLower() ? "above " : "below ")
              : bound.isLower() ? "at least " : "at most ";
      add(row, bound.rule, "is not " + wanted + bound.text);
    }
  }

  private void checkLengths(TextCells texts, int size) {
    // A character has from one to four bytes.
    long fewestBytes = isPlainText ? 4L * shortest - 3 : Long.MAX_VALUE;
    for (int row = 0; row < size; row++) {
      int bytes = column.ends[row] - column.starts[row];
      if ((bytes < fewestBytes || bytes > longest) && hasValue(row)) {
        int length = texts.length(row);
        if (length < shortest) {
          add(
              row,
              Problem.Rule.MIN_LENGTH,
              "has a length of " + length + ", not at least " + shortest);
        }
        if (length > longest) {
          add(
              row,
              Problem.Rule.MAX_LENGTH,
              "has a length of " + length + ", not at most " + longest);
        }
      }
    }
  }

  private void checkPattern(WholeMatcher matcher, byte[] bytes, int size) {
    for (int row = 0; row < size; row++) {
      if (hasValue(row) && !matcher.matches(bytes, column.starts[row], column.ends[row])) {
        add(
            row,
            Problem.Rule.PATTERN,
            "does not match " + requireNonNull(field.limits.get(Problem.Rule.PATTERN)).text());
      }
    }
  }

  private void checkChoices(Choices allowed, byte[] bytes, int size) {
    for (int row = 0; row < size; row++) {
      if (hasValue(row) && !isAmong(allowed.values, bytes, row)) {
        add(row, allowed.rule, "is none of " + allowed.listed);
      }
    }
  }

  private boolean isAmong(SliceSet values, byte[] bytes, int row) {
    if (isPlainText) {
      return values.contains(bytes, column.starts[row], column.ends[row]);
    }
    cells.write(row, written.clear());
    return values.contains(written.array(), 0, written.size());
  }

  private void add(int row, Problem.Rule rule, String complaint) {
    faults.add(
        new Fault(
            row,
            new Problem(rule, field.name, null, cells.quoted(row) + " " + complaint, Advice.NONE)));
  }
}
