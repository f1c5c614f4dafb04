package dev.linewise.internal.query;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.linewise.BadRecord;
import dev.linewise.Option;
import dev.linewise.internal.bytes.Wire;
import dev.linewise.internal.column.Batch;
import dev.linewise.internal.column.ScanPosition;
import dev.linewise.internal.format.Fields;
import dev.linewise.internal.problem.Advice;
import dev.linewise.internal.problem.Faults;
import dev.linewise.internal.problem.Problem;
import dev.linewise.internal.problem.Texts;
import dev.linewise.internal.query.input.InputFile;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.IntStream;

/**
 * Catches a mistyped field or tag where there is no header to check it against: at the end, each
 * input with records must have had each field, and each with data must have had its tag.
 */
public final class UnseenFieldCheck {
  /** What a name is the name of. */
  private enum Role {
    EXPLODED_PATH,
    TAG,
    FIELD
  }

  /** Something that one input must have. */
  private record Wanted(Role role, String name, String input) implements Comparable<Wanted> {
    Wanted(Role role, String name, InputFile file) {
      this(role, name, requireNonNullElse(file.input(), ""));
    }

    @Override
    public int compareTo(Wanted other) {
      int order = role.compareTo(other.role);
      order = order != 0 ? order : name.compareTo(other.name);
      return order != 0 ? order : input.compareTo(other.input);
    }

    Wire.Writer write(Wire.Writer out) {
      return out.text(role.name()).text(name).text(input);
    }

    static Wanted read(Wire.Reader in) {
      return new Wanted(Role.valueOf(in.text()), in.text(), in.text());
    }
  }

  /** What to report if something is never seen, and whether that names what was likely meant. */
  private record Doubt(BadRecord fault, boolean suggests) {}

  /** Looks at the batches of one binding, until they have shown all that is wanted of them. */
  final class Watch {
    private final List<Wanted> awaited;
    private boolean searched;

    private Watch(List<Wanted> awaited) {
      this.awaited = awaited;
    }

    void note(InputFile file, BoundQuery bound, Batch batch) {
      if (awaited.isEmpty()) {
        return;
      }
      boolean anyGood = IntStream.range(0, batch.size()).anyMatch(row -> !batch.isRejected(row));
      for (Iterator<Wanted> all = awaited.iterator(); all.hasNext(); ) {
        Wanted wanted = all.next();
        boolean exploded = wanted.role == Role.EXPLODED_PATH;
        if (exploded
            ? bound.decoder().metExploded()
            : bound.hasMet(file, new Field.Named(wanted.name))) {
          seen.add(wanted);
          all.remove();
        } else if (anyGood) {
          String path = exploded ? wanted.name : file.options().sourceOf(wanted.name);
          // Looking for what was meant parses the batch again, so it is done once.
          String meant = searched ? null : bound.decoder().suggest(batch, path);
          doubt(
              file,
              wanted,
              exploded ? Texts.quoted(path) + " to explode" : "the field " + Texts.quoted(path),
              meant == null
                  ? Advice.of("check its name or path")
                  : Advice.of("did you mean %s?", Texts.quoted(meant)),
              meant != null);
        }
      }
      searched |= anyGood;
    }
  }

  private final Map<Wanted, Doubt> doubts = new TreeMap<>();
  private final Set<Wanted> seen = new TreeSet<>();

  Watch watch(InputFile file, Query query) {
    List<Wanted> wanted = wantedIn(file, query);
    if (!file.fields().arePerRecord()) {
      // Binding has found them in the header, which also vouches for the input's other files.
      seen.addAll(wanted);
      wanted.clear();
    }
    return new Watch(wanted);
  }

  /** Notes whether the file has had a record, up to this position. */
  public void passed(InputFile file, ScanPosition end) {
    if (end.records() > 0) {
      sawRecord(file);
    } else if (hasTags(file) && end.offset() > file.layout().start().offset()) {
      doubt(
          file,
          new Wanted(Role.TAG, "", file),
          "the tag " + Texts.listed(file.options().list(Option.TAG)),
          Advice.of("check {tag}, with its letter case and prefix"),
          false);
    }
  }

  /** Whether reading this file could show a name of the query that has not been seen. */
  public boolean awaits(InputFile file, Query query) {
    Fields byOptions = file.format().fields(file.options());
    return byOptions != null
        && byOptions.arePerRecord()
        && (!seen.containsAll(wantedIn(file, query))
            || (hasTags(file) && !seen.contains(new Wanted(Role.TAG, "", file))));
  }

  /** Notes that the file has a record, and so its tag. */
  public void sawRecord(InputFile file) {
    if (hasTags(file)) {
      seen.add(new Wanted(Role.TAG, "", file));
    }
  }

  public void merge(UnseenFieldCheck other) {
    seen.addAll(other.seen);
    for (Map.Entry<Wanted, Doubt> doubt : other.doubts.entrySet()) {
      keepFirst(doubt.getKey(), doubt.getValue());
    }
  }

  /** Merges what {@link #toBytes} gave. */
  public void merge(byte[] partial) {
    Wire.Reader in = new Wire.Reader(partial);
    for (int left = in.count(); left > 0; left--) {
      seen.add(Wanted.read(in));
    }
    for (int left = in.count(); left > 0; left--) {
      keepFirst(Wanted.read(in), new Doubt(Faults.read(in), in.flag()));
    }
  }

  public byte[] toBytes() {
    Wire.Writer out = new Wire.Writer().number(seen.size());
    seen.forEach(wanted -> wanted.write(out));
    out.number(doubts.size());
    doubts.forEach(
        (wanted, doubt) -> Faults.write(doubt.fault, wanted.write(out)).flag(doubt.suggests));
    return out.toBytes();
  }

  /** Whether {@link #check} would throw. */
  public boolean hasDoubts() {
    return !seen.containsAll(doubts.keySet());
  }

  /** Throws for a field or tag that was never seen. Call it once all lines are read and merged. */
  public void check() {
    for (Map.Entry<Wanted, Doubt> doubt : doubts.entrySet()) {
      if (!seen.contains(doubt.getKey())) {
        throw doubt.getValue().fault.toException();
      }
    }
  }

  /** The fields and paths that some record of the file's input must have. */
  private static List<Wanted> wantedIn(InputFile file, Query query) {
    List<Wanted> wanted = new ArrayList<>();
    for (Field.Ref ref : query.expectedIn(file)) {
      if (ref instanceof Field.Named named) {
        wanted.add(new Wanted(Role.FIELD, named.name(), file));
      }
    }
    if (file.uses(Option.EXPLODE)) {
      wanted.add(
          new Wanted(
              Role.EXPLODED_PATH, requireNonNull(file.options().text(Option.EXPLODE)), file));
    }
    return wanted;
  }

  private static boolean hasTags(InputFile file) {
    return file.format().options().contains(Option.TAG);
  }

  private void doubt(InputFile file, Wanted wanted, String lack, Advice advice, boolean suggests) {
    String where = wanted.input.isEmpty() ? "" : " of input " + Texts.quoted(wanted.input);
    Problem problem = Problem.malformed("no record" + where + " has " + lack, advice);
    keepFirst(wanted, new Doubt(problem.at(file.name(), 0, "", file.optionSyntax()), suggests));
  }

  /** The file that is named must not depend on which thread was first. */
  private void keepFirst(Wanted wanted, Doubt doubt) {
    Doubt known = doubts.get(wanted);
    int order = known == null ? -1 : doubt.fault.file().compareTo(known.fault.file());
    if (order < 0 || (order == 0 && doubt.suggests && !requireNonNull(known).suggests)) {
      doubts.put(wanted, doubt);
    }
  }
}
