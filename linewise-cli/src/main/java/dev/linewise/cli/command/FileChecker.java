package dev.linewise.cli.command;

import dev.linewise.BadRecord;
import dev.linewise.DataException;
import dev.linewise.internal.exec.plan.Parallel;
import dev.linewise.internal.op.Check;
import dev.linewise.internal.op.keys.KeyCheck;
import dev.linewise.internal.query.input.InputFile;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Reads all the files of a check, and goes on after one that cannot be read to its end. */
final class FileChecker {
  private final List<InputFile> files;
  private final List<String> names;
  private final Run run;
  private final int threads;
  private final Consumer<BadRecord> report;
  private final @Nullable KeyCheck keys;

  /**
   * What is wrong with the top of each file. It is empty until a file has failed, and then spares a
   * read that starts over for each such one.
   */
  private List<List<BadRecord>> topFaults = List.of();

  /** The file of the last fault. */
  private int reached;

  long goodRecords;
  long filesCutShort;

  /** {@code keys} is null if no file has any. */
  FileChecker(
      List<InputFile> files,
      Run run,
      int threads,
      @Nullable KeyCheck keys,
      Consumer<BadRecord> report) {
    this.files = files;
    names = files.stream().map(InputFile::name).toList();
    this.run = run;
    this.threads = threads;
    this.keys = keys;
    this.report = report;
  }

  void checkAll() {
    for (int from = 0; from < files.size(); ) {
      int to = from;
      while (to < files.size() && (topFaults.isEmpty() || topFaults.get(to).isEmpty())) {
        to++;
      }
      reached = from;
      from = to == from ? cutShort(from, topFaults.get(from)) : read(from, to);
    }
    if (keys != null) {
      run.engine().findRepeats(keys);
      keys.report(report);
    }
  }

  /** Reads some files until one fails, and returns the file to go on from. */
  private int read(int from, int to) {
    try {
      Check check = new Check(keys);
      goodRecords +=
          run.engine()
              .run(run.scan(files.subList(from, to), check.query()), check, this::add)
              .records();
    } catch (DataException e) {
      if (!names.subList(from, to).contains(e.file())) {
        throw e;
      }
      // Errors come in file order, but for a tag that matched nothing, which is known at the end.
      int ahead = names.subList(reached, to).indexOf(e.file());
      if (ahead >= 0) {
        int next = cutShort(reached + ahead, e.faults());
        topFaults =
            topFaults.isEmpty()
                ? Parallel.mapFiles(files, threads, FileChecker::topFaultsOf)
                : topFaults;
        return next;
      }
      e.faults().forEach(this::add);
    }
    if (keys != null) {
      keys.endRead();
    }
    return to;
  }

  private int cutShort(int file, List<BadRecord> faults) {
    reached = file;
    faults.forEach(this::add);
    filesCutShort++;
    if (keys != null) {
      keys.endReadAt(file);
    }
    return file + 1;
  }

  private void add(BadRecord fault) {

    reached += Math.max(0, names.subList(reached, names.size()).indexOf(fault.file()));
    if (keys == null) {
      report.accept(fault);
    } else {
      keys.hold(reached, fault);
    }
  }

  /** A pipe's writer may be waiting for an earlier one to be read, so a pipe is left alone. */
  private static List<BadRecord> topFaultsOf(InputFile file) {
    try {
      if (!file.isPipe()) {
        file.layout();
      }
      return List.of();
    } catch (DataException e) {
      return e.faults();
    }
  }
}
