/** Writes rows as tsv, csv, JSON Lines or raw text: to a stream, or to a folder per group. */
@NullMarked
package dev.linewise.internal.output;

import org.jspecify.annotations.NullMarked;
