/** Turns core's columns of bytes into Spark's typed vectors. */
@NullMarked
package dev.linewise.spark.internal.value;

import org.jspecify.annotations.NullMarked;
