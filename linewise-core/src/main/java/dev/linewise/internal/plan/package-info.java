/** Guess, scan and stitch ahead of reading, and the index that saves the result. */
@NullMarked
package dev.linewise.internal.plan;

import org.jspecify.annotations.NullMarked;
