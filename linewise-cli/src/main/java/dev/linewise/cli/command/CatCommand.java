package dev.linewise.cli.command;

import dev.linewise.Option;
import dev.linewise.UsageException;
import dev.linewise.cli.command.Flag.Kind;
import dev.linewise.cli.print.Console;
import dev.linewise.cli.print.Printer;
import dev.linewise.internal.format.FieldNames;
import dev.linewise.internal.input.InputFile;
import dev.linewise.internal.output.Encoding;
import dev.linewise.internal.output.FolderLayout;
import dev.linewise.internal.read.Projection;
import dev.linewise.internal.read.Selection;
import dev.linewise.internal.scan.Operator;
import dev.linewise.internal.scan.Write;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** {@code linewise cat}. */
final class CatCommand implements Command {
  private static final Flag FIELDS =
      new Flag(
          "--fields",
          Kind.VALUES,
          "F,...",
          "Fields, or _file, _input, _line, _end_line, _record, _offset, _text. Default: _line and the format's fields");
  private static final Flag LINES =
      new Flag(
          "--lines",
          Kind.VALUE,
          "A:B",
          "Only records that start on lines A to B. Either end may be left out.");
  private static final Flag OUT =
      new Flag("--out", Kind.PATH, "DIR", "Writes files into this new folder.");
  private static final Flag BY =
      new Flag(
          "--by",
          Kind.VALUE,
          "KEY",
          "With --out: a key=value folder per value of a field, a column or _line%K.");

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
        "linewise cat --tag order --fields _line,@id,address/city orders.xml",
        "linewise cat --out by-city --by city orders.csv");
  }

  @Override
  public List<Flag> flags() {
    return List.of(FIELDS, LINES, OUT, BY);
  }

  @Override
  public boolean run(Arguments arguments, Run run) {
    String out = arguments.value(OUT);
    String by = arguments.value(BY);
    if (by != null && out == null) {
      throw new UsageException("--by makes a folder per group; add --out DIR");
    }
    Encoding encoding = out == null ? run.encoding() : run.encoding(false);
    List<String> asked = asked(arguments, encoding);
    Selection lines = lines(arguments);
    if (out != null && encoding == null) {
      throw new UsageException(
          "--out writes files for programs; give --output tsv, csv, jsonl or raw");
    }
    String rejects = arguments.inputs().options().text(Option.REJECTS);
    if (out != null
        && rejects != null
        && (rejects + "/").startsWith(out.replaceFirst("/*$", "/"))) {
      throw new UsageException(
          "the folder of --out holds only records; give --rejects a path outside it");
    }
    if (out != null && encoding != null) {
      run.refuseInInput(out, encoding);
    }
    List<InputFile> files = run.open();
    Selection selection =
        (asked.isEmpty() ? DefaultColumns.of(files, arguments.threads()) : Selection.of(asked))
            .onLines(lines.firstLine(), lines.lastLine());
    if (out != null && encoding != null) {
      write(files, selection, new FolderLayout(encoding, selection.fields(), by), out, run);
    } else {
      print(files, selection, run);
    }
    run.endReading();
    return true;
  }

  private static void print(List<InputFile> files, Selection selection, Run run) {
    run.requireLocal("print records; add --out DIR");
    // A bar would be drawn over the records, or over the pager that shows them.
    if (run.console().outDevice() == Console.Device.FILE) {
      run.showProgress(files);
    }
    try (Printer printer = Printer.of(run.encoding(), selection.fields(), run.console())) {
      run.scan(files, selection).run(printer::newSink, run);
      printer.finish();
    }
  }

  private static void write(
      List<InputFile> files, Selection columns, FolderLayout layout, String out, Run run) {
    List<String> fields = layout.fields();
    String last = fields.get(fields.size() - 1);
    if (columns.depth() == Selection.Depth.ANY_FIELDS
        && layout.key() != null
        && !columns.fields().contains(last)) {
      // Reading lets a file lack a default column, and so would let a mistyped key pass.
      files.forEach(file -> Projection.require(file, last));
    }
    run.showProgress(files);
    run.read(files, columns.withFields(fields), new Write(new Operator.Output(out, layout)));
  }

  private static List<String> asked(Arguments arguments, @Nullable Encoding encoding) {
    List<String> fields = arguments.names(FIELDS);
    if (encoding != Encoding.RAW) {
      return fields;
    }
    List<String> text = List.of(FieldNames.TEXT);
    if (!fields.isEmpty() && !fields.equals(text)) {
      throw new UsageException(
          "--output raw prints _text alone; leave out --fields, or give another output");
    }
    return text;
  }

  private static Selection lines(Arguments arguments) {
    Selection all = Selection.of(List.of());
    String range = arguments.value(LINES);
    if (range == null) {
      return all;
    }
    Matcher ends = Pattern.compile("(\\d{1,18})?(:(\\d{1,18})?)?").matcher(range);
    if (ends.matches()) {
      long first = ends.group(1) == null ? 1 : Long.parseLong(ends.group(1));
      long last =
          ends.group(2) == null
              ? first
              : ends.group(3) == null ? all.lastLine() : Long.parseLong(ends.group(3));
      if (first >= 1 && first <= last) {
        return all.onLines(first, last);
      }
    }
    throw Arguments.refusal(LINES, range, "A:B, A:, :B or A, with lines from 1 and A at most B");
  }
}
