package dev.linewise.internal.op;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.linewise.BadRecord;
import dev.linewise.DataException;
import dev.linewise.Option;
import dev.linewise.internal.bytes.Bytes;
import dev.linewise.internal.bytes.Words;
import dev.linewise.internal.column.Batch;
import dev.linewise.internal.column.Column;
import dev.linewise.internal.column.FieldNames;
import dev.linewise.internal.column.Tree;
import dev.linewise.internal.column.inference.Candidates;
import dev.linewise.internal.column.inference.Evidence;
import dev.linewise.internal.column.inference.EvidenceCollector;
import dev.linewise.internal.column.value.Converter;
import dev.linewise.internal.column.value.Typing;
import dev.linewise.internal.exec.split.Split;
import dev.linewise.internal.exec.split.SplitReader;
import dev.linewise.internal.format.path.PathNotation;
import dev.linewise.internal.query.Query;
import dev.linewise.internal.query.Rows;
import dev.linewise.internal.query.input.InputFile;
import java.io.Serializable;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * How to gather the {@link Evidence} of records. Any engine can do that for each split apart.
 *
 * @param ratio the share of records to look at. Which ones depends on their offsets
 * @param mostRecords how many records to read at the start of each split
 * @param nullText a text that is no value of a table, with no blanks around it
 */
public record Inference(Typing typing, double ratio, long mostRecords, String nullText)
    implements Serializable {
  /** The path of the record itself. */
  static final String RECORD = ".";

  /** Of all records. */
  public static Inference of(Typing typing) {
    return new Inference(typing, 1, Long.MAX_VALUE, "");
  }

  /** Throws for a bad record as any read does, and counts those that are skipped or kept. */
  public Evidence read(Split split) {
    InputFile file = split.file();
    boolean nested = file.fields().arePerRecord();
    List<String> names = nested ? besideRecord(file) : fixedFields(file);
    Evidence evidence = new Evidence();
    EvidenceCollector.Shared shared = new EvidenceCollector.Shared(typing, file);
    List<String> fields = new ArrayList<>();
    List<EvidenceCollector> collectors = new ArrayList<>();
    List<Evidence> named = new ArrayList<>();
    for (String name : names) {
      named.add(new Evidence());
      fields.add(
          nested && !name.equals(PathNotation.TAG_FIELD)
              ? Query.nodesOf(name)
              : asField(name, file));
      collectors.add(new EvidenceCollector(shared, named.get(named.size() - 1), false));
    }
    if (nested) {
      fields.add(Query.nodesOf(RECORD));
      collectors.add(new EvidenceCollector(shared, evidence, true));
    }
    Query selection = Query.of(fields).withDepth(Query.Depth.ANY_FIELDS);
    try (SplitReader reader = new SplitReader(split, selection, bad -> note(bad, evidence))) {
      for (Rows rows; evidence.records < mostRecords && (rows = reader.next()) != null; ) {
        int[] sample = sample(rows.batch(), evidence);
        for (int i = 0; i < fields.size(); i++) {
          Converter converter =
              new Converter(rows.numbers(i), file.options(), ZoneOffset.UTC, typing);
          if (rows.column(i).wantsNodes) {
            addNodes(rows.column(i), sample, converter, collectors.get(i));
          } else {
            addTexts(rows.batch(), rows.column(i), sample, converter, named.get(i).flat);
          }
        }
      }
      if (evidence.badRecords > 0) {
        reader.reportSkipped();
      }
    }
    explode(evidence, file.options().text(Option.EXPLODE));
    for (int i = 0; i < names.size(); i++) {
      evidence.members.put(names.get(i), named.get(i));
    }
    return evidence;
  }

  private static void note(BadRecord bad, Evidence evidence) {
    if (evidence.firstBadRecord == null) {
      evidence.firstBadRecord = bad.toException().getMessage();
    }
  }

  /** Throws if records have more different fields than a table should have columns. */
  public static void checkCount(int fields, String file) {
    if (fields > Evidence.MOST_FIELDS) {
      throw tooManyFields(file);
    }
  }

  public static DataException tooManyFields(String file) {
    return new DataException(
        file,
        0,
        "the records have more than " + Evidence.MOST_FIELDS + " different fields; give a schema");
  }

  /** A table's columns and what {@code field.NAME} names; for plain lines, their text. */
  private static List<String> fixedFields(InputFile file) {
    Set<String> names = new LinkedHashSet<>(file.fields().names());
    if (FieldNames.TEXT.equals(file.fields().defaultValue())) {
      names.add(FieldNames.TEXT);
    }
    names.addAll(file.options().mappedFields());
    return List.copyOf(names);
  }

  /** The fields that are no members of a JSON or XML record. */
  private List<String> besideRecord(InputFile file) {
    List<String> names = new ArrayList<>(file.options().mappedFields());
    if (typing.isExact() && file.options().list(Option.TAG).size() > 1) {
      names.add(PathNotation.TAG_FIELD);
    }
    return names;
  }

  /** A row has one value of the member at which the path of {@code explode} starts. */
  private static void explode(Evidence record, @Nullable String path) {
    String first = path == null ? null : path.split("[./\\[]", 2)[0];
    Evidence member = record.members.get(first);
    if (first != null && member != null) {
      member.repeats = false;
      Evidence elements = member.elements;
      member.elements = null;
      record.members.put(first, elements == null ? member : Evidence.joined(member, elements));
    }
  }

  private static String asField(String name, InputFile file) {
    boolean own = FieldNames.BUILT_IN.contains(name) && file.fields().names().contains(name);
    return own ? FieldNames.ownField(name) : name;
  }

  /** The rows to look at, which it counts. A split's first record is always one. */
  private int[] sample(Batch batch, Evidence evidence) {
    int[] rows = new int[batch.size()];
    int count = 0;
    for (int row = 0; row < batch.size() && evidence.records < mostRecords; row++) {
      if (batch.isRejected(row)) {
        evidence.badRecords++;
      } else if (batch.isSelected(row) && (evidence.records == 0 || isSampled(batch, row))) {
        rows[count++] = row;
        evidence.records++;
      }
    }
    return Arrays.copyOf(rows, count);
  }

  private boolean isSampled(Batch batch, int row) {
    if (ratio >= 1) {
      return true;
    }
    long hash = batch.offset(row) * Words.MIX;
    return (double) (((hash ^ (hash >>> 32)) * Words.MIX) >>> 11) * 0x1p-53 < ratio;
  }

  private static void addNodes(
      Column column, int[] rows, Converter converter, EvidenceCollector collector) {
    Tree tree = column.tree;
    for (int i = 0; tree != null && i < rows.length; i++) {
      // The rows that explode makes share their record's node.
      if (i == 0 || column.node(rows[i]) != column.node(rows[i - 1])) {
        collector.add(converter, tree, column.node(rows[i]));
      }
    }
  }

  private void addTexts(
      Batch batch, Column column, int[] rows, Converter converter, Candidates candidates) {
    byte[] bytes = batch.bytes();
    byte[] none = nullText.getBytes(UTF_8);
    for (int i = 0; i < rows.length && !column.numeric && !candidates.isSettled(typing); i++) {
      int start = column.starts[rows[i]];
      int end = column.ends[rows[i]];
      if (start < end
          && !(end - start == none.length && Bytes.startsWith(bytes, start, end, none))) {
        candidates.addText(converter, bytes, start, end);
      }
    }
  }
}
