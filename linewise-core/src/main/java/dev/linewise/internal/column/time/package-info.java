/** Dates and timestamps, in ISO 8601 or a pattern. */
@NullMarked
package dev.linewise.internal.column.time;

import org.jspecify.annotations.NullMarked;
