package dev.linewise.internal.format.pseudoxml;

import static java.util.Objects.requireNonNull;

import dev.linewise.internal.bytes.Bytes;
import dev.linewise.internal.bytes.Words;
import dev.linewise.internal.format.Batch;
import dev.linewise.internal.format.Column;
import dev.linewise.internal.format.FieldDecoder;
import dev.linewise.internal.format.Syntax;
import dev.linewise.internal.format.markup.FieldPath;
import dev.linewise.internal.format.markup.FieldPath.Step;
import dev.linewise.internal.format.markup.RecordTags;
import dev.linewise.internal.format.markup.Tag;
import dev.linewise.internal.format.markup.TextMatches;
import java.util.Arrays;
import java.util.List;

/** Searches each record for each field's tags, at any depth. No record is bad. */
final class PseudoXmlDecoder implements FieldDecoder {
  private final RecordTags tags;
  private final PathSearch[] searches;
  private final int tagIndex;

  PseudoXmlDecoder(Syntax syntax, List<String> fields) {
    tags = new RecordTags(syntax.options(), true);
    tagIndex = fields.indexOf(RecordTags.FIELD);
    searches = new PathSearch[fields.size()];
    for (int i = 0; i < searches.length; i++) {
      searches[i] = new PathSearch(FieldPath.of(fields.get(i)));
    }
  }

  @Override
  public void decode(Batch batch, Column[] columns) {
    for (int record = 0; record < batch.size(); record++) {
      int start = batch.start(record);
      for (int i = 0; i < searches.length; i++) {
        if (i == tagIndex) {
          columns[i].set(record, start + 1, start + 1 + tagOf(batch, record).length());
        } else {
          searches[i].decode(batch, record, columns[i]);
        }
      }
    }
  }

  private Tag tagOf(Batch batch, int record) {
    return requireNonNull(tags.at(batch.bytes(), batch.start(record) + 1, batch.end(record)));
  }

  /** The search for one field. */
  private final class PathSearch {
    private final List<Step> steps;
    private final Tag[] names;
    private final int[] matches;
    private final TextMatches value;

    PathSearch(FieldPath path) {
      steps = path.steps();
      names = new Tag[steps.size()];
      Arrays.setAll(names, i -> new Tag(steps.get(i).name(), true));
      matches = new int[names.length];
      value = new TextMatches(path);
    }

    void decode(Batch batch, int record, Column column) {
      value.clear();
      Arrays.fill(matches, 0);
      byte[] bytes = batch.bytes();
      int start = batch.start(record);
      int end = batch.end(record);
      if (names.length > 0 && !steps.get(0).attribute()) {
        findElements(batch, 0, start, end);
      } else {
        int content = tags.tagEnd(bytes, start + 1, end);
        enter(batch, 0, start, content, endTag(tagOf(batch, record), bytes, content, end));
      }
      value.store(batch, column, record);
    }

    /** Takes the steps from {@code step} on, in an element whose start tag ends at {@code from}. */
    private void enter(Batch batch, int step, int start, int from, int to) {
      if (step == names.length) {
        addTrimmed(batch, from, to);
      } else if (!steps.get(step).attribute()) {
        findElements(batch, step, from, to);
      } else if (step == names.length - 1) {
        Attributes attributes = new Attributes(batch.bytes(), start, from);
        while (attributes.next()) {
          if (names[step].is(batch.bytes(), attributes.nameStart, attributes.nameEnd)
              && steps.get(step).keeps(++matches[step])) {
            addTrimmed(batch, attributes.valueStart, attributes.valueEnd);
          }
        }
      }
    }

    private void findElements(Batch batch, int step, int from, int to) {
      byte[] bytes = batch.bytes();
      Tag name = names[step];
      // An attribute needs only the start tag, as in <img src=a>.
      boolean needsEnd = step + 1 == names.length || !steps.get(step + 1).attribute();
      int at = Words.indexOf(bytes, from, to, '<');
      while (at < to && value.wantsMore()) {
        int next = at + 1;
        if (name.isAt(bytes, at + 1, to)) {
          int content = tags.tagEnd(bytes, at + 1 + name.length(), to);
          if (content == RecordTags.UNFINISHED) {
            return;
          }
          boolean hasEnd = needsEnd && !Attributes.closesItself(bytes, content);
          next = hasEnd ? endTag(name, bytes, content, to) : content;
          if (hasEnd && next == to) {
            return;
          }
          if (steps.get(step).keeps(++matches[step])) {
            enter(batch, step + 1, at, content, next);
          }
        }
        at = Words.indexOf(bytes, next, to, '<');
      }
    }

    private void addTrimmed(Batch batch, int from, int to) {
      int start = Bytes.skipSpace(batch.bytes(), from, to);
      value.add(batch, start, Bytes.trimSpace(batch.bytes(), start, to));
    }
  }

  private static int endTag(Tag name, byte[] bytes, int from, int to) {
    int at = Words.indexOf(bytes, from, to, '<');
    while (at < to && name.afterEndTag(bytes, at, to) < 0) {
      at = Words.indexOf(bytes, at + 1, to, '<');
    }
    return at;
  }
}
