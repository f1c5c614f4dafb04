/** Lines whose columns have fixed widths. */
@NullMarked
package dev.linewise.internal.format.fixedwidth;

import org.jspecify.annotations.NullMarked;
