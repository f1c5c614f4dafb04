package dev.linewise.internal.op.draft;

import dev.linewise.ReadOptions;
import dev.linewise.internal.bytes.Wire;
import dev.linewise.internal.column.Batch;
import dev.linewise.internal.column.Column;
import dev.linewise.internal.column.MissingValues;
import dev.linewise.internal.column.ValueKind;
import dev.linewise.internal.column.number.NumberNotation;
import dev.linewise.internal.column.number.Numbers;
import dev.linewise.internal.column.value.Conversion;
import dev.linewise.internal.query.Rows;
import dev.linewise.internal.query.contract.Cells;
import dev.linewise.internal.query.contract.FieldType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What the values of one field have shown. */
final class FieldDraft {
  private static final int SPELLINGS = Spelling.ALL.size();
  private static final MissingValues EMPTY = new MissingValues(ReadOptions.defaults(), List.of(""));

  /** The {@link Spelling#ALL spellings} that some value did not fit. */
  private final BitSet unfit = new BitSet();

  private boolean hasValues;
  private boolean hasGaps;

  // What the tops of the files have shown of its decimal mark.
  private boolean showsPoint;
  private boolean showsComma;

  /** The tests for the file that is being read; null where none was needed yet. */
  private final @Nullable Cells[] tests = new @Nullable Cells[SPELLINGS];

  /** Call it whenever the query is bound anew. */
  void open(Rows rows, int index) {
    Arrays.fill(tests, null);

    NumberNotation shown = rows.conversion(index).notation().numbers();
    showsComma |= shown.hasDecimalComma();
    showsPoint |=
        !shown.hasDecimalComma()
            && shown != NumberNotation.EITHER
            && shown != NumberNotation.ASSUMED_POINT;
  }

  /** The values are tested as a contract will test them, so the files pass the draft. */
  void add(Rows rows, int index) {
    Batch batch = rows.batch();
    Column column = rows.column(index);
    EMPTY.mark(batch.bytes(), column, 0, batch.size());
    boolean hasCodes = false;
    boolean isTyped = rows.file().syntax().hasTypedValues();
    for (int row = 0; row < batch.size(); row++) {
      boolean present = !column.isMissing(row);
      hasValues |= present;
      hasGaps |= !present && !batch.isRejected(row);
      hasCodes |=
          present
              && ((isTyped && column.kind(row) == ValueKind.TEXT)
                  || Numbers.isCodeOrPhone(batch.bytes(), column.starts[row], column.ends[row]));
    }
    for (int i = unfit.nextClearBit(0); i < SPELLINGS; i = unfit.nextClearBit(i + 1)) {
      Spelling spelling = Spelling.ALL.get(i);
      Cells cells = tests[i];
      if (cells == null) {
        Conversion own = rows.conversion(index);
        cells =
            Cells.of(
                spelling.field(),
                spelling
                    .field()
                    .conversion(own.notation(), rows.file().options(), own.zone(), own.policy()));
        tests[i] = cells;
      }
      cells.open(batch, column);
      unfit.set(
          i,
          (hasCodes && (spelling.isNumeric() || spelling.is(FieldType.BOOLEAN)))
              || cells.nextUnfit(0) < batch.size());
    }
  }

  /** Its properties beside its name. Texts with two readings stay strings. */
  String properties() {
    List<Spelling> fit = new ArrayList<>();
    for (int i = unfit.nextClearBit(0); i < SPELLINGS; i = unfit.nextClearBit(i + 1)) {
      fit.add(Spelling.ALL.get(i));
    }
    if (showsPoint != showsComma
        && fit.stream()
            .anyMatch(one -> one.is(FieldType.NUMBER) && one.hasDecimalComma() == showsComma)) {
      fit.removeIf(one -> one.is(FieldType.NUMBER) && one.hasDecimalComma() != showsComma);
    }
    Spelling first = fit.get(0);
    if (!hasValues || fit.stream().anyMatch(first::rivals)) {
      fit.removeIf(one -> !one.is(FieldType.ANY) && !(hasValues && one.is(FieldType.STRING)));
    }
    return fit.get(0).properties()
        + (hasValues && !hasGaps ? ", \"constraints\": {\"required\": true}" : "");
  }

  /** Says that some file has no such column. */
  void noteGap() {
    hasGaps = true;
  }

  void write(Wire.Writer out) {
    out.bytes(unfit.toByteArray()).flag(hasValues).flag(hasGaps).flag(showsPoint).flag(showsComma);
  }

  void merge(Wire.Reader in) {
    unfit.or(BitSet.valueOf(in.bytes()));
    hasValues |= in.flag();
    hasGaps |= in.flag();
    showsPoint |= in.flag();
    showsComma |= in.flag();
  }
}
