package dev.linewise.internal.column;

import dev.linewise.BadRecord;
import dev.linewise.internal.bytes.Bytes;
import dev.linewise.internal.problem.OptionSyntax;
import dev.linewise.internal.problem.Problem;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.ObjLongConsumer;
import org.jspecify.annotations.Nullable;

/** Why records of one batch are bad, by their index in its scan. */
final class Rejections {
  /**
   * Why one record is bad.
   *
   * @param lineEnds how far below the record's first line the cause is
   * @param problems at least one
   * @param fatal whether it ends the read
   */
  record Entry(int lineEnds, List<Problem> problems, boolean fatal) {}

  private final TreeMap<Integer, Entry> byRecord = new TreeMap<>();
  private Frames records = new Frames();
  private ScanPosition before = ScanPosition.ZERO;

  /** Starts with none, for the records of a scan that {@code before} precedes. */
  void reset(Frames records, ScanPosition before) {
    this.records = records;
    this.before = before;
    byRecord.clear();
  }

  /** A fatal one drops those of later records, which are never reached. */
  void add(int record, Entry why) {
    if (why.fatal) {
      byRecord.tailMap(record).clear();
    }
    byRecord.put(record, why);
  }

  /** Null if the record is good. */
  @Nullable Problem problem(int record) {
    Entry why = byRecord.get(record);
    return why == null ? null : why.problems.get(0);
  }

  Map<Integer, Entry> copy() {
    return new TreeMap<>(byRecord);
  }

  int count() {
    return byRecord.size();
  }

  boolean endInFailure() {
    return !byRecord.isEmpty() && byRecord.lastEntry().getValue().fatal;
  }

  /** The record that ends the read; null if none does. */
  @Nullable BadRecord failure(String file, OptionSyntax syntax, byte[] bytes) {
    return endInFailure() ? describe(file, syntax, bytes, byRecord.lastEntry()).get(0) : null;
  }

  /** Gives an action all the others, in order and each with its number in the file. */
  void forEachNonFatal(
      String file, OptionSyntax syntax, byte[] bytes, ObjLongConsumer<BadRecord> action) {
    for (Map.Entry<Integer, Entry> entry : byRecord.entrySet()) {
      if (!entry.getValue().fatal) {
        for (BadRecord fault : describe(file, syntax, bytes, entry)) {
          action.accept(fault, before.records() + entry.getKey() + 1);
        }
      }
    }
  }

  private List<BadRecord> describe(
      String file, OptionSyntax syntax, byte[] bytes, Map.Entry<Integer, Entry> entry) {
    int record = entry.getKey();
    long line = before.line() + records.line(record) + entry.getValue().lineEnds;
    String text = Bytes.string(bytes, records.starts[record], records.ends[record]);
    List<BadRecord> faults = new ArrayList<>();
    for (Problem problem : entry.getValue().problems) {
      faults.add(problem.at(file, line, text, syntax));
    }
    return faults;
  }
}
