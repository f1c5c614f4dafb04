package dev.linewise.kit.reference;

import dev.linewise.kit.Outcome;
import dev.linewise.kit.Outcome.Fault;
import dev.linewise.kit.Outcome.Row;
import java.util.ArrayList;
import java.util.List;

/**
 * What the reference reader found in a whole file.
 *
 * @param lines every physical line
 * @param fatalLine where no more records could be found; 0 if the end was reached
 * @param inHeader whether that was above the first record, so that every read fails
 */
public record Document(
    List<Entry> entries, long lines, long fatalLine, boolean inHeader, boolean skipping) {

  /**
   * A record, good or bad.
   *
   * @param rejected whether its structure is bad, which even a count notices
   * @param badLine the line to report it at; 0 if it is good
   */
  public record Entry(Row row, boolean rejected, long badLine) {}

  public long rejections() {
    return entries.stream().filter(Entry::rejected).count();
  }

  /** What reading or counting the records that start on these lines must give. */
  public Outcome outcome(long first, long last, boolean counting) {
    List<Row> good = new ArrayList<>();
    List<Fault> skipped = new ArrayList<>();
    long errorLine = fatalLine <= last || inHeader ? fatalLine : 0;
    for (Entry entry : entries) {
      if (entry.row.line() < first || entry.row.line() > last) {
        continue;
      }
      if (counting ? !entry.rejected : entry.badLine == 0) {
        good.add(entry.row);
      } else if (skipping) {
        skipped.add(new Fault(entry.badLine, "", entry.row.text()));
      } else {
        errorLine = entry.badLine;
        break;
      }
    }
    Fault error = errorLine == 0 ? null : new Fault(errorLine, "", null);
    return new Outcome(counting ? List.of() : good, good.size(), skipped, error);
  }
}
