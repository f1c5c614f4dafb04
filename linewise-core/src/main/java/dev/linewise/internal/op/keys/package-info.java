/**
 * Finds the records that repeat a key of their contract, exactly and in bounded memory. Keys are
 * dealt into parts by a hash, and each part is then small enough for a table.
 */
@NullMarked
package dev.linewise.internal.op.keys;

import org.jspecify.annotations.NullMarked;
