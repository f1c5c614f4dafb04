package dev.linewise.internal.query;

import static java.util.Objects.requireNonNull;

import dev.linewise.UsageException;
import dev.linewise.internal.column.Batch;
import dev.linewise.internal.column.Column;
import dev.linewise.internal.column.value.Conversion;
import dev.linewise.internal.column.value.Schema;
import dev.linewise.internal.column.value.TextVector;
import dev.linewise.internal.column.value.Type;
import dev.linewise.internal.column.value.Vector;
import dev.linewise.internal.format.FieldDecoder;
import dev.linewise.internal.problem.Texts;
import dev.linewise.internal.query.contract.BoundContract;
import dev.linewise.internal.query.contract.Contract;
import dev.linewise.internal.query.contract.ContractField;
import dev.linewise.internal.query.filter.Operand;
import dev.linewise.internal.query.input.InputFile;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A query bound to the files of one syntax: every name is resolved to a column, every type to a
 * vector, and every condition to a predicate. What runs for each batch sees only those. One thread
 * uses it at a time.
 */
final class BoundQuery {
  final List<Field> fields;

  private final BoundColumns columns;
  private final BoundColumns.Bound[] bound;

  /** For each field; null if it has no type. */
  private final @Nullable Vector[] vectors;

  private final @Nullable RowFilter filter;
  private final boolean fieldsArePerRecord;
  private final @Nullable BoundContract contract;

  /** The columns of the contract's fields. */
  private final List<BoundColumns.Bound> ruled = new ArrayList<>();

  /** Throws for a name that the file must have and lacks. */
  BoundQuery(Query query, List<Field> fields, InputFile file) {
    this.fields = fields;

    fieldsArePerRecord = file.fields().arePerRecord();
    for (Field.Ref ref : query.requiredIn(file)) {
      Binder.require(file, ref);
    }
    columns = new BoundColumns(query, file.syntax());
    contract = bindContract(file, query.depth() == Query.Depth.EVERY_CONDITION);
    bound = new BoundColumns.Bound[fields.size()];
    vectors = new Vector[bound.length];
    for (int i = 0; i < bound.length; i++) {
      Field field = fields.get(i);
      bound[i] = columns.of(Binder.find(file, field.ref()), field.nodes());
      Type type = field.type();
      vectors[i] =
          type == null
              ? null
              : Vector.of(
                  new Schema.Field(nameInErrors(field, bound[i].source()), type, field.nullable()),
                  bound[i].conversion());
    }
    filter = RowFilter.of(file, query, columns);
  }

  private @Nullable BoundContract bindContract(InputFile file, boolean findsAll) {
    Contract given = file.contract();
    if (given == null) {
      return null;
    }
    List<Operand> operands = new ArrayList<>();
    for (ContractField field : given.fields()) {
      FieldSource source = Binder.find(file, given.nameIn(file.fields(), operands.size()));
      if (source instanceof BuiltInColumn builtIn) {
        throw new UsageException(
            "the contract's field "
                + Texts.quoted(field.name())
                + " is mapped to "
                + builtIn.columnName()
                + "; a contract checks only the file's own fields");
      }
      Conversion conversion = columns.declare(source, field);
      BoundColumns.Bound column = columns.of(source, false);
      ruled.add(column);
      operands.add(new Operand(field.name(), column.column(), conversion));
    }
    return new BoundContract(given, operands, findsAll);
  }

  /** Empty for a line that is its own value. */
  private static String nameInErrors(Field field, FieldSource source) {
    return field.ref() == Field.Unnamed.DEFAULT_VALUE && source instanceof FieldSource.Own own
        ? own.name()
        : field.name();
  }

  Column column(int index) {
    return bound[index].column();
  }

  Conversion conversion(int index) {
    return bound[index].conversion();
  }

  Vector vector(int index) {
    return requireNonNull(vectors[index]);
  }

  FieldSource source(int index) {
    return bound[index].source();
  }

  @Nullable BoundContract contract() {
    return contract;
  }

  FieldDecoder decoder() {
    return columns.decoder();
  }

  /** Whether the file's header or a record so far shows that a field of the query is no mistake. */
  boolean hasMet(InputFile file, Field.Ref ref) {
    return !fieldsArePerRecord || columns.hasMet(Binder.find(file, ref));
  }

  /** Applies {@code grep}, and fills the columns of the format's own fields. */
  void decode(Batch batch) {
    if (filter != null) {
      filter.beforeDecoding(batch);
    }
    columns.decode(batch);
  }

  /**
   * Applies the contract and then the conditions to a decoded batch, and converts the rows that are
   * left.
   */
  void select(InputFile file, Batch batch) {
    if (contract != null) {
      for (BoundColumns.Bound column : ruled) {
        columns.fill(column, file, batch);
      }
      contract.check(batch);
    }
    if (filter != null) {
      filter.afterDecoding(file, batch);
    }

    columns.fillOthers(file, batch);
    for (int i = 0; i < vectors.length; i++) {
      Vector vector = vectors[i];
      if (vector != null && bound[i].source() != BuiltInColumn.ERROR) {
        vector.load(batch, column(i));
      }
    }
    if (batch.keepsBadRecords()) {
      columns.emptyBadRows(batch);
    }
    for (int i = 0; i < vectors.length; i++) {
      complete(i, file, batch);
    }
  }

  /**
   * A value that does not fit makes its record bad, in the fields before it and in its earlier rows
   * as well.
   */
  private void complete(int index, InputFile file, Batch batch) {
    Vector vector = vectors[index];
    boolean anyBad = batch.nextRejected(0) < batch.size();
    if (bound[index].source() == BuiltInColumn.ERROR) {
      if (anyBad) {
        columns.fill(bound[index], file, batch);
      }
      if (vector != null) {
        vector.load(batch, column(index));
      }
    } else if (vector != null && !(vector instanceof TextVector)) {
      // A position is no part of the record, and so outlives it.
      for (int row = batch.nextRejected(0);
          !column(index).numeric && row < batch.size();
          row = batch.nextRejected(row + 1)) {
        vector.setNull(row);
      }
      for (int row = batch.nextUnselected(0);
          row < batch.size();
          row = batch.nextUnselected(row + 1)) {
        vector.setNull(row);
      }
    }
  }
}
