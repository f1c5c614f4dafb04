/** Types, and a vector for each that converts a column of text. */
@NullMarked
package dev.linewise.internal.column.value;

import org.jspecify.annotations.NullMarked;
