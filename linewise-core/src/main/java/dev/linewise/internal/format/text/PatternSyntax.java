package dev.linewise.internal.format.text;

import dev.linewise.Option;
import dev.linewise.ReadOptions;
import dev.linewise.internal.column.Batch;
import dev.linewise.internal.column.Column;
import dev.linewise.internal.column.FieldNames;
import dev.linewise.internal.format.FieldDecoder;
import dev.linewise.internal.format.Fields;
import dev.linewise.internal.format.LineRules;
import dev.linewise.internal.format.Syntax;
import dev.linewise.internal.problem.Problem;
import java.util.Arrays;
import java.util.List;

/** The syntax of plain text, whose fields are the named groups of {@code pattern}. */
public abstract class PatternSyntax extends Syntax {
  private static final Problem NO_MATCH =
      Problem.malformed(
          "pattern is not found in this record", "change {pattern}, or set {on-error=skip}");

  protected PatternSyntax(ReadOptions options, Fields fields) {
    super(options, LineRules.of(options, false), fields);
  }

  /** The fields of a file that is read as {@code format}. */
  public static Fields fields(String format, ReadOptions options) {
    String regex = options.text(Option.PATTERN);
    String advice =
        "the file is read as " + format + ", so name a group of {pattern}, or set {format}";
    return regex == null
        ? new Fields(List.of(), FieldNames.TEXT, advice)
        : new Fields(GroupNames.in(regex), null, advice);
  }

  @Override
  public final FieldDecoder decoder(List<String> fields) {
    String regex = options().text(Option.PATTERN);
    if (regex == null) {
      return (batch, columns) -> {};
    }
    SliceMatcher matcher = new SliceMatcher(regex);
    String[] groups = fields.stream().map(GroupNames::javaName).toArray(String[]::new);
    return (batch, columns) -> {
      boolean all = batch.showsContext;
      for (int i = 0; batch.nextUnselected(0) < batch.size() && i < columns.length; i++) {
        Arrays.fill(columns[i].starts, 0, batch.size(), Column.MISSING);
        Arrays.fill(columns[i].ends, 0, batch.size(), Column.MISSING);
      }
      for (int row = 0; row < batch.size(); row++) {
        if ((all || batch.isSelected(row))
            && !batch.isRejected(row)
            && matches(matcher, batch, row)) {
          for (int i = 0; i < columns.length; i++) {
            matcher.setGroup(groups[i], columns[i], row);
          }
        }
      }
    };
  }

  private static boolean matches(SliceMatcher matcher, Batch batch, int row) {
    try {
      if (matcher.find(batch.bytes(), batch.start(row), batch.end(row))) {
        return true;
      }
      if (batch.isSelected(row)) {
        batch.reject(row, NO_MATCH);
      }
    } catch (StackOverflowError e) {
      batch.fail(row, SliceMatcher.overflow(Option.PATTERN));
    }
    return false;
  }
}
