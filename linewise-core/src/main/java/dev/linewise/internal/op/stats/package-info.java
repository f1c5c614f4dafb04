/** Groups and exact sums. */
@NullMarked
package dev.linewise.internal.op.stats;

import org.jspecify.annotations.NullMarked;
