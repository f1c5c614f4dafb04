package dev.linewise.cli.command;

import dev.linewise.Option;
import dev.linewise.UsageException;
import dev.linewise.cli.columns.Selection;
import dev.linewise.cli.columns.Shape;
import dev.linewise.cli.command.Flag.Kind;
import dev.linewise.cli.print.Console;
import dev.linewise.cli.print.Context;
import dev.linewise.cli.print.RecordPrinter;
import dev.linewise.internal.op.Inference;
import dev.linewise.internal.op.Operator;
import dev.linewise.internal.op.Write;
import dev.linewise.internal.op.write.FolderLayout;
import dev.linewise.internal.query.LineRanges;
import dev.linewise.internal.query.Query;
import dev.linewise.internal.query.RowSink;
import dev.linewise.internal.query.input.InputFile;
import java.util.List;
import java.util.function.Supplier;

/** {@code linewise cat}. */
final class CatCommand implements Command {
  private static final int MOST_CONTEXT = 100_000;

  private static final Flag FIELDS =
      new Flag(
          "--fields",
          Kind.VALUES,
          "F,...",
          "Fields, * for all, or _file, _input, _line, _end_line, _record, _row, _offset, _text, _error."
              + " FIELD as NAME renames. Default: _line and the format's fields");
  private static final Flag INFER_SCHEMA =
      new Flag(
          "--infer-schema",
          Kind.SWITCH,
          "true|false",
          "Reads every record first, and writes typed values. Default: true for parquet without a contract");
  private static final Flag CONTEXT =
      new Flag(
          "--context",
          Kind.VALUE,
          "N",
          "With --grep or --where: also the N records before and after each match.");

  private static final Flag BY =
      new Flag(
          "--by",
          Kind.VALUE,
          "KEY",
          "With --out: a key=value folder per value of a field, a column, time/1d, _line%K or _row/N.");

  @Override
  public String name() {
    return "cat";
  }

  @Override
  public String summary() {
    return "Prints records in file order, with their line numbers.";
  }

  @Override
  public List<String> examples() {
    return List.of(
        "linewise cat --lines 1000000:1000010 huge.log",
        "linewise cat --grep 'ERROR|WARN' --context 2 logs/",
        "linewise cat --where 'amount > 100 and city = Oslo' --output original orders.csv",
        "linewise cat --tag order --fields _line,@id,address/city orders.xml",
        "linewise cat --tag row --fields '_line,*' --output parquet Posts.xml > posts.parquet",
        "linewise cat --out by-city --by city orders.csv");
  }

  @Override
  public List<Flag> flags() {
    return List.of(
        FIELDS, INFER_SCHEMA, LinesFlag.FLAG, CONTEXT, CatOutput.OUT, BY, CatOutput.COMPRESS);
  }

  @Override
  public boolean run(Arguments arguments, Run run) {
    CatOutput output = new CatOutput(arguments, run);
    String out = output.folder;
    String by = arguments.value(BY);
    LineRanges lines = LinesFlag.of(arguments);
    int context = arguments.number(CONTEXT, 0, MOST_CONTEXT, 0);
    refuseConflicts(arguments, output, context);
    List<InputFile> files = run.open();
    if (out == null) {
      run.requireLocal("print records; add --out DIR");
    } else {
      run.refuseInInput(out, output.suffix(), files);
    }
    if (context > 0 && files.stream().noneMatch(InputFile::isFiltered)) {
      throw new UsageException(
          "--context shows the records around each match; add --grep or --where");
    }
    Selection selection =
        Selection.of(
            new Selection.Request(
                output.fields(arguments.names(FIELDS, files)),
                by,
                output.shape(),
                arguments.state(INFER_SCHEMA),
                output.isText() || context > 0,
                arguments.threads()),
            files,
            (some, inference) -> survey(some, inference, lines, run));
    Query query = selection.query().onLines(lines).withContext(context);
    if (out != null) {
      write(
          files,
          query,
          new Operator.Output(out, new FolderLayout(output.format(selection.columns(), files), by)),
          run);
    } else {
      print(
          files,
          query,
          output.isTable()
              ? RecordPrinter.ofTable(selection.columns(), run.console())
              : RecordPrinter.of(
                  output.format(selection.columns(), files), run.console(), arguments.threads()),
          run);
    }
    run.endReading();
    return true;
  }

  private static void refuseConflicts(Arguments arguments, CatOutput output, int context) {
    String out = output.folder;
    if (arguments.value(BY) != null && out == null) {
      throw new UsageException("--by makes a folder per group; add --out DIR");
    }
    if (context > 0 && out != null) {
      throw new UsageException(
          "--context is for printing; leave it out, or redirect the output in place of --out");
    }
    if (context > 0 && (output.shape() == Shape.TYPED || arguments.isOn(INFER_SCHEMA))) {
      throw new UsageException(
          "--context shows records as they are written; leave it out to convert them");
    }
    if (output.isText() && arguments.isOn(INFER_SCHEMA)) {
      throw new UsageException(
          "records' text has no types; leave out --infer-schema, or give another output");
    }
    String rejects = arguments.inputs().options().text(Option.REJECTS);
    if (out != null
        && rejects != null
        && (rejects + "/").startsWith(out.replaceFirst("/*$", "/"))) {
      throw new UsageException(
          "the folder of --out holds only records; give --rejects a path outside it");
    }
  }

  /** The pass that writes reports the records that are skipped. */
  private static Inference.Found survey(
      List<InputFile> files, Inference inference, LineRanges lines, Run run) {
    for (InputFile file : files) {
      if (file.isPipe()) {
        throw new UsageException(
            file.name()
                + ": finding fields or types takes a second read; give --contract, or save the pipe as a file");
      }
    }
    run.showProgress(files);
    Inference.Found found =
        run.engine().run(run.scan(files, inference.query().onLines(lines)), inference, bad -> {});
    run.stopProgress();
    return found;
  }

  private static void print(List<InputFile> files, Query query, RecordPrinter printer, Run run) {
    // A bar would be drawn over the records, or over the pager that shows them.
    if (run.console().outDevice() == Console.Device.FILE) {
      run.showProgress(files);
    }
    try (printer) {
      for (InputFile file : files) {
        if (file.isPipe()) {
          printer.expectPauses();
          break;
        }
      }
      Supplier<RowSink> sinks =
          query.context() > 0 ? new Context(printer, query.context())::newSink : printer::newSink;
      run.scan(files, query).run(sinks, run);
      printer.finish();
    }
  }

  private static void write(List<InputFile> files, Query columns, Operator.Output output, Run run) {
    run.showProgress(files);
    Write.Written written = run.read(files, output.layout().withKey(columns), new Write(output));
    run.noteGuardedCells(output.layout().format().guardedNames() + written.guardedCells());
  }
}
