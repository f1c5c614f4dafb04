/** Infers the fields of records, their nesting and their types. */
@NullMarked
package dev.linewise.internal.schema;

import org.jspecify.annotations.NullMarked;
