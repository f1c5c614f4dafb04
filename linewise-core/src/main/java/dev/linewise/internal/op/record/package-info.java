/** Rows as the records of the Java API. */
@NullMarked
package dev.linewise.internal.op.record;

import org.jspecify.annotations.NullMarked;
