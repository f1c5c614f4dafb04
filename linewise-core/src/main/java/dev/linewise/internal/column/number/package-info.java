/** Decimal numbers in each notation, parsed exactly. */
@NullMarked
package dev.linewise.internal.column.number;

import org.jspecify.annotations.NullMarked;
