package dev.linewise.internal.query.contract;

import dev.linewise.internal.bytes.Bytes;
import dev.linewise.internal.bytes.Wire;
import dev.linewise.internal.column.Batch;
import dev.linewise.internal.column.Column;
import dev.linewise.internal.column.ValueKind;
import dev.linewise.internal.column.number.NumberNotation;
import dev.linewise.internal.column.number.NumberOptions;
import dev.linewise.internal.column.time.DeclaredTimes;
import dev.linewise.internal.column.time.TimeNotation;
import dev.linewise.internal.column.value.Conversion;
import dev.linewise.internal.column.value.Notation;
import dev.linewise.internal.problem.Texts;
import java.util.List;

/** The values of one field as a contract's type sees them. One thread uses it at a time. */
public abstract sealed class Cells permits ParsedCells, TextCells {
  final ContractField field;
  final Conversion conversion;
  Batch batch = new Batch();
  Column column = new Column();

  Cells(ContractField field, Conversion conversion) {
    this.field = field;
    this.conversion = conversion;
  }

  public static Cells of(ContractField field, Conversion conversion) {
    return switch (field.type) {
      case STRING, ANY, OBJECT, ARRAY -> new TextCells(field, conversion);
      case INTEGER, NUMBER -> new NumberCells(field, conversion);
      case BOOLEAN -> new TruthCells(field, conversion);
      case DATE, DATETIME, TIME, YEAR, YEARMONTH -> new TimeCells(field, conversion);
    };
  }

  /** Takes a column of slices in which missing values are marked. */
  public void open(Batch next, Column slices) {
    batch = next;
    column = slices;
  }

  /**
   * The first row from this one on whose value is there and is not of the type; the batch's size if
   * there is none.
   */
  public abstract int nextUnfit(int from);

  /** What a value of the type is, as in "is no date like 2027-01-31". */
  String described() {
    return field.type.key();
  }

  /**
   * Writes the value of a row that fits, so that equal values give equal bytes and none starts
   * another.
   */
  abstract void write(int row, Wire.Writer out);

  /** A row's text for a message. */
  final String quoted(int row) {
    return Texts.quoted(Bytes.string(batch.bytes(), column.starts[row], column.ends[row]));
  }

  /**
   * Cells of one row, which holds a value that a rule names. It is written as the field's values
   * are, or else in the type's usual way.
   *
   * @throws UsageException if it is neither
   */
  final Cells constant(JsonValue value) {
    Notation own = conversion.notation();
    Notation usual =
        new Notation(
            NumberNotation.PLAIN,
            NumberOptions.NONE,
            true,
            false,
            new TimeNotation(
                null,
                null,
                own.times().zone(),
                null,
                field.type.unit == null
                    ? null
                    : new DeclaredTimes(field.type.unit, DeclaredTimes.DEFAULT)),
            null);
    boolean isNumber = value.kind() == ValueKind.NUMBER && field.type.isNumeric();
    for (Notation notation : isNumber ? List.of(usual) : List.of(own, usual)) {
      Column text = new Column();
      Batch one = Batch.ofConstant(value.text(), text);
      text.setKind(0, field.type == FieldType.BOOLEAN ? value.kind() : ValueKind.TEXT);
      Cells cells =
          of(
              field,
              new Conversion(
                  notation, conversion.missing(), conversion.zone(), conversion.policy()));
      cells.open(one, text);
      if (value.kind() != ValueKind.NULL && cells.nextUnfit(0) > 0) {
        return cells;
      }
    }
    throw value.refusal("is " + Texts.quoted(value.text()) + ", which is no " + described());
  }
}
