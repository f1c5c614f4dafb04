package dev.linewise.cli.command;

import dev.linewise.Option;
import dev.linewise.UsageException;
import dev.linewise.cli.command.Flag.Kind;
import dev.linewise.cli.print.Console;
import dev.linewise.cli.print.Context;
import dev.linewise.cli.print.Printer;
import dev.linewise.internal.column.FieldNames;
import dev.linewise.internal.op.Operator;
import dev.linewise.internal.op.Write;
import dev.linewise.internal.op.write.Encoding;
import dev.linewise.internal.op.write.FolderLayout;
import dev.linewise.internal.op.write.OriginalTop;
import dev.linewise.internal.query.Binder;
import dev.linewise.internal.query.Field;
import dev.linewise.internal.query.GroupKey;
import dev.linewise.internal.query.LineRanges;
import dev.linewise.internal.query.Query;
import dev.linewise.internal.query.RowSink;
import dev.linewise.internal.query.input.InputFile;
import java.util.List;
import java.util.Locale;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** {@code linewise cat}. */
final class CatCommand implements Command {
  private static final int MOST_CONTEXT = 100_000;

  private static final Flag FIELDS =
      new Flag(
          "--fields",
          Kind.VALUES,
          "F,...",
          "Fields, or _file, _input, _line, _end_line, _record, _row, _offset, _text, _error."
              + " Default: _line and the format's fields");
  private static final Flag CONTEXT =
      new Flag(
          "--context",
          Kind.VALUE,
          "N",
          "With --grep or --where: also the N records before and after each match.");
  private static final Flag OUT =
      new Flag("--out", Kind.PATH, "DIR", "Writes files into this new folder.");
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
        "linewise cat --out by-city --by city orders.csv");
  }

  @Override
  public List<Flag> flags() {
    return List.of(FIELDS, LinesFlag.FLAG, CONTEXT, OUT, BY);
  }

  @Override
  public boolean run(Arguments arguments, Run run) {
    String out = arguments.value(OUT);
    String by = arguments.value(BY);
    if (by != null && out == null) {
      throw new UsageException("--by makes a folder per group; add --out DIR");
    }
    Encoding encoding = out == null ? run.output().encoding() : run.output().encoding(false);
    LineRanges lines = LinesFlag.of(arguments);
    int context = arguments.number(CONTEXT, 0, MOST_CONTEXT, 0);
    if (context > 0 && out != null) {
      throw new UsageException(
          "--context is for printing; leave it out, or redirect the output in place of --out");
    }
    if (out != null && encoding == null) {
      throw new UsageException(
          "--out writes files for programs; give --output tsv, csv, jsonl, raw or original");
    }
    String rejects = arguments.inputs().options().text(Option.REJECTS);
    if (out != null
        && rejects != null
        && (rejects + "/").startsWith(out.replaceFirst("/*$", "/"))) {
      throw new UsageException(
          "the folder of --out holds only records; give --rejects a path outside it");
    }
    List<InputFile> files = run.open();
    if (out != null && encoding != null) {
      run.refuseInInput(out, encoding, files);
    }
    if (context > 0 && files.stream().noneMatch(InputFile::isFiltered)) {
      throw new UsageException(
          "--context shows the records around each match; add --grep or --where");
    }
    List<String> asked = asked(arguments.names(FIELDS, files), encoding);
    Query query =
        (asked.isEmpty() ? DefaultColumns.of(files, arguments.threads()) : Query.of(asked))
            .onLines(lines)
            .withContext(context);
    OriginalTop top = encoding == Encoding.ORIGINAL ? OriginalTop.of(files) : null;
    if (out != null && encoding != null) {
      write(files, query, new FolderLayout(encoding, query.names(), by, top), out, run);
    } else {
      print(files, query, top, run);
    }
    run.endReading();
    return true;
  }

  private static void print(
      List<InputFile> files, Query query, @Nullable OriginalTop top, Run run) {
    run.requireLocal("print records; add --out DIR");
    // A bar would be drawn over the records, or over the pager that shows them.
    if (run.console().outDevice() == Console.Device.FILE) {
      run.showProgress(files);
    }
    try (Printer printer =
        top != null
            ? Printer.ofOriginal(top, run.console())
            : Printer.of(run.output().encoding(), query.names(), run.console())) {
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

  private static void write(
      List<InputFile> files, Query columns, FolderLayout layout, String out, Run run) {
    String key = layout.key();
    if (columns.depth() == Query.Depth.ANY_FIELDS
        && key != null
        && !columns.names().contains(GroupKey.parse(key).field())) {
      // Reading lets a file lack a default column, and so would let a mistyped key pass.
      files.forEach(file -> Binder.require(file, new Field.Key(key)));
    }
    run.showProgress(files);
    Write.Written written =
        run.read(files, layout.withKey(columns), new Write(new Operator.Output(out, layout)));
    run.noteGuardedCells(layout.guardedNames() + written.guardedCells());
  }

  private static List<String> asked(List<String> fields, @Nullable Encoding encoding) {
    if (encoding == null || !encoding.isText()) {
      return fields;
    }
    List<String> text = List.of(FieldNames.TEXT);
    if (!fields.isEmpty() && !fields.equals(text)) {
      throw new UsageException(
          "--output "
              + encoding.name().toLowerCase(Locale.ROOT)
              + " prints _text alone; leave out --fields, or give another output");
    }
    return text;
  }
}
