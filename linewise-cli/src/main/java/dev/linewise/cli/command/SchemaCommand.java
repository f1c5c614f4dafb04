package dev.linewise.cli.command;

import dev.linewise.Option;
import dev.linewise.ReadOptions;
import dev.linewise.UsageException;
import dev.linewise.cli.print.Printer;
import dev.linewise.internal.column.FieldNames;
import dev.linewise.internal.column.inference.Evidence;
import dev.linewise.internal.column.inference.TypeResolver;
import dev.linewise.internal.column.value.Typing;
import dev.linewise.internal.exec.RowNumbers;
import dev.linewise.internal.exec.Scan;
import dev.linewise.internal.exec.plan.Parallel;
import dev.linewise.internal.exec.plan.SplitDetail;
import dev.linewise.internal.exec.split.Split;
import dev.linewise.internal.op.Inference;
import dev.linewise.internal.problem.Texts;
import dev.linewise.internal.query.Query;
import dev.linewise.internal.query.input.FileLayout;
import dev.linewise.internal.query.input.InputFile;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** {@code linewise schema}. */
final class SchemaCommand implements Command {
  private static final long DEFAULT_SAMPLE = 10_000;

  private static final Flag SAMPLE =
      new Flag(
          "--sample",
          Flag.Kind.VALUE,
          "N|all",
          "How many records of each file the types are inferred from. Default: " + DEFAULT_SAMPLE);

  private static final int LONGEST_EXAMPLE = 60;

  @Override
  public String name() {
    return "schema";
  }

  @Override
  public String summary() {
    return "Shows how files will be read, and their fields with a type and an example each.";
  }

  @Override
  public List<String> examples() {
    return List.of("linewise schema sales.csv", "linewise schema --sample all --tag order web/");
  }

  @Override
  public List<Flag> flags() {
    return List.of(SAMPLE);
  }

  /** Files that are read alike, and what their records have shown. */
  private record Group(List<InputFile> files, Evidence evidence) {}

  @Override
  public boolean run(Arguments arguments, Run run) {
    long sample = sample(arguments);
    if ("mapreduce".equals(arguments.choice(Arguments.ENGINE))) {
      throw new UsageException("schema reads in this process; leave out --engine");
    }
    run.output().refuseText();
    if (arguments.inputs().options().isSet(Option.REJECTS)) {
      throw new UsageException("schema lists no rejects; give --rejects to check");
    }
    // It is the first command run on a strange file, so a bad record does not end it.
    run.skipBadRecords();
    List<InputFile> files = run.open();
    run.showProgress(files);
    if (RowNumbers.areRead(files, Query.counting())) {
      RowNumbers.assign(files, run.engine().planner());
    }
    boolean piped = files.stream().anyMatch(InputFile::isPipe);
    boolean whole = sample < Long.MAX_VALUE || piped;
    List<Split> splits =
        whole
            ? files.stream().map(Split::whole).toList()
            : run.engine().planner().splits(files, file -> SplitDetail.RECORDS);
    Inference inference = new Inference(Typing.EXACT, 1, sample, "");
    List<Evidence> found =
        Parallel.mapFiles(splits, Split::file, arguments.threads(), inference::read);
    if (found.stream().allMatch(evidence -> evidence.records() == 0) && !piped) {
      new Scan(files, Query.of(List.of()), arguments.threads()).checkNames();
    }
    run.endReading();

    Map<Map<String, String>, Group> groups = new LinkedHashMap<>();
    Map<InputFile, Long> records = new HashMap<>();
    boolean sampled = false;
    for (int i = 0; i < splits.size(); i++) {
      InputFile file = splits.get(i).file();
      Group group =
          groups.computeIfAbsent(
              reading(file), key -> new Group(new ArrayList<>(), new Evidence()));
      if (splits.get(i).from() == 0) {
        group.files.add(file);
      }
      records.merge(file, found.get(i).records(), Long::sum);
      sampled |= found.get(i).records() == sample;
      group.evidence.merge(found.get(i));
    }
    print(groups, run);
    for (Group group : groups.values()) {
      if (group.evidence.firstBadRecord() != null) {
        run.console().error(group.evidence.firstBadRecord());
      }
    }
    RecordsNote.print(
        files.stream().filter(file -> sample > 1 && records.getOrDefault(file, 0L) == 1), run);
    if (sampled) {
      run.console()
          .note(
              "the fields are those of the first "
                  + Texts.counted(sample, "record")
                  + " of each file; --sample all reads every one");
    }
    return true;
  }

  /** A table has each group's reading above it. Other outputs hold only rows, so it is a note. */
  private static void print(Map<Map<String, String>, Group> groups, Run run) {
    boolean table = run.output().encoding() == null;
    boolean named = !table && groups.size() > 1;
    List<String> names = List.of(FieldNames.FILE, "field", "type", "example");
    Printer printer = null;
    for (Map.Entry<Map<String, String>, Group> entry : groups.entrySet()) {
      Group group = entry.getValue();
      List<String> heading = heading(group, entry.getKey());
      if (table && printer != null) {
        printer.finish();
        run.console().print("\n");
      }
      if (table) {
        run.console().print(String.join("\n  ", heading) + "\n\n");
      } else {
        run.console().error(String.join("; ", heading));
      }
      printer =
          table || printer == null
              ? run.output().printer(names.subList(named ? 0 : 1, 4))
              : printer;
      for (TypeResolver.Leaf leaf : new TypeResolver(Typing.EXACT).leavesOf(group.evidence)) {
        List<@Nullable Object> cells =
            Arrays.asList(
                group.files.get(0).name(),
                leaf.path(),
                leaf.type().toString(),
                brief(leaf.example()));
        printer.row(cells.subList(named ? 0 : 1, 4));
        if (leaf.remark() != null) {
          run.console().note("in " + Texts.quoted(leaf.path()) + ", " + leaf.remark());
        }
      }
    }
    if (printer != null) {
      printer.finish();
    }
  }

  private static List<String> heading(Group group, Map<String, String> reading) {
    int more = group.files.size() - 1;
    List<String> lines = new ArrayList<>();
    lines.add(
        group.files.get(0).name() + (more > 0 ? " and " + Texts.counted(more, "more file") : ""));
    reading.forEach((topic, value) -> lines.add(topic + ": " + value));
    if (group.evidence.badRecords() > 0) {
      lines.add("bad records: " + group.evidence.badRecords());
    }
    return lines.stream().map(Texts::printable).toList();
  }

  /** How a file is read: each topic, and what was settled. */
  private static Map<String, String> reading(InputFile file) {
    FileLayout layout = file.layout();
    Map<String, String> facts = new LinkedHashMap<>();
    if (file.input() != null) {
      facts.put("input", file.input());
    }
    facts.put("format", file.format().name());
    facts.put("compression", compression(file));
    boolean raw = file.options().hasRawCharset();
    facts.put("charset", raw ? ReadOptions.RAW_CHARSET : layout.charset().name());
    file.syntax().describe().forEach((topic, value) -> facts.put(topic, shown(topic, value)));
    facts.put("splits", layout.splits() ? "yes" : "no");
    return facts;
  }

  /** A codec without a signature, such as Hadoop's snappy, is known only by the file's suffix. */
  private static String compression(InputFile file) {
    FileLayout layout = file.layout();
    if (layout.codec() == null) {
      return "none";
    }
    String name = layout.compression().isEmpty() ? file.name() : layout.compression();
    return name.substring(name.lastIndexOf('.') + 1).toLowerCase(Locale.ROOT);
  }

  private static String shown(String topic, String value) {
    boolean mark = topic.equals(Option.DELIMITER.key()) && !Character.isLetter(value.charAt(0));
    return value.equals("\t") ? "tab" : mark ? Texts.quoted(value) : value;
  }

  private static @Nullable String brief(@Nullable String example) {
    return example == null || example.codePointCount(0, example.length()) <= LONGEST_EXAMPLE
        ? example
        : example.substring(0, example.offsetByCodePoints(0, LONGEST_EXAMPLE)) + "...";
  }

  private static long sample(Arguments arguments) {
    String value = arguments.value(SAMPLE);
    if (value == null || value.equalsIgnoreCase("all")) {
      return value == null ? DEFAULT_SAMPLE : Long.MAX_VALUE;
    }
    if (!value.matches("[1-9]\\d{0,17}")) {
      throw Arguments.refusal(SAMPLE, value, "a whole number from 1, or all");
    }
    return Long.parseLong(value);
  }
}
