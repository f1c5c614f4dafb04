/** Choosing rows: the conditions of {@code where}, and the search of {@code grep}. */
@NullMarked
package dev.linewise.internal.filter;

import org.jspecify.annotations.NullMarked;
