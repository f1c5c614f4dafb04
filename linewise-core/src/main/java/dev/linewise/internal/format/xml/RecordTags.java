package dev.linewise.internal.format.xml;

import dev.linewise.Option;
import dev.linewise.ReadOptions;
import dev.linewise.internal.bytes.Bytes;
import dev.linewise.internal.bytes.Words;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The names in the {@code tag} option, and where a start tag ends among such records. In XML, a
 * name such as {@code *:item} stands for {@code item} with any prefix or none.
 */
public final class RecordTags {
  /** In place of an end: the bytes ran out first. */
  public static final int UNFINISHED = -1;

  private static final String ANY_PREFIX = "*:";

  private final Tag[] tags;
  private final Tag[] localNames;

  private int longest;

  /**
   * {@code pseudo} is for text that only looks like XML: case is free, and a prefix is not special.
   */
  public RecordTags(ReadOptions options, boolean pseudo) {
    List<String> names = options.list(Option.TAG);

    List<Tag> local = new ArrayList<>();
    tags = new Tag[names.size()];
    for (int i = 0; i < tags.length; i++) {
      boolean anyPrefix = !pseudo && names.get(i).startsWith(ANY_PREFIX);
      tags[i] = new Tag(names.get(i).substring(anyPrefix ? ANY_PREFIX.length() : 0), pseudo);
      longest = Math.max(longest, tags[i].length());
      if (anyPrefix) {
        local.add(tags[i]);
      }
    }
    localNames = local.toArray(new Tag[0]);
  }

  /** The bytes in the longest name. */
  public int longest() {
    return longest;
  }

  /** The tag whose name starts here; null if none does. */
  public @Nullable Tag at(byte[] bytes, int at, int limit) {
    for (Tag tag : tags) {
      if (tag.isAt(bytes, at, limit)) {
        return tag;
      }
    }
    return localNames.length == 0 ? null : prefixedAt(bytes, at, limit);
  }

  /** A record ends at the end tag with its own prefix, so the tag is the name as it is written. */
  private @Nullable Tag prefixedAt(byte[] bytes, int at, int limit) {
    int end = Tag.nameEnd(bytes, at, limit);
    int colon = Words.indexOf(bytes, at, end, ':');
    for (Tag local : localNames) {
      if (colon < end && local.isAt(bytes, colon + 1, limit)) {
        return new Tag(Bytes.string(bytes, at, colon + 1 + local.length()), false);
      }
    }
    return null;
  }

  /**
   * The place after the tag that {@code from} is in, or {@link #UNFINISHED}. So that a broken tag
   * hides no record, it also ends before a {@code <}, and a quote never runs over a record's tag.
   */
  public int tagEnd(byte[] bytes, int from, int limit) {
    for (int at = from; at < limit; at++) {
      byte next = bytes[at];
      if (next == '>') {
        return at + 1;
      } else if (next == '<') {
        return at;
      } else if (next == '=') {
        int open = Bytes.skipSpace(bytes, at + 1, limit);
        if (bytes[open] == '"' || bytes[open] == '\'') {
          at = quoteEnd(bytes, open, limit);
          if (at < limit && bytes[at] == '<') {
            return afterLastBracket(bytes, open, at);
          }
        }
      }
    }
    return UNFINISHED;
  }

  /** Whether the tag that ends here is closed by {@code />}. */
  public static boolean isEmptyTag(byte[] bytes, int end) {
    return bytes[end - 1] == '>' && bytes[end - 2] == '/';
  }

  private int quoteEnd(byte[] bytes, int open, int limit) {
    int at = open;
    do {
      at = Words.indexOf(bytes, at + 1, limit, bytes[open], '<');
    } while (at < limit
        && bytes[at] == '<'
        && at(bytes, at + (bytes[at + 1] == '/' ? 2 : 1), limit) == null);
    return at;
  }

  private static int afterLastBracket(byte[] bytes, int from, int to) {
    for (int at = to - 1; at > from; at--) {
      if (bytes[at] == '>') {
        return at + 1;
      }
    }
    return to;
  }
}
