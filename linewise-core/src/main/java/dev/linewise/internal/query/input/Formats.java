package dev.linewise.internal.query.input;

import dev.linewise.Option;
import dev.linewise.ReadOptions;
import dev.linewise.UsageException;
import dev.linewise.internal.format.Format;
import dev.linewise.internal.format.csv.CsvFormat;
import dev.linewise.internal.format.json.JsonFormat;
import dev.linewise.internal.format.json.JsonLinesFormat;
import dev.linewise.internal.format.log.AccessLogFormat;
import dev.linewise.internal.format.log.SyslogFormat;
import dev.linewise.internal.format.text.FixedWidthFormat;
import dev.linewise.internal.format.text.KvFormat;
import dev.linewise.internal.format.text.LinesFormat;
import dev.linewise.internal.format.text.MultilineFormat;
import dev.linewise.internal.format.xml.PseudoXmlFormat;
import dev.linewise.internal.format.xml.XmlFormat;
import dev.linewise.internal.problem.Problem;
import dev.linewise.internal.problem.Texts;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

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
          new FixedWidthFormat(),
          new AccessLogFormat(),
          new SyslogFormat());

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
    Format bySuffix = bySuffix(fileName, end);
    if (bySuffix != null) {
      return bySuffix;
    }
    Format rotated = bySuffix(fileName, rotationStart(fileName, end));
    if (rotated != null && followsAll(rotated, options)) {
      return rotated;
    }
    for (Format format : ALL) {
      if (format.isImpliedBy(options)) {
        return format;
      }
    }
    return ALL.get(0);
  }

  /** The format whose suffix ends at this place in a name. */
  private static @Nullable Format bySuffix(String fileName, int end) {
    String suffix = fileName.substring(Math.max(0, fileName.lastIndexOf('.', end - 1)), end);
    return BY_SUFFIX.get(suffix.toLowerCase(Locale.ROOT));
  }

  /**
   * Where the number or date starts that rotation has added, as in {@code app.jsonl.1} or {@code
   * app.jsonl-20270131}.
   */
  private static int rotationStart(String fileName, int end) {
    int start = end;
    while (start > 0 && "0123456789.-_".indexOf(fileName.charAt(start - 1)) >= 0) {
      start--;
    }
    return end - start > 1 && !Character.isDigit(fileName.charAt(start)) ? start : end;
  }

  private static boolean followsAll(Format format, ReadOptions set) {
    for (Option option : Option.values()) {
      if (set.isSet(option) && !format.options().contains(option) && !following(option).isEmpty()) {
        return false;
      }
    }
    return true;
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
        Problem problem =
            Problem.malformed(
                option.key() + " is set, but the file is read as " + file.format().name(),
                "set {format} to %s, or leave {" + option.key() + "} out",
                String.join(" or ", formats));
        throw new UsageException(file.name() + ": " + problem.worded(file.optionSyntax()));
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
