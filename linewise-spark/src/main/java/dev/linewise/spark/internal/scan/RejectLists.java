package dev.linewise.spark.internal.scan;

import dev.linewise.BadRecord;
import dev.linewise.Option;
import dev.linewise.hadoop.internal.SplitRejects;
import dev.linewise.internal.column.Batch;
import dev.linewise.internal.op.write.RejectsWriter;
import dev.linewise.internal.query.input.InputFile;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Counts the records that one split skips, and lists those that are in no list yet.
 *
 * <p>A list is named after its file and the numbers of its first and last record, and holds or
 * passes over each bad record between them. So however later queries cut the file, they can tell
 * what is listed, and a task that is run again writes the same lists.
 */
final class RejectLists {
  static final Pattern NAME = Pattern.compile("(.+)-(\\d{15})-(\\d{15})\\.tsv");

  /** The characters that a task holds before it writes a list. */
  private static final int MOST_HELD = 8 << 20;

  private final InputFile file;
  private final @Nullable String folder;
  private final String stem;

  /** The first record of each list of this file, and its last. */
  private final TreeMap<Long, Long> listed = new TreeMap<>();

  private final TreeMap<Long, BadRecord> held = new TreeMap<>();
  private long heldSize;
  private long count;

  /** {@code lists} has the spans of the lists that were there before the query, by their stems. */
  RejectLists(InputFile file, Map<String, List<Span>> lists) {
    this.file = file;
    folder = file.options().text(Option.REJECTS);
    stem = folder == null ? "" : SplitRejects.stem(file, file.file().version().toString());
    long reach = 0;
    for (Span span : lists.getOrDefault(stem, List.of())) {
      reach = Math.max(reach, span.last());
      listed.put(span.first(), reach);
    }
  }

  long count() {
    return count;
  }

  /** Call it once the batch's values are converted. */
  void add(Batch batch) {
    batch.forEachSkipped(file.name(), this::add);
  }

  private void add(BadRecord bad, long number) {
    count++;
    Map.Entry<Long, Long> before = listed.floorEntry(number);
    if (folder != null && (before == null || before.getValue() < number)) {
      held.put(number, bad);
      heldSize += bad.text().length() + bad.reason().length();
      if (heldSize > MOST_HELD) {
        flush();
      }
    }
  }

  /** Writes what is held. A task that fails does not, or its next attempt would overlap it. */
  void flush() {
    if (!held.isEmpty()) {
      String name =
          String.format(
              Locale.ROOT, "%s/%s-%015d-%015d.tsv", folder, stem, held.firstKey(), held.lastKey());
      try (RejectsWriter list = RejectsWriter.toFile(file.storage(), name)) {
        held.values().forEach(list::add);
        list.publish(false);
      }
      held.clear();
      heldSize = 0;
    }
  }
}
