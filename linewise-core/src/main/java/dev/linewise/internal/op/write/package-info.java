/** Rows as TSV, CSV or JSON Lines, and the folders and lists that hold them. */
@NullMarked
package dev.linewise.internal.op.write;

import org.jspecify.annotations.NullMarked;
