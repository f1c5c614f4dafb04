package dev.linewise.internal.query.input;

import dev.linewise.Option;
import dev.linewise.ReadOptions;
import dev.linewise.UsageException;
import dev.linewise.internal.io.DataFile;
import dev.linewise.internal.io.archive.Archives;
import dev.linewise.internal.io.archive.Member;
import dev.linewise.internal.io.storage.Glob;
import dev.linewise.internal.io.storage.Storage;
import dev.linewise.internal.problem.OptionSyntax;
import dev.linewise.internal.problem.Texts;
import dev.linewise.internal.query.contract.ContractFile;
import dev.linewise.internal.query.filter.BareValues;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A job's options and named inputs, and the routing of its files to them. */
public final class Inputs {
  private static final String PREFIX = "input.";

  private static final class Named {
    final String name;
    final List<String> paths = new ArrayList<>();
    ReadOptions options = ReadOptions.defaults();
    @Nullable Pattern match;
    boolean takesArchivesWhole;

    /** With the job-wide options, and shared by all its files. */
    ReadOptions merged = options;

    @Nullable ContractFile contract;

    Named(String name) {
      this.name = name;
    }
  }

  private final Map<String, Named> named = new LinkedHashMap<>();
  private final OptionSyntax optionSyntax;
  private ReadOptions options = ReadOptions.defaults();
  private @Nullable ContractFile contract;

  public Inputs(OptionSyntax optionSyntax) {
    this.optionSyntax = optionSyntax;
  }

  /** The result of {@link #set} for each entry, in the map's order. */
  public static Inputs of(Map<String, String> settings, OptionSyntax optionSyntax) {
    Inputs inputs = new Inputs(optionSyntax);
    for (Map.Entry<String, String> setting : settings.entrySet()) {
      inputs.set(setting.getKey(), setting.getValue());
    }
    return inputs;
  }

  /**
   * Sets a job-wide option such as {@code tag}, or one of a named input: {@code input.web.tag},
   * {@code input.web.field.city}, {@code input.web.match}, or {@code input.web.path}, which is a
   * list with commas between.
   */
  public void set(String key, String value) {
    if (!key.startsWith(PREFIX)) {
      if (key.equals("match")) {
        throw new UsageException("match belongs to a named input; set it for one, by its name");
      }
      options = with(options, key, value);
      return;
    }
    int dot = key.indexOf('.', PREFIX.length());
    if (dot <= PREFIX.length()) {
      throw new UsageException(Texts.quoted(key) + " names no option; write input.NAME.OPTION");
    }
    Named input = input(key.substring(PREFIX.length(), dot));
    String option = key.substring(dot + 1);
    switch (option) {
      case "path" -> input.paths.addAll(Glob.splitList(value));
      case "match" -> input.match = matcher(value);
      default -> input.options = with(input.options, option, value);
    }
  }

  /** Gives a named input one more path, commas and all. */
  public void addPath(String input, String path) {
    input(input).paths.add(path);
  }

  /** Gives an input that another program reads its archives as files, and not their members. */
  public void keepArchivesWhole(String input) {
    Named found = named.get(input);
    if (found != null) {
      found.takesArchivesWhole = true;
    }
  }

  /** The job-wide options. */
  public ReadOptions options() {
    return options;
  }

  /** Whether some named input has a path of its own. */
  public boolean hasPaths() {
    return !paths().isEmpty();
  }

  /** The paths of the named inputs. */
  public List<String> paths() {
    List<String> paths = new ArrayList<>();
    for (Named input : named.values()) {
      paths.addAll(input.paths);
    }
    return paths;
  }

  /** Lists the job's paths and those of its named inputs, and routes what is found. */
  public List<InputFile> resolve(List<String> paths, Storage storage) {
    return checked(resolve(paths, storage, file -> true));
  }

  /**
   * As {@link #resolve(List, Storage)}, of only some stored files, in which an option may have no
   * use.
   */
  public List<InputFile> resolve(List<String> paths, Storage storage, Predicate<DataFile> wanted) {
    Function<String, List<DataFile>> lister =
        path -> {
          List<DataFile> listed = new ArrayList<>();
          for (DataFile file : Archives.list(path, storage)) {
            if (wanted.test(Member.outer(file))) {
              listed.add(file);
            }
          }
          return listed;
        };
    List<DataFile> files = new ArrayList<>();
    for (String path : paths) {
      files.addAll(lister.apply(path));
    }
    return assign(files, lister, storage);
  }

  private List<InputFile> checked(List<InputFile> files) {
    refuseIdleOptions(files);
    checkFilters(files);
    return files;
  }

  /** An option that no file's format follows would otherwise be passed over without a word. */
  private void refuseIdleOptions(List<InputFile> files) {
    Formats.refuseIdle(options, files);
    for (Named input : named.values()) {
      Formats.refuseIdle(
          input.options, files.stream().filter(file -> input.name.equals(file.input())).toList());
    }
  }

  /** Tasks would find the same mistake, but only once a job has started. */
  private static void checkFilters(List<InputFile> files) {
    Set<@Nullable String> checked = new HashSet<>();
    for (InputFile file : files) {
      if (file.options().isSet(Option.WHERE) && checked.add(file.input())) {
        BareValues.check(file.options());
      }
    }
  }

  /**
   * The job's files, each with the input that claims it, and then the files at each input's own
   * paths. An input reads a file once, however often it is named, and a file that some input reads
   * is not read again as unclaimed. An archive stands for its members, and the input that claims it
   * gets those that no other does.
   */
  public List<InputFile> route(
      List<DataFile> jobFiles, Function<String, List<DataFile>> lister, Storage storage) {
    return checked(assign(jobFiles, lister, storage));
  }

  private List<InputFile> assign(
      List<DataFile> jobFiles, Function<String, List<DataFile>> lister, Storage storage) {
    contract = contractOf(options, storage);
    Set<String> claimed = new HashSet<>();
    Set<String> routed = new HashSet<>();
    List<InputFile> ownFiles = new ArrayList<>();
    for (Named input : named.values()) {
      if (input.paths.isEmpty() && input.match == null) {
        throw new UsageException(
            "input " + Texts.quoted(input.name) + " has no files; give it a path or a match");
      }
      input.merged = input.options.orElse(options);
      input.contract =
          input.options.isSet(Option.CONTRACT) ? contractOf(input.merged, storage) : contract;
      for (String path : input.paths) {
        for (DataFile listed : lister.apply(path)) {
          claimed.add(listed.realLocation());
          for (DataFile file : contents(listed, input, storage)) {
            claimed.add(file.realLocation());
            add(file, input, storage, routed, ownFiles);
          }
        }
      }
    }
    List<InputFile> files = new ArrayList<>();
    for (DataFile listed : jobFiles) {
      Named outer = claimant(listed, null);
      if (outer == null && claimed.contains(listed.realLocation())) {
        continue;
      }
      for (DataFile file : contents(listed, outer, storage)) {
        Named input = file instanceof Member ? claimant(file, outer) : outer;
        if (input != null || !claimed.contains(file.realLocation())) {
          add(file, input, storage, routed, files);
        }
      }
    }
    files.addAll(ownFiles);
    return files;
  }

  private static @Nullable ContractFile contractOf(ReadOptions set, Storage storage) {
    String given = set.text(Option.CONTRACT);
    return given == null ? null : new ContractFile(given, storage);
  }

  private static List<DataFile> contents(DataFile file, @Nullable Named input, Storage storage) {
    return input != null && input.takesArchivesWhole
        ? List.of(file)
        : Archives.contents(file, storage);
  }

  private void add(
      DataFile file,
      @Nullable Named input,
      Storage storage,
      Set<String> routed,
      List<InputFile> files) {
    if (routed.add(input == null ? file.realLocation() : input.name + "\0" + file.realLocation())) {
      ReadOptions set = input == null ? options : input.merged;
      ContractFile named = input == null ? contract : input.contract;
      ReadOptions own = named == null ? set : named.optionsFor(file, set);
      if (own != null) {
        files.add(
            new InputFile(file, storage, input == null ? null : input.name, own, optionSyntax));
      }
    }
  }

  private @Nullable Named claimant(DataFile file, @Nullable Named otherwise) {
    Named claimant = null;
    for (Named input : named.values()) {
      Pattern match = input.match;
      if (match != null
          && (match.matcher(file.name()).find() || match.matcher(file.location()).find())) {
        if (claimant != null) {
          throw new UsageException(
              file.name()
                  + ": both "
                  + Texts.listed(List.of(claimant.name, input.name))
                  + " match this file; narrow one input's match");
        }
        claimant = input;
      }
    }
    return claimant != null ? claimant : otherwise;
  }

  /** A glob fits the end of a path. If its last name is plain, that may also be a folder. */
  private static Pattern matcher(String glob) {
    String trimmed = glob.endsWith("/") ? glob + "**" : glob;
    boolean plainName = Glob.firstWildcard(trimmed.substring(trimmed.lastIndexOf('/') + 1)) < 0;
    return Glob.compile("(?:^|/)", trimmed, plainName ? "(?:/|\\z)" : "\\z");
  }

  private Named input(String name) {
    if (name.isEmpty() || name.contains(".")) {
      throw new UsageException(
          Texts.quoted(name) + " cannot name an input; give a name without dots");
    }
    return named.computeIfAbsent(name, Named::new);
  }

  private static ReadOptions with(ReadOptions options, String key, String value) {
    return options.with(key, key.equals(Option.FORMAT.key()) ? Formats.named(value).name() : value);
  }
}
