package dev.linewise.internal.query.contract;

import static java.util.Objects.requireNonNull;

import dev.linewise.internal.bytes.Wire;
import dev.linewise.internal.column.value.Conversion;
import dev.linewise.internal.column.value.Notation;
import dev.linewise.internal.column.value.Type;
import dev.linewise.internal.problem.Texts;
import java.util.stream.Stream;

/** The values of the type {@code boolean}. */
final class TruthCells extends ParsedCells {
  TruthCells(ContractField field, Conversion conversion) {
    super(field, conversion, Type.Kind.BOOLEAN);
  }

  @Override
  String described() {
    Notation.Truths truths = requireNonNull(conversion.notation().truths());
    return "boolean, which is one of "
        + Texts.listed(Stream.concat(truths.yes().stream(), truths.no().stream()).toList());
  }

  @Override
  void write(int row, Wire.Writer out) {
    out.number(vector.getLong(row));
  }
}
