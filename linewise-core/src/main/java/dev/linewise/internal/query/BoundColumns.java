package dev.linewise.internal.query;

import static java.util.Objects.requireNonNull;

import dev.linewise.internal.column.Batch;
import dev.linewise.internal.column.Column;
import dev.linewise.internal.column.FieldNames;
import dev.linewise.internal.column.MissingValues;
import dev.linewise.internal.column.value.Conversion;
import dev.linewise.internal.column.value.ConversionPolicy;
import dev.linewise.internal.column.value.Notation;
import dev.linewise.internal.format.FieldDecoder;
import dev.linewise.internal.format.Syntax;
import dev.linewise.internal.query.contract.ContractField;
import dev.linewise.internal.query.input.InputFile;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The columns that a query needs of files of one syntax. A source that several fields share has one
 * column.
 */
final class BoundColumns {
  /** A column, where its values come from, and how they are converted. */
  record Bound(FieldSource source, Column column, Conversion conversion) {}

  /** Whether a filter takes times as their clocks show them, whatever their zones. */
  boolean comparesClocks;

  private final Query query;
  private final MissingValues missing;

  /** What the contract says of each field. */
  private final Map<String, ContractField> declared = new LinkedHashMap<>();

  private final Map<String, Bound> texts = new HashMap<>();
  private final Map<String, Bound> nodes = new HashMap<>();
  private final List<Bound> others = new ArrayList<>();
  private final Map<FieldSource, KeyColumn> keys = new HashMap<>();
  private final List<String> ownNames = new ArrayList<>();
  private final List<Bound> own = new ArrayList<>();
  private final Syntax syntax;
  private Column[] decoded = {};
  private @Nullable FieldDecoder decoder;

  BoundColumns(Query query, Syntax syntax) {
    this.query = query;
    this.syntax = syntax;
    missing = new MissingValues(syntax.options());
  }

  /** The column of a source, which is added if it is new. All are added before the first batch. */
  Bound of(FieldSource source, boolean wantsNodes) {
    if (!(source instanceof FieldSource.Own field)) {
      return other(source);
    }
    boolean asNodes = wantsNodes && syntax.fields().arePerRecord();
    Map<String, Bound> known = asNodes ? nodes : texts;
    Bound bound = known.get(field.name());
    if (bound == null) {
      bound = new Bound(source, new Column(), conversionOf(field.name()));
      bound.column.wantsNodes = asNodes;
      known.put(field.name(), bound);
      ownNames.add(field.name());
      own.add(bound);
    }
    return bound;
  }

  /**
   * Makes a source a field of the contract, before its column is added, and returns how the field
   * is converted.
   */
  Conversion declare(FieldSource source, ContractField field) {
    String name = source instanceof FieldSource.Own ofFile ? ofFile.name() : "";
    if (!name.isEmpty()) {
      declared.putIfAbsent(name, field);
    }
    return field.conversion(syntax.notation(name), syntax.options(), query.zone(), query.policy());
  }

  private Conversion conversionOf(String name) {
    ContractField field = declared.get(name);
    if (field == null && syntax.fields().arePerRecord()) {
      List<String> paths = List.copyOf(declared.keySet());
      int alike = FieldNames.indexOf(paths, name);
      field = alike < 0 ? null : declared.get(paths.get(alike));
    }
    return field == null
        ? new Conversion(syntax.notation(name), missing, query.zone(), query.policy())
        : field.conversion(syntax.notation(name), syntax.options(), query.zone(), query.policy());
  }

  private Bound other(FieldSource source) {
    for (Bound bound : others) {
      if (bound.source.equals(source)) {
        return bound;
      }
    }
    if (source instanceof FieldSource.Derived derived) {
      Bound from = of(derived.from(), false);
      keys.put(source, new KeyColumn(derived.key(), from.column, from.conversion));
    }
    Bound bound =
        new Bound(
            source,
            new Column(),
            new Conversion(
                Notation.of(syntax.options()),
                missing,
                query.zone(),
                ConversionPolicy.Exact.RULES));
    others.add(bound);
    return bound;
  }

  FieldDecoder decoder() {
    if (decoder == null) {
      decoder = syntax.decoder(ownNames);
      decoded = new Column[own.size()];
      for (int i = 0; i < decoded.length; i++) {
        decoded[i] = own.get(i).column;
      }
    }
    return decoder;
  }

  /** Whether a record so far has had a source that was added. */
  boolean hasMet(FieldSource source) {
    if (!(source instanceof FieldSource.Own field)) {
      return true;
    }
    Bound bound = texts.getOrDefault(field.name(), nodes.get(field.name()));
    return requireNonNull(bound).column.met;
  }

  /** Fills the columns of the format's own fields. */
  void decode(Batch batch) {
    FieldDecoder fields = decoder();
    for (Column column : decoded) {
      column.reserveSlices(batch.size());
    }
    fields.decode(batch, decoded);
    emptyBadRows(batch);
    for (Bound bound : own) {
      if (!bound.column.wantsNodes) {
        bound.conversion.missing().mark(batch.bytes(), bound.column, 0, batch.size());
      }
    }
  }

  /** A bad record has no fields. */
  void emptyBadRows(Batch batch) {
    for (int row = batch.nextRejected(0); row < batch.size(); row = batch.nextRejected(row + 1)) {
      for (Column column : decoded) {
        column.setMissing(row);
      }
    }
  }

  /** Leaves only these rows, which rise, in the batch and its decoded columns. */
  void keep(Batch batch, int[] rows, int count) {
    batch.rearrange(rows, count);
    for (Column column : decoded) {
      column.keep(rows, batch.size());
    }
  }

  /** Fills every column that the format does not. */
  void fillOthers(InputFile file, Batch batch) {
    for (int i = 0; i < others.size(); i++) {
      fill(others.get(i), file, batch);
    }
  }

  /** Fills a column, unless the format does. */
  void fill(Bound bound, InputFile file, Batch batch) {
    if (bound.source instanceof BuiltInColumn builtIn) {
      builtIn.fill(file, batch, bound.column);
      if (builtIn == BuiltInColumn.TEXT && FieldNames.TEXT.equals(syntax.fields().defaultValue())) {
        markMissingLines(batch, bound.column);
      }
    } else if (bound.source instanceof FieldSource.Derived derived) {
      fill(of(derived.from(), false), file, batch);
      requireNonNull(keys.get(derived)).fill(batch, bound.column, comparesClocks);
    } else if (bound.source == FieldSource.Absent.FIELD) {
      BuiltInColumn.fillConstant(batch, bound.column, null);
    }
  }

  /** Where the line is the value, {@code missing} applies to it. A bad record keeps its text. */
  private void markMissingLines(Batch batch, Column column) {
    for (int row = 0; !missing.isEmpty() && row < batch.size(); ) {
      int end = batch.nextRejected(row);
      missing.mark(batch.bytes(), column, row, end);
      row = end + 1;
    }
  }
}
