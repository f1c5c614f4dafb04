/** Reads the files that arrive in a table, each once, in micro-batches. */
@NullMarked
package dev.linewise.spark.internal.stream;

import org.jspecify.annotations.NullMarked;
