package dev.linewise.internal.query.input;

import dev.linewise.Option;
import dev.linewise.ReadOptions;
import dev.linewise.UsageException;
import dev.linewise.internal.format.Format;
import dev.linewise.internal.format.csv.CsvFormat;
import dev.linewise.internal.format.json.JsonFormat;
import dev.linewise.internal.format.json.JsonLinesFormat;
import dev.linewise.internal.format.text.FixedWidthFormat;
import dev.linewise.internal.format.text.KvFormat;
import dev.linewise.internal.format.text.LinesFormat;
import dev.linewise.internal.format.text.MultilineFormat;
import dev.linewise.internal.format.xml.PseudoXmlFormat;
import dev.linewise.internal.format.xml.XmlFormat;
import dev.linewise.internal.problem.Texts;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Every format. The first serves files whose suffix names none. */
public final class Formats {
  private static final List<Format> ALL =
      List.of(
          new LinesFormat(),
          new KvFormat(),
          new CsvFormat(false),
          new CsvFormat(true),
          new JsonLinesFormat(),
          new JsonFormat(),
          new XmlFormat(),
          new PseudoXmlFormat(),
          new MultilineFormat(),
          new FixedWidthFormat());

  private static final Map<String, Format> BY_SUFFIX = new HashMap<>();

  static {
    for (Format format : ALL) {
      for (String suffix : format.suffixes()) {
        BY_SUFFIX.put(suffix, format);
      }
    }
  }

  private Formats() {}

  public static List<String> names() {
    return ALL.stream().map(Format::name).toList();
  }

  /** The format that the options name or, failing that, the file's suffix. */
  static Format choose(ReadOptions options, String fileName, boolean compressed) {
    String name = options.text(Option.FORMAT);
    if (name != null) {
      return named(name);
    }
    int end = compressed ? Math.max(0, fileName.lastIndexOf('.')) : fileName.length();
    String suffix = fileName.substring(Math.max(0, fileName.lastIndexOf('.', end - 1)), end);
    Format bySuffix = BY_SUFFIX.get(suffix.toLowerCase(Locale.ROOT));
    if (bySuffix != null) {
      return bySuffix;
    }
    for (Format format : ALL) {
      if (format.isImpliedBy(options)) {
        return format;
      }
    }
    return ALL.get(0);
  }

  /** Throws for an option that is set, but that the format of none of these files follows. */
  static void refuseIdle(ReadOptions set, List<InputFile> files) {
    for (Option option : Option.values()) {
      List<String> formats = set.isSet(option) ? following(option) : List.of();
      boolean idle = !formats.isEmpty() && !files.isEmpty();
      for (int i = 0; idle && i < files.size(); i++) {
        idle = !formats.contains(files.get(i).format().name());
      }
      if (idle) {
        InputFile file = files.get(0);
        throw new UsageException(
            file.name()
                + ": "
                + option.key()
                + " is set, but the file is read as "
                + file.format().name()
                + "; set format to "
                + String.join(" or ", formats)
                + ", or leave "
                + option.key()
                + " out");
      }
    }
  }

  /** The formats that follow an option; none if it is not a matter of the format. */
  private static List<String> following(Option option) {
    List<String> names = new ArrayList<>();
    for (Format format : ALL) {
      if (format.options().contains(option)) {
        names.add(format.name());
      }
    }
    return names;
  }

  static Format named(String name) {
    for (Format format : ALL) {
      if (format.name().equalsIgnoreCase(name)) {
        return format;
      }
    }
    throw new UsageException(
        "unknown format "
            + Texts.quoted(name)
            + "; "
            + Texts.didYouMean(name, names())
            + "The formats are "
            + String.join(", ", names()));
  }
}
