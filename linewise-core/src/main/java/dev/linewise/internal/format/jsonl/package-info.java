/** One JSON value on each line. */
@NullMarked
package dev.linewise.internal.format.jsonl;

import org.jspecify.annotations.NullMarked;
