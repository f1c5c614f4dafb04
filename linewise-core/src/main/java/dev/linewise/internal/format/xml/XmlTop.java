package dev.linewise.internal.format.xml;

import static dev.linewise.internal.format.xml.RecordTags.UNFINISHED;

import dev.linewise.ReadOptions;
import dev.linewise.UsageException;
import dev.linewise.internal.bytes.Bytes;
import dev.linewise.internal.bytes.Window;
import dev.linewise.internal.bytes.Words;
import dev.linewise.internal.format.Preamble;
import dev.linewise.internal.problem.Texts;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Looks at the top of an XML file, and consumes none of it. */
final class XmlTop {
  private static final int LONGEST_PROLOG = 1 << 20;
  private static final int SAMPLE = 1 << 20;
  private static final int MOST_SUGGESTED = 8;

  private XmlTop() {}

  /** The text of each general entity that is declared above the first element, by its name. */
  static Map<String, String> entities(Preamble preamble) {
    Map<String, String> entities = new LinkedHashMap<>();
    int passed = 0;
    for (int size = 256; size <= LONGEST_PROLOG; size *= 2) {
      Window top = preamble.peek(size + 1);
      int limit = Math.min(top.limit(), top.from + size);
      int at = Words.indexOf(top.bytes, top.from + passed, limit, '<');
      while (at < limit) {
        if (!Markup.isAt(top.bytes, at)) {
          return entities;
        }
        int end = Markup.endOutside(top.bytes, at, limit);
        if (end == UNFINISHED) {
          break;
        }
        Entities.declare(Bytes.string(top.bytes, at, end), entities);
        at = Words.indexOf(top.bytes, end, limit, '<');
      }
      passed = at - top.from;
    }
    return entities;
  }

  /** The error for a missing {@code tag}, which names the likely ones, outermost first. */
  static UsageException missingTag(Preamble preamble, ReadOptions options) {
    Map<String, Integer> counts = new LinkedHashMap<>();
    Map<String, Integer> depths = new HashMap<>();
    countElements(preamble.peek(SAMPLE), new RecordTags(options, false), counts, depths);
    List<String> names = new ArrayList<>(counts.keySet());
    boolean repeats = counts.values().stream().anyMatch(count -> count > 1);
    names.removeIf(name -> repeats && counts.getOrDefault(name, 0) == 1);
    names.sort(Comparator.comparing(name -> depths.getOrDefault(name, 0)));
    String found = Texts.listed(names.subList(0, Math.min(MOST_SUGGESTED, names.size())));
    return new UsageException(
        "xml needs tag, the name of the element that is a record; near the top of the file "
            + (names.isEmpty()
                ? "there is no element"
                : (repeats ? "these repeat: " : "none repeats, but there are ") + found));
  }

  private static void countElements(
      Window top, RecordTags tags, Map<String, Integer> counts, Map<String, Integer> depths) {
    byte[] bytes = top.bytes;
    int limit = top.limit();
    int depth = 0;
    int at = Words.indexOf(bytes, top.from, limit, '<');
    while (at < limit) {
      int end =
          Markup.isAt(bytes, at)
              ? Markup.endOutside(bytes, at, limit)
              : tags.tagEnd(bytes, at + 1, limit);
      if (end == UNFINISHED) {
        return;
      }
      if (Tag.startsName(bytes[at + 1])) {
        String name = Bytes.string(bytes, at + 1, Tag.nameEnd(bytes, at + 1, end));
        counts.merge(name, 1, Integer::sum);
        depths.merge(name, depth, Math::min);
        depth += RecordTags.isEmptyTag(bytes, end) ? 0 : 1;
      } else if (bytes[at + 1] == '/') {
        depth--;
      }
      at = Words.indexOf(bytes, end, limit, '<');
    }
  }
}
