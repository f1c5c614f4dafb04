package dev.linewise.internal.op;

import dev.linewise.DataException;
import dev.linewise.Option;
import dev.linewise.internal.bytes.Wire;
import dev.linewise.internal.bytes.Words;
import dev.linewise.internal.column.Batch;
import dev.linewise.internal.column.FieldNames;
import dev.linewise.internal.column.inference.Evidence;
import dev.linewise.internal.column.inference.EvidenceCollector;
import dev.linewise.internal.column.inference.FlatPaths;
import dev.linewise.internal.column.inference.InferenceRules;
import dev.linewise.internal.format.path.PathNotation;
import dev.linewise.internal.op.write.GroupFiles;
import dev.linewise.internal.problem.OptionSyntax;
import dev.linewise.internal.problem.Problem;
import dev.linewise.internal.query.Binder;
import dev.linewise.internal.query.Field;
import dev.linewise.internal.query.Query;
import dev.linewise.internal.query.RowSink;
import dev.linewise.internal.query.Rows;
import dev.linewise.internal.query.input.InputFile;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Finds the fields of each file's records, and their types. It takes its own {@link #query}.
 *
 * @param ratio the share of records to look at. Which ones depends on their offsets
 * @param mostRecords how many records of a file are enough for one part
 * @param fields those to look at, whose evidence goes by their names; empty for all that each file
 *     has
 */
public record Inference(InferenceRules rules, double ratio, long mostRecords, List<Field> fields)
    implements Operator<Inference.Found> {
  /** No file has more bytes, so a file's places can follow those of the one before. */
  private static final long FILE_DISTANCE = 1L << 43;

  /** Looks at all fields. */
  public Inference(InferenceRules rules, double ratio, long mostRecords) {
    this(rules, ratio, mostRecords, List.of());
  }

  /** What one file has shown. */
  public static final class OfFile {
    private final Evidence evidence;
    private long records;
    private long badRecords;

    private OfFile(Evidence evidence) {
      this.evidence = evidence;
    }

    public Evidence evidence() {
      return evidence;
    }

    /** The good records that were looked at. */
    public long records() {
      return records;
    }

    /** The records that were skipped or kept as bad, and so told nothing. */
    public long badRecords() {
      return badRecords;
    }

    private OfFile merge(OfFile other) {
      evidence.merge(other.evidence);
      records += other.records;
      badRecords += other.badRecords;
      return this;
    }
  }

  /** What the files have shown. */
  public static final class Found implements RowSink {
    private final Inference inference;
    private final Map<String, OfFile> byFile = new HashMap<>();
    private final List<EvidenceCollector> collectors = new ArrayList<>();
    private @Nullable InputFile file;
    private OfFile current;
    private int[] sample = {};

    private Found(Inference inference) {
      this.inference = inference;
      current = new OfFile(new Evidence(inference.rules));
    }

    /**
     * What each of these files has shown, such that their evidence merges in this order. Ask once.
     */
    public Map<InputFile, OfFile> of(List<InputFile> files) {
      Map<InputFile, OfFile> all = new LinkedHashMap<>();
      for (InputFile one : files) {
        OfFile found = of(one);
        found.evidence.move(
            Math.min(all.size(), Long.MAX_VALUE / FILE_DISTANCE - 1) * FILE_DISTANCE);
        all.put(one, found);
        if (!inference.fields.isEmpty()) {
          continue;
        }
        String exploded = one.options().text(Option.EXPLODE);
        if (exploded != null && inference.rules.testsValues()) {
          // A row has one value of the member at which the path starts.
          found.evidence.explode(exploded.split("[./\\[]", 2)[0]);
        }
        if (one.fields().arePerRecord()) {
          checkCount(found.evidence.members().size(), one);
        } else {
          Binder.everyField(one).forEach(field -> found.evidence.member(field.name()));
        }
      }
      return all;
    }

    /** Whether no good record has been looked at. */
    public boolean isEmpty() {
      return byFile.values().stream().allMatch(found -> found.records == 0);
    }

    /**
     * The flat fields of each of these files: its header's, or the paths that its records have. Ask
     * once.
     */
    public Map<InputFile, List<String>> flatFieldsOf(List<InputFile> files) {
      FlatPaths paths = new FlatPaths();
      Map<InputFile, List<String>> all = new LinkedHashMap<>();
      of(files)
          .forEach(
              (one, found) ->
                  all.put(one, paths.add(found.evidence, prefix -> isExploded(one, prefix))));
      Set<String> distinct = new HashSet<>();
      // A path that repeats in one file has the same fields in all.
      all.replaceAll(
          (one, own) -> {
            List<String> fields = new ArrayList<>(one.fields().names());
            if (Binder.everyField(one).contains(Field.text(PathNotation.TAG_FIELD))) {
              fields.add(PathNotation.TAG_FIELD);
            }
            own.forEach(path -> fields.addAll(paths.fieldsOf(path)));
            distinct.addAll(own);
            checkCount(distinct.size(), one);
            return fields;
          });
      return all;
    }

    private static boolean isExploded(InputFile file, String prefix) {
      String path = file.options().text(Option.EXPLODE);
      if (path == null) {
        return false;
      }
      String plain = FieldNames.folded(path.replaceAll("\\[(\\d+|\\*)]", ""));
      return (plain + ".").startsWith(FieldNames.folded(prefix))
          || (plain + "/").startsWith(FieldNames.folded(prefix));
    }

    @Override
    public void accept(Rows rows) {
      if (!rows.file().equals(file)) {
        open(rows);
      }
      int count = listSample(rows.batch());
      boolean isJson = rows.file().fields().arePerRecord() && rows.file().syntax().hasTypedValues();
      for (int i = 0; i < collectors.size(); i++) {
        if (inference.rules.testsValues() || rows.fields().get(i).equals(Field.RECORD)) {
          collectors.get(i).add(rows.batch(), rows.column(i), isJson, sample, count);
        }
        if (collectors.get(i).hasOverflowed()) {
          throw tooManyFields(rows.file());
        }
      }
    }

    @Override
    public boolean wantsMore() {
      return current.records < inference.mostRecords;
    }

    private OfFile of(InputFile one) {
      return byFile.computeIfAbsent(one.key(), key -> new OfFile(new Evidence(inference.rules)));
    }

    private void open(Rows rows) {
      file = rows.file();
      current = of(file);
      collectors.clear();
      for (Field field : rows.fields()) {
        boolean isRecord = field.ref().equals(Field.RECORD.ref());
        Evidence evidence =
            isRecord && inference.fields.isEmpty()
                ? current.evidence
                : current.evidence.member(field.name());
        collectors.add(
            new EvidenceCollector(evidence, rows.conversion(collectors.size()), isRecord));
      }
    }

    /** Lists and counts the rows to look at. A part's first record is always one. */
    private int listSample(Batch batch) {
      sample = sample.length < batch.size() ? new int[batch.size()] : sample;
      int count = 0;
      for (int row = 0; row < batch.size() && wantsMore(); row++) {
        if (batch.isRejected(row)) {
          current.badRecords++;
        } else if (batch.isSelected(row)
            && (current.records == 0 || inference.samples(batch.offset(row)))) {
          sample[count++] = row;
          current.records++;
        }
      }
      return count;
    }
  }

  /** Looks at all records. */
  public static Inference of(InferenceRules rules) {
    return new Inference(rules, 1, Long.MAX_VALUE);
  }

  public Query query() {
    return Query.ofFields(fields)
        .withDepth(fields.isEmpty() ? Query.Depth.EVERY_FIELD : Query.Depth.ANY_FIELDS)
        .converting(rules.policy(), ZoneOffset.UTC);
  }

  /** Throws if records have more different fields than a table should have columns. */
  public static void checkCount(int fields, InputFile file) {
    if (fields > Evidence.MOST_FIELDS) {
      throw tooManyFields(file);
    }
  }

  private static DataException tooManyFields(InputFile file) {
    return file.error(
        0,
        Problem.malformed(
            "the records have more than " + Evidence.MOST_FIELDS + " different fields",
            file.optionSyntax() == OptionSyntax.SPARK
                ? "give a schema"
                : "name the fields that you need"));
  }

  private boolean samples(long offset) {
    long hash = offset * Words.MIX;
    return ratio >= 1 || (double) (((hash ^ (hash >>> 32)) * Words.MIX) >>> 11) * 0x1p-53 < ratio;
  }

  @Override
  public String name() {
    return "schema";
  }

  @Override
  public Supplier<Found> parts(@Nullable GroupFiles files) {
    return () -> new Found(this);
  }

  @Override
  public void merge(Found into, Found other) {
    other.byFile.forEach((key, found) -> into.byFile.merge(key, found, OfFile::merge));
  }

  @Override
  public void merge(Found into, byte[] other) {
    Wire.Reader in = new Wire.Reader(other);
    for (int left = in.count(); left > 0; left--) {
      String key = in.text();
      OfFile found = new OfFile(Evidence.read(in, rules));
      found.records = in.number();
      found.badRecords = in.number();
      into.byFile.merge(key, found, OfFile::merge);
    }
  }

  @Override
  public byte[] toBytes(Found part) {
    Wire.Writer out = new Wire.Writer().number(part.byFile.size());
    part.byFile.forEach(
        (key, found) -> {
          found.evidence.write(out.text(key));
          out.number(found.records).number(found.badRecords);
        });
    return out.toBytes();
  }
}
