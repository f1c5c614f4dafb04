package dev.linewise.internal.query.filter;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.linewise.Option;
import dev.linewise.internal.bytes.LiteralFinder;
import dev.linewise.internal.column.Batch;
import dev.linewise.internal.format.text.SliceMatcher;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Looks for a regular expression. It runs only where a search for its {@link RegexLiterals} has
 * found one. One thread uses it at a time.
 */
public final class RegexSearch {
  /** A literal this long mostly leaves so few rows that an automaton would not pay. */
  private static final int RARE_LENGTH = 4;

  private final Option option;
  private final boolean literalsAreRare;
  private final List<LiteralFinder> literals = new ArrayList<>();
  private final BitSet candidates = new BitSet();

  /** Null if the literals settle it. */
  private final @Nullable SliceMatcher matcher;

  /** The option is the one that errors name. */
  public RegexSearch(Option option, String regex) {
    this.option = option;
    RegexLiterals required = RegexLiterals.of(regex);
    boolean rare = !required.texts().isEmpty();
    for (String text : required.texts()) {
      rare &= text.length() >= RARE_LENGTH;
      literals.add(new LiteralFinder(text.getBytes(UTF_8), required.anyCase()));
    }
    literalsAreRare = rare;
    matcher = required.exact() ? null : new SliceMatcher(regex);
  }

  /** Leaves out the good rows in whose text it is not found. */
  public void grep(Batch batch) {
    candidates.clear();
    candidates.set(0, literals.isEmpty() ? batch.size() : 0);
    for (LiteralFinder literal : literals) {
      markRowsWith(literal, batch);
    }
    for (int row = batch.nextRejected(0); row < batch.size(); row = batch.nextRejected(row + 1)) {
      candidates.set(row);
    }
    int from = 0;
    for (int row = candidates.nextSetBit(0);
        row >= 0 && row < batch.size();
        row = candidates.nextSetBit(row + 1)) {
      if (batch.isRejected(row)
          || matches(batch.bytes(), batch.start(row), batch.end(row), batch, row)) {
        batch.leaveOut(from, row);
        from = row + 1;
      }
    }
    batch.leaveOut(from, Math.max(from, batch.size()));
  }

  /** Whether it is found in a slice of a padded array, which belongs to this row. */
  boolean isIn(byte[] bytes, int start, int end, Batch batch, int row) {
    boolean candidate = literals.isEmpty();
    for (int i = 0; !candidate && i < literals.size(); i++) {
      candidate = literals.get(i).find(bytes, start, end) < end;
    }
    return candidate && matches(bytes, start, end, batch, row);
  }

  /** Searches all the batch's bytes at once, since most rows are short and have no match. */
  private void markRowsWith(LiteralFinder literal, Batch batch) {
    int size = batch.size();
    int end = size == 0 ? 0 : batch.end(size - 1);
    for (int row = 0; row < size; row++) {
      int at = literal.find(batch.bytes(), batch.start(row), end);
      if (at == end) {
        return;
      }
      if (batch.end(row) <= at) {
        int found = Arrays.binarySearch(batch.frames().ends, row, size, at + 1);
        row = found < 0 ? -found - 1 : found;
      }
      if (at < batch.start(row)) {
        row--; // It lies between records, so this one is still to be searched.
      } else if (at + literal.length() <= batch.end(row)) {
        candidates.set(row);
      }
    }
  }

  private boolean matches(byte[] bytes, int start, int end, Batch batch, int row) {
    try {
      return matcher == null
          || (literalsAreRare ? matcher.find(bytes, start, end) : matcher.isIn(bytes, start, end));
    } catch (StackOverflowError e) {
      batch.fail(row, SliceMatcher.overflow(option));
      return false;
    }
  }
}
