/** What records show of their fields and types. */
@NullMarked
package dev.linewise.internal.column.inference;

import org.jspecify.annotations.NullMarked;
