package dev.linewise.internal.query.filter;

import dev.linewise.internal.column.Column;
import dev.linewise.internal.column.FieldNames;
import dev.linewise.internal.column.value.Conversion;
import dev.linewise.internal.column.value.ParsedVector;
import dev.linewise.internal.column.value.Schema;
import dev.linewise.internal.column.value.Type;
import dev.linewise.internal.column.value.Vector;

/** A field that a condition tests, and the column that holds it in every batch. */
public record Operand(String name, Column column, Conversion conversion) {
  ParsedVector newVector(Type type) {
    return (ParsedVector)
        Vector.of(new Schema.Field(name.equals(FieldNames.TEXT) ? "" : name, type), conversion);
  }
}
