package dev.linewise.internal.op.draft;

import dev.linewise.Option;
import dev.linewise.internal.bytes.Wire;
import dev.linewise.internal.column.Column;
import dev.linewise.internal.column.FieldNames;
import dev.linewise.internal.column.inference.FlatPaths;
import dev.linewise.internal.format.Fields;
import dev.linewise.internal.format.json.JsonStrings;
import dev.linewise.internal.op.Operator;
import dev.linewise.internal.op.write.GroupFiles;
import dev.linewise.internal.query.Query;
import dev.linewise.internal.query.RowSink;
import dev.linewise.internal.query.Rows;
import dev.linewise.internal.query.input.InputFile;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the type of each of these fields, and whether every record has it. It takes its own {@link
 * #query}.
 */
public record Draft(List<String> names) implements Operator<Draft.Found> {
  /** What the records have shown of each field. */
  public static final class Found implements RowSink {
    private final List<FieldDraft> fields;
    private @Nullable Column bound;

    private Found(int count) {
      fields = Stream.generate(FieldDraft::new).limit(count).toList();
    }

    @Override
    public void accept(Rows rows) {
      for (int i = 0; i < fields.size(); i++) {
        if (!rows.column(0).equals(bound)) {
          fields.get(i).open(rows, i);
        }
        fields.get(i).add(rows, i);
      }
      bound = rows.column(0);
    }
  }

  /** Drafts the flat fields that each file has. */
  public static Draft of(Map<InputFile, List<String>> fields) {
    Set<String> names = new LinkedHashSet<>();
    fields.values().forEach(names::addAll);
    return new Draft(FlatPaths.withoutFirsts(names));
  }

  public Query query() {
    List<String> own = names.stream().map(FieldNames::ownField).toList();
    return Query.of(own).withDepth(Query.Depth.ANY_FIELDS);
  }

  /** The Table Schema, with a line for each field. */
  public String toJson(Found found, List<InputFile> files) {
    List<List<String>> headers =
        files.stream()
            .map(InputFile::fields)
            .filter(fields -> !fields.arePerRecord())
            .map(Fields::names)
            .distinct()
            .toList();
    StringJoiner json = new StringJoiner(",\n", "{\n  \"fields\": [\n", "\n  ]");
    for (int i = 0; i < names.size(); i++) {
      String name = names.get(i);
      if (headers.stream().anyMatch(header -> !header.contains(name))) {
        found.fields.get(i).noteGap();
      }
      json.add(
          "    {\"name\": "
              + JsonStrings.quoted(name)
              + ", "
              + found.fields.get(i).properties()
              + "}");
    }
    String match =
        headers.stream().allMatch(names::equals)
            ? ""
            : ",\n  \"fieldsMatch\": "
                + (headers.stream().allMatch(header -> header.size() == names.size())
                    ? "\"equal\""
                    : "\"superset\"");
    Set<String> missing = new LinkedHashSet<>(List.of(""));
    files.forEach(file -> missing.addAll(file.options().list(Option.MISSING)));
    String missingValues =
        missing.size() == 1
            ? ""
            : ",\n  \"missingValues\": " + missing.stream().map(JsonStrings::quoted).toList();
    return json + match + missingValues + "\n}\n";
  }

  @Override
  public String name() {
    return "draft";
  }

  @Override
  public Supplier<Found> parts(@Nullable GroupFiles files) {
    return () -> new Found(names.size());
  }

  @Override
  public void merge(Found into, Found other) {
    merge(into, toBytes(other));
  }

  @Override
  public void merge(Found into, byte[] other) {
    Wire.Reader in = new Wire.Reader(other);
    into.fields.forEach(field -> field.merge(in));
  }

  @Override
  public byte[] toBytes(Found part) {
    Wire.Writer out = new Wire.Writer();
    part.fields.forEach(field -> field.write(out));
    return out.toBytes();
  }
}
