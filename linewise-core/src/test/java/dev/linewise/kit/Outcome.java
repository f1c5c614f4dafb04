package dev.linewise.kit;

import java.util.ArrayList;
import java.util.List;

/**
 * All that a read gave, in file order.
 *
 * @param records the good records; none if they were only counted
 * @param count how many good records there were
 * @param error what ended the read early; null if nothing did
 */
public record Outcome(List<Row> records, long count, List<Fault> skipped, Fault error) {
  private static final List<String> NUMBERED = List.of("_line", "_end_line", "_record");

  /** A record. A missing field is null. */
  public record Row(
      long line, long endLine, long number, long offset, String text, List<String> fields) {}

  /** A skipped record or, without text, an error. Line 0 stands for the whole file. */
  public record Fault(long line, String reason, String text) {
    private Fault withoutReason() {
      return new Fault(line, "", text);
    }
  }

  /** The fields of each record. */
  public List<List<String>> values() {
    return records.stream().map(Row::fields).toList();
  }

  public List<String> texts() {
    return records.stream().map(Row::text).toList();
  }

  /** What a reference reader can know. */
  public Outcome withoutReasons() {
    return new Outcome(
        records,
        count,
        skipped.stream().map(Fault::withoutReason).toList(),
        error == null ? null : error.withoutReason());
  }

  /** What a split without numbers can know. */
  Outcome withoutNumbers(List<String> fieldNames) {
    List<Row> rows = new ArrayList<>();
    for (Row row : records) {
      List<String> fields = new ArrayList<>(row.fields);
      for (int i = 0; i < fields.size(); i++) {
        fields.set(i, NUMBERED.contains(fieldNames.get(i)) ? null : fields.get(i));
      }
      rows.add(new Row(0, 0, 0, row.offset, row.text, fields));
    }
    return new Outcome(rows, count, skipped, error);
  }

  /** For reads in which it is left open how many records come out before an error. */
  Outcome onlyError() {
    return error == null ? this : new Outcome(List.of(), 0, List.of(), error);
  }
}
