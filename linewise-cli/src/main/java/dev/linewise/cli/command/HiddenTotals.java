package dev.linewise.cli.command;

import static java.util.Objects.requireNonNull;

import dev.linewise.DataException;
import dev.linewise.Option;
import dev.linewise.ReadOptions;
import dev.linewise.internal.column.FieldNames;
import dev.linewise.internal.column.OnError;
import dev.linewise.internal.op.Stats;
import dev.linewise.internal.op.stats.StatsQuery;
import dev.linewise.internal.op.stats.StatsResult;
import dev.linewise.internal.problem.OptionSyntax;
import dev.linewise.internal.problem.Texts;
import dev.linewise.internal.query.Binder;
import dev.linewise.internal.query.Field;
import dev.linewise.internal.query.FieldSource;
import dev.linewise.internal.query.GroupKey;
import dev.linewise.internal.query.filter.Filter;
import dev.linewise.internal.query.input.InputFile;
import java.util.List;

/** Refuses a sum that takes in a row of totals, wherever that stands and whatever it is called. */
final class HiddenTotals {
  private HiddenTotals() {}

  /** Only all the values of one table can show a total. */
  static void refuse(List<InputFile> files, StatsQuery query, StatsResult result, Run run) {
    Field.Ref value = query.value();
    if (value == null || files.size() != 1) {
      return;
    }
    InputFile file = files.get(0);
    if (!(Binder.find(file, value) instanceof FieldSource.Own field)
        || file.isFiltered()
        || !file.syntax().mayHoldTotals()) {
      return;
    }
    String total = result.likelyTotal();
    if (total == null) {
      return;
    }
    // Another row may have the same value, so the filter names the line where that can be found.
    String name = Filter.spelled(value instanceof Field.Named named ? named.name() : field.name());
    long line = file.isPipe() ? 0 : lastLine(file, name + " = " + total, run);
    String where = line == 0 ? name + " != " + total : FieldNames.LINE + " != " + line;
    throw new DataException(
        file.name(),
        line,
        total
            + " is the sum of all other values of "
            + Texts.quoted(field.name())
            + ", so its row may hold totals; give --where "
            + OptionSyntax.forShell(where)
            + " to leave it out, or set --totals=keep if it is data");
  }

  private static long lastLine(InputFile file, String where, Run run) {
    List<InputFile> filtered =
        List.of(
            file.with(
                ReadOptions.defaults().with(Option.WHERE, where).orElse(OnError.SKIP.asOptions())));
    StatsQuery lines = new StatsQuery(null, List.of(GroupKey.parse(FieldNames.LINE)));
    StatsResult found =
        run.engine().run(run.scan(filtered, lines.query()), new Stats(lines), bad -> {}).result();
    return Long.parseLong(requireNonNull(found.row(found.size() - 1)[0]));
  }
}
