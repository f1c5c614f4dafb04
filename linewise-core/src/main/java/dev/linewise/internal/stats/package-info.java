/** Exact grouped statistics. */
@NullMarked
package dev.linewise.internal.stats;

import org.jspecify.annotations.NullMarked;
