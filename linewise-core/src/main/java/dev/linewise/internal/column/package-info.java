/** Batches of rows with their positions, and columns of their text. */
@NullMarked
package dev.linewise.internal.column;

import org.jspecify.annotations.NullMarked;
