package dev.linewise.cli.command;

import static java.util.Objects.requireNonNull;

import dev.linewise.BadRecord;
import dev.linewise.Option;
import dev.linewise.ReadOptions;
import dev.linewise.UsageException;
import dev.linewise.cli.print.Printer;
import dev.linewise.internal.column.FieldNames;
import dev.linewise.internal.column.inference.Evidence;
import dev.linewise.internal.column.inference.InferenceRules;
import dev.linewise.internal.column.inference.TypeResolver;
import dev.linewise.internal.exec.Scan;
import dev.linewise.internal.exec.plan.Parallel;
import dev.linewise.internal.exec.split.Split;
import dev.linewise.internal.op.Inference;
import dev.linewise.internal.problem.OptionSyntax;
import dev.linewise.internal.problem.Texts;
import dev.linewise.internal.query.input.FileLayout;
import dev.linewise.internal.query.input.InputFile;
import dev.linewise.internal.query.input.RestartableFile;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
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
    return List.of(
        "linewise schema sales.csv",
        "linewise schema --sample all --tag order web/",
        "linewise schema --output contract delivery/ > orders.json");
  }

  @Override
  public List<Flag> flags() {
    return List.of(SAMPLE);
  }

  /** Files that are read alike, and what their records have shown. */
  private static final class Group {
    final List<InputFile> files = new ArrayList<>();
    final Evidence evidence = new Evidence(InferenceRules.Own.TYPES);
    long badRecords;
    @Nullable BadRecord firstBad;
  }

  @Override
  public boolean run(Arguments arguments, Run run) {
    if (run.output().isContract()) {
      if (arguments.value(SAMPLE) != null && sample(arguments) < Long.MAX_VALUE) {
        throw new UsageException("a contract is drafted from all records; leave out --sample");
      }
      ContractDraft.print(arguments, run);
      return true;
    }
    long sample = sample(arguments);
    if (sample < Long.MAX_VALUE) {
      run.requireLocal("read a sample; give --sample all, or leave out --engine");
    }
    run.output().refuseText();
    if (arguments.inputs().options().isSet(Option.REJECTS)) {
      throw new UsageException("schema lists no rejects; give --rejects to check");
    }
    // It is the first command run on a strange file, so a bad record does not end it.
    run.skipBadRecords();
    List<InputFile> files = run.open();
    run.showProgress(files);
    Inference inference = new Inference(InferenceRules.Own.TYPES, 1, sample);
    Map<String, BadRecord> firstBad = new ConcurrentHashMap<>();
    Map<InputFile, Inference.OfFile> found =
        read(
                inference,
                run.scan(files, inference.query()),
                bad -> firstBad.putIfAbsent(bad.file(), bad),
                arguments,
                run)
            .of(files);
    run.endReading();
    Map<Map<String, String>, Group> groups = new LinkedHashMap<>();
    found.forEach(
        (file, ofFile) -> {
          Group group = groups.computeIfAbsent(reading(file), key -> new Group());
          group.files.add(file);
          group.evidence.merge(ofFile.evidence());
          group.badRecords += ofFile.badRecords();
          group.firstBad =
              group.firstBad != null || ofFile.badRecords() == 0
                  ? group.firstBad
                  : firstBad.get(file.name());
        });
    print(groups, run);
    for (Group group : groups.values()) {
      if (group.firstBad != null) {
        run.console().error(group.firstBad.toException().getMessage());
      }
    }
    RecordsNote.print(
        files.stream().filter(file -> sample > 1 && requireNonNull(found.get(file)).records() == 1),
        run);
    if (found.values().stream().anyMatch(ofFile -> ofFile.records() == sample)) {
      run.console()
          .note(
              "the fields are those of the first "
                  + Texts.counted(sample, "record")
                  + " of each file; --sample all reads every one");
    }
    return true;
  }

  /** A sample is the top of each file, which one thread reads. */
  private static Inference.Found read(
      Inference inference, Scan scan, Consumer<BadRecord> skipped, Arguments arguments, Run run) {
    if (inference.mostRecords() == Long.MAX_VALUE) {
      return run.engine().run(scan, inference, skipped);
    }
    Inference.Found all = inference.parts(null).get();
    Parallel.mapFiles(
            scan.files(),
            arguments.threads(),
            file -> inference.read(Split.whole(file), scan.query(), skipped))
        .forEach(part -> inference.merge(all, part));
    if (all.isEmpty()) {
      scan.checkNames();
    }
    return all;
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
      for (TypeResolver.Leaf leaf : new TypeResolver().leavesOf(group.evidence)) {
        List<@Nullable Object> cells =
            Arrays.asList(
                group.files.get(0).name(),
                leaf.path(),
                leaf.type().toString(),
                brief(leaf.example()));
        printer.row(cells.subList(named ? 0 : 1, 4));
        if (leaf.remark() != null) {
          run.console().note(leaf.remark().worded(OptionSyntax.FLAG));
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
    if (group.badRecords > 0) {
      lines.add("bad records: " + group.badRecords);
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
    RestartableFile restartable = file.restartable();
    facts.put(
        "splits",
        layout.splits()
            ? "yes"
            : restartable != null && restartable.mayRestart(Long.MAX_VALUE)
                ? "once indexed"
                : "no");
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
