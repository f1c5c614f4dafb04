package dev.linewise.hadoop.internal.input;

import dev.linewise.DataException;
import dev.linewise.hadoop.internal.HadoopStorage;
import dev.linewise.internal.exec.plan.FilePlan;
import dev.linewise.internal.exec.plan.Index;
import dev.linewise.internal.exec.split.Checkpoint;
import dev.linewise.internal.exec.split.Split;
import dev.linewise.internal.io.DataFile;
import dev.linewise.internal.io.archive.Archives;
import dev.linewise.internal.io.storage.StoredFile;
import dev.linewise.internal.query.input.InputFile;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.lib.input.FileSplit;
import org.jspecify.annotations.Nullable;

/** Numbers a FileSplit that someone else made, as CombineFileInputFormat and Hive do. */
final class PlainSplits {
  /** Every task counts all that precedes it, which over a whole file takes quadratic time. */
  private static final long LONGEST_PREFIX = 1L << 30;

  private PlainSplits() {}

  /** Null if the range owns no records. */
  static @Nullable Split number(FileSplit plain, Configuration conf, HadoopStorage storage)
      throws IOException {
    String location = storage.locate(plain.getPath().toString());
    if (Archives.isArchive(location)) {
      throw new DataException(
          location,
          0,
          "an archive's members can be read only in splits that Linewise's InputFormat made; unpack"
              + " it, or let that plan the job");
    }
    InputFile file;
    try {
      DataFile found = storage.file(location, location);
      StoredFile.sampleBusy(List.of(found));
      List<InputFile> routed =
          TextOptions.inputs(conf).route(List.of(found), storage::list, storage);
      if (routed.isEmpty()) {
        return null;
      }
      file = routed.get(0);
    } catch (IOException e) {
      throw new DataException(location, e);
    }
    long from = plain.getStart();
    long to = from + plain.getLength();
    // An empty file is still opened, since it may be no valid compressed one.
    if (from >= to && file.length() > 0) {
      return null;
    }
    if (from > 0 && from >= file.length()) {
      throw file.changed();
    }
    // Whoever cut the file may not have known that it does not split.
    if ((from == 0 && to >= file.length()) || !file.layout().splits()) {
      return from == 0 ? Split.whole(file) : null;
    }
    Optional<FilePlan> plan = Index.load(file);
    if (plan.isPresent()) {
      return plan.get().split(from, Math.min(to, file.length()));
    }
    if (from > LONGEST_PREFIX) {
      throw new DataException(
          file.name(),
          0,
          "this split was not planned by Linewise, and starts more than 1 GiB into a file without"
              + " an index; run 'linewise index --format "
              + file.format().name()
              + "' on the file, with the job's other options");
    }
    return new Split(file, from, Math.min(to, file.length()), Checkpoint.first(file), null);
  }
}
