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
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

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
        : new Fields(groupNames(regex), null, advice);
  }

  @Override
  public final FieldDecoder decoder(List<String> fields) {
    String regex = options().text(Option.PATTERN);
    if (regex == null) {
      return (batch, columns) -> {};
    }
    SliceMatcher matcher = new SliceMatcher(regex);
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
            matcher.setGroup(fields.get(i), columns[i], row);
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

  /** Java 17 does not list named groups, so what looks like one is tried on an empty match. */
  private static List<String> groupNames(String regex) {
    Matcher emptyMatch = Pattern.compile("|" + regex).matcher("");
    Matcher candidates = Pattern.compile("\\(\\?<([a-zA-Z][a-zA-Z0-9]*)>").matcher(regex);
    List<String> names = new ArrayList<>();
    while (candidates.find()) {
      if (!names.contains(candidates.group(1)) && isGroup(emptyMatch, candidates.group(1))) {
        names.add(candidates.group(1));
      }
    }
    return names;
  }

  private static boolean isGroup(Matcher emptyMatch, String name) {
    try {
      return emptyMatch.matches() && emptyMatch.start(name) < 0;
    } catch (IllegalArgumentException e) {
      return false;
    }
  }
}
