package dev.linewise.cli.command;

import dev.linewise.cli.command.Flag.Kind;
import dev.linewise.cli.print.Printer;
import dev.linewise.internal.column.OnError;
import dev.linewise.internal.op.Stats;
import dev.linewise.internal.op.stats.StatsQuery;
import dev.linewise.internal.op.stats.StatsResult;
import dev.linewise.internal.op.write.Numeral;
import dev.linewise.internal.problem.Texts;
import dev.linewise.internal.query.input.InputFile;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** {@code linewise stats}. */
final class StatsCommand implements Command {
  private static final Flag VALUE =
      new Flag(
          "--value",
          Kind.VALUE,
          "FIELD",
          "The number to sum. Default: the line itself, kv's value or a table's only column; else"
              + " records are counted");
  private static final Flag BY =
      new Flag(
          "--by",
          Kind.VALUES,
          "KEY,...",
          "Groups by fields, columns such as _file or _text, times as in time/1m (s, m, h, d), or positions as in _line%K and _row/N.");
  private static final Flag TOP =
      new Flag(
          "--top",
          Kind.VALUE,
          "N",
          "Only the N largest groups, largest first: by sum, or else by count.");
  private static final Flag ODD_EVEN =
      new Flag("--odd-even", Kind.SWITCH, "", "Groups the odd lines and the even lines.");

  @Override
  public String name() {
    return "stats";
  }

  @Override
  public String summary() {
    return "Prints count, sum, min, max and mean, exactly, for each group.";
  }

  @Override
  public List<String> examples() {
    return List.of(
        "linewise stats --odd-even ages.txt",
        "linewise stats --by city --value amount orders.csv.gz",
        "linewise stats --format access-log --where 'status >= 500' --by time/1m logs/",
        "linewise stats --by _input --value amount --input shop=shop/ --input web=web.xml \\\n"
            + "      --set web.tag=order --set web.field.amount=total");
  }

  @Override
  public List<Flag> flags() {
    return List.of(VALUE, BY, TOP, ODD_EVEN);
  }

  @Override
  public boolean run(Arguments arguments, Run run) {
    run.output().refuseText();
    int top = arguments.number(TOP, 1, Integer.MAX_VALUE, 0);
    List<InputFile> files = run.open();
    StatsQuery query =
        StatsQuery.of(
            arguments.value(VALUE), arguments.names(BY, files), arguments.isOn(ODD_EVEN), files);
    run.showProgress(files);
    StatsResult result = run.read(files, query.query(), new Stats(query)).result();
    HiddenTotals.refuse(files, query, result, run);
    run.endReading();
    if (result.leftOut() > 0) {
      boolean keeps = files.stream().anyMatch(file -> OnError.of(file.options()) == OnError.KEEP);
      String kind = keeps ? "empty, missing or bad value" : "empty or missing value";
      run.console().note("left out " + Texts.counted(result.leftOut(), kind));
    }
    List<String> lookalikes = result.lookalikes();
    if (!lookalikes.isEmpty()) {
      run.console()
          .note(
              "the groups "
                  + Texts.listed(lookalikes)
                  + " differ only in spaces; trim the keys if they are one");
    }
    if (top > 0) {
      result.keepTop(top);
    }
    Printer printer = run.output().printer(result.columns());
    printer.rows(result.size(), index -> cells(result, index), arguments.threads());
    printer.finish();
    return true;
  }

  private static List<@Nullable Object> cells(StatsResult result, int index) {
    List<@Nullable Object> cells = new ArrayList<>();
    for (String cell : result.row(index)) {
      cells.add(cell != null && result.isNumeric(cells.size()) ? new Numeral(cell) : cell);
    }
    return cells;
  }
}
