package dev.linewise.cli.command;

import dev.linewise.BadRecord;
import dev.linewise.DataException;
import dev.linewise.Option;
import dev.linewise.ReadOptions;
import dev.linewise.UsageException;
import dev.linewise.cli.engine.CommandStorage;
import dev.linewise.cli.engine.Engine;
import dev.linewise.cli.engine.JobEngine;
import dev.linewise.cli.engine.LocalEngine;
import dev.linewise.cli.print.Console;
import dev.linewise.cli.print.Progress;
import dev.linewise.internal.column.OnError;
import dev.linewise.internal.exec.Scan;
import dev.linewise.internal.op.Operator;
import dev.linewise.internal.op.write.RejectsWriter;
import dev.linewise.internal.problem.Texts;
import dev.linewise.internal.query.Query;
import dev.linewise.internal.query.RowSink;
import dev.linewise.internal.query.input.InputFile;
import dev.linewise.internal.query.input.Inputs;
import java.io.IOException;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** What all commands do alike: find the files, choose an engine, show progress, list rejects. */
final class Run implements Consumer<BadRecord>, AutoCloseable {
  private final Arguments arguments;
  private final Console console;
  private final Inputs inputs;
  private final OutputChoice output;
  private final CommandStorage storage;

  private final Engine engine;
  private @Nullable Progress progress;
  private @Nullable RejectsWriter rejects;
  private boolean alwaysSkips;
  private long skipped;
  private List<InputFile> opened = List.of();
  private long skippedLines;
  private boolean ended;

  Run(Arguments arguments, Console console) {
    this.arguments = arguments;
    this.console = console;
    inputs = arguments.inputs();
    output = new OutputChoice(arguments, console);
    storage = new CommandStorage(arguments.hadoopSettings(), console::note);
    engine =
        "mapreduce".equals(arguments.choice(Arguments.ENGINE))
            ? new JobEngine(storage, arguments.hadoopSettings(), arguments.threads())
            : new LocalEngine(storage, arguments.threads());
  }

  Console console() {
    return console;
  }

  OutputChoice output() {
    return output;
  }

  Engine engine() {
    return engine;
  }

  Scan scan(List<InputFile> files, Query query) {
    return new Scan(files, query, arguments.threads());
  }

  /** Runs an operator on the engine, and counts and lists the records that are skipped. */
  <P extends RowSink> P read(List<InputFile> files, Query query, Operator<P> operator) {
    P result = engine.run(Scan.forTotals(files, query, arguments.threads()), operator, this);
    if (!(engine instanceof LocalEngine) && !files.isEmpty()) {
      // So far only a task may have read the top of a small table, whose titles must be noted here.
      files.get(0).fields();
    }
    return result;
  }

  /** Call before work that only this process can do. */
  void requireLocal(String work) {
    if (!(engine instanceof LocalEngine)) {
      throw new UsageException("--engine mapreduce cannot " + work);
    }
  }

  /** Goes on past the bad records of every file, whatever {@code on-error} says. */
  void skipBadRecords() {
    alwaysSkips = true;
  }

  /** Finds the files, and opens the list of rejects. */
  List<InputFile> open() {
    if (arguments.paths().isEmpty() && !inputs.hasPaths()) {
      throw new UsageException("no path; name a file or a folder, or - for standard input");
    }
    List<InputFile> files = inputs.resolve(arguments.paths(), engine.storage());
    if (alwaysSkips) {
      ReadOptions skip = OnError.SKIP.asOptions();
      files = files.stream().map(file -> file.with(skip)).toList();
    }
    String path = inputs.options().text(Option.REJECTS);
    for (InputFile file : files) {
      if (!Objects.equals(path, file.options().text(Option.REJECTS))) {
        throw new UsageException("a run has one list of rejects; give --rejects, not --set");
      }
    }
    if (path != null) {
      rejects = Rejects.open(CommandStorage.locate(path), files, storage);
    }
    opened = files;
    return files;
  }

  /** Shows how far the reading of these files has come, on a terminal. */
  void showProgress(List<InputFile> files) {
    if (console.showsProgress()) {
      long total = 0;
      for (InputFile file : files) {
        total = file.isPipe() || total < 0 ? -1 : total + file.length();
      }
      long before = engine.progress(files);
      progress = Progress.start(console, total, () -> engine.progress(files) - before);
    }
  }

  /** Takes a record that was skipped. */
  @Override
  public void accept(BadRecord bad) {
    skipped++;
    skippedLines += Math.max(1, bad.text().lines().count());
    list(bad);
  }

  /** Adds a record to the list of rejects, if there is one. */
  void list(BadRecord bad) {
    if (rejects != null) {
      rejects.add(bad);
    }
  }

  /** Says that all has been read, so that the list of rejects is complete. */
  void endReading() {
    end();
    if (skipped > 0) {
      console.note(skippedSoFar() + whereListed());
    }
  }

  /** Says that nobody takes more output. What has been skipped is missing from what they took. */
  void endEarly() {
    if (!ended) {
      end();
      if (skipped > 0 || rejects != null) {
        console.note(
            "stopped early, as the output was closed; "
                + (alwaysSkips
                    ? "the bad records up to there are listed"
                    : skippedSoFar() + " up to there")
                + whereListed());
      }
    }
  }

  private void end() {
    ended = true;
    stopProgress();
    noteTitles();
    if (rejects != null) {
      rejects.publish(true);
    }
  }

  private void noteTitles() {
    InputFile first = null;
    long more = -1;
    for (InputFile file : opened) {
      if (file.titleLines() > 0) {
        first = first == null ? file : first;
        more++;
      }
    }
    if (first != null) {
      console.note(
          "passed over "
              + Texts.counted(first.titleLines(), "line")
              + " of titles in "
              + first.name()
              + (more > 0 ? ", and titles in " + Texts.counted(more, "more file") : "")
              + "; --skip-lines=0 reads them as rows");
    }
  }

  /** Says how many cells of CSV have been changed, if any. */
  void noteGuardedCells(long count) {
    if (count > 0) {
      console.note(
          "put ' before "
              + Texts.counted(count, "cell")
              + " that a spreadsheet would run as a formula; --formula-guard=false writes them as"
              + " they are");
    }
  }

  private String skippedSoFar() {
    String lines = skippedLines == skipped ? "" : " (" + Texts.counted(skippedLines, "line") + ")";
    return "skipped " + Texts.counted(skipped, "bad record") + lines;
  }

  private String whereListed() {
    return rejects == null ? "; --rejects FILE lists them" : "; see " + rejects.location();
  }

  /** Throws if a later run on the same paths would read what is written to this folder. */
  void refuseInInput(String folder, String suffix, List<InputFile> files) {
    Set<String> paths = new LinkedHashSet<>(arguments.paths());
    paths.addAll(inputs.paths());
    files.forEach(file -> paths.remove(file.name()));
    try {
      for (String path : paths) {
        if (storage.wouldList(path, folder + "/part-00000" + suffix)) {
          throw new UsageException(
              folder
                  + " is inside the input "
                  + path
                  + ", so its files would be read as data next time; give --out a folder outside"
                  + " it");
        }
      }
    } catch (IOException e) {
      throw new DataException(folder, e);
    }
  }

  @Override
  public void close() {
    stopProgress();
    if (rejects != null) {
      rejects.close();
    }
  }

  void stopProgress() {
    if (progress != null) {
      progress.close();
    }
  }
}
