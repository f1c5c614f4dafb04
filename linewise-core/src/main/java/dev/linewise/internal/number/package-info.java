/** Decimal numbers, read from bytes exactly. */
@NullMarked
package dev.linewise.internal.number;

import org.jspecify.annotations.NullMarked;
