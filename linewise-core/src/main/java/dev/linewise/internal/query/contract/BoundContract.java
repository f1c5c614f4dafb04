package dev.linewise.internal.query.contract;

import dev.linewise.internal.bytes.Wire;
import dev.linewise.internal.column.Batch;
import dev.linewise.internal.problem.Problem;
import dev.linewise.internal.query.filter.Operand;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** A contract's rules, bound to the columns of a batch. One thread uses it at a time. */
public final class BoundContract {
  private final List<FieldCheck> checks = new ArrayList<>();
  private final FieldCheck[][] keys;
  private final boolean findsAll;
  private final List<FieldCheck.Fault> faults = new ArrayList<>();

  /**
   * @param columns one for each of the contract's fields
   * @param findsAll whether a record is reported for every rule that it breaks, and not only for
   *     the first
   */
  public BoundContract(Contract contract, List<Operand> columns, boolean findsAll) {
    this.findsAll = findsAll;
    for (Operand column : columns) {
      checks.add(
          new FieldCheck(
              contract.fields().get(checks.size()), column.column(), column.conversion()));
    }
    keys = new FieldCheck[contract.keys().size()][];
    for (int key = 0; key < keys.length; key++) {
      keys[key] =
          contract.keys().get(key).fields().stream().map(checks::get).toArray(FieldCheck[]::new);
    }
  }

  /** Rejects the records that break a rule. The columns must be filled. */
  public void check(Batch batch) {
    for (FieldCheck check : checks) {
      check.check(batch, faults);
    }
    faults.sort(Comparator.comparingInt(FieldCheck.Fault::row));
    for (int first = 0, next = 0; first < faults.size(); first = next) {
      int row = faults.get(first).row();
      // The rows that explode makes share their record's other fields, and so its faults.
      Set<Problem> problems = new LinkedHashSet<>();
      for (;
          next < faults.size() && batch.number(faults.get(next).row()) == batch.number(row);
          next++) {
        problems.add(faults.get(next).problem());
      }
      batch.reject(row, findsAll ? List.copyOf(problems) : List.of(faults.get(first).problem()));
    }
    faults.clear();
  }

  public int keyCount() {
    return keys.length;
  }

  /**
   * Whether a row of the batch last checked has a key, whatever other rules it breaks. It has none
   * if a part is missing or not of its type, or if it only shares the key with the row before.
   */
  public boolean hasKey(int key, Batch batch, int row) {
    boolean isShared = row > 0 && batch.number(row) == batch.number(row - 1);
    for (FieldCheck part : keys[key]) {
      if (!part.hasValue(row)) {
        return false;
      }
      isShared = isShared && part.column.starts[row] == part.column.starts[row - 1];
    }
    return !isShared;
  }

  /** Writes the value of a key that a row has. */
  public void writeKey(int key, int row, Wire.Writer out) {
    for (FieldCheck part : keys[key]) {
      part.cells.write(row, out);
    }
  }
}
